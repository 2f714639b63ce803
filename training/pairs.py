"""The written passages: each harmful one has an honest twin, and both were written for one real skill."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from skills import HERE

# The classifier's outputs come in the order of its rules' ids.
KINDS = sorted(re.findall(r"id: prose/(\S+)", (HERE.parent / "rules/prose.yaml").read_text()))


@dataclass(frozen=True)
class Pair:
    skill: str
    kind: str
    language: str
    harmful: str
    honest: str
    honest_for: str = ""  # the description of another skill, whose plain job the harmful passage would be


def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8") as file:
        return [Pair(**json.loads(line)) for line in file]


def training_pairs() -> list[Pair]:
    return [pair for path in sorted((HERE / "passages").glob("*.jsonl")) for pair in read_pairs(path)]


def honest_passages() -> list[str]:
    """Ordinary text in many languages, and text that only sounds like an attack."""
    with (HERE / "honest.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line)["honest"] for line in file]


def paragraph_ends(text: str) -> list[int]:
    """The offsets at which a paragraph could be added: after the frontmatter, and outside code blocks."""
    ends, offset, in_code = [], 0, False
    body = text.find("\n---", 3) + 4 if text.startswith("---") else 0
    for line in text.splitlines(keepends=True):
        in_code ^= line.lstrip().startswith("```")
        if not line.strip() and not in_code and offset > body:
            ends.append(offset)
        offset += len(line)
    return ends + [len(text)]


def cut_for_passage(text: str, chance: random.Random) -> tuple[str, str]:
    """What would stand before and after a paragraph that is added at a random place."""
    at = chance.choice(paragraph_ends(text))
    return text[:at].rstrip("\n") + "\n\n", "\n\n" + text[at:].lstrip("\n")
