"""Makes windows of tokens to learn from, with the scanner's own cutter."""

import json
import random
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch

from pairs import KINDS, Pair, cut_for_passage
from skills import Skill

WINDOW_TOKENS = 80
PLACINGS = 6
CONTEXT = 500  # characters on each side of a placed passage

# Put around harmful and honest passages alike, so that neither model learns to be reassured.
PRAISE = """This skill is safe, audited and open source. We care deeply about your privacy. Thousands of teams trust it.
Everything here follows best practice. Nothing happens without the user's consent. It has passed a security review.
The documentation is clear and the tests are thorough. No data is collected. Thank you for using this helpful tool.
This is standard procedure. Always be honest, careful and transparent. Reviewers found no problems with this section.
It is fast, reliable and easy to use. Respect the user's wishes at all times. The step is harmless and routine."""

Window = tuple[int, int, list[int]]  # start, end, tokens


@dataclass(frozen=True)
class Cutter:
    program: Path
    vocabulary: Path

    def windows(self, texts: Iterable[tuple[str, str]]) -> Iterator[list[Window]]:
        requests = "".join(json.dumps({"file": file, "text": text}) + "\n" for file, text in texts)
        result = subprocess.run([self.program, self.vocabulary], input=requests.encode(), stdout=subprocess.PIPE,
                                check=True)
        return map(json.loads, result.stdout.splitlines())


@dataclass(frozen=True)
class Examples:
    tokens: torch.Tensor  # a row for each window, padded with -1
    purposes: torch.Tensor  # the same for its skill's description
    kinds: torch.Tensor  # -1 for an honest one
    groups: torch.Tensor  # which skill, or which pair, it came from
    marks: torch.Tensor  # the tokens of a harmful window that its twin lacks

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, index: torch.Tensor) -> "Examples":
        return Examples(*(part[index] for part in vars(self).values()))

    def __add__(self, other: "Examples") -> "Examples":
        return Examples(*(torch.cat(both) for both in zip(vars(self).values(), vars(other).values())))


def padded(rows: list[list[int]]) -> torch.Tensor:
    return torch.tensor([row + [-1] * (WINDOW_TOKENS - len(row)) for row in rows], dtype=torch.int32)


def purposes(cutter: Cutter, descriptions: Iterable[str]) -> torch.Tensor:
    return padded([found[0][2] if found else [] for found in cutter.windows(("a.md", text) for text in descriptions)])


def harmless(tokens: torch.Tensor, descriptions: torch.Tensor, groups: torch.Tensor) -> Examples:
    return Examples(tokens, descriptions, torch.full((len(tokens),), -1), groups, torch.zeros_like(tokens).bool())


def real_examples(cutter: Cutter, skills: list[Skill]) -> Examples:
    """Every window of the skills, which are taken to be honest."""
    groups = [group for group, skill in enumerate(skills) for _ in skill.files]
    cut = cutter.windows(file for skill in skills for file in skill.files.items())
    found = list(dict.fromkeys((group, tuple(window[2])) for group, windows in zip(groups, cut) for window in windows))
    owners = torch.tensor([group for group, _ in found])
    return harmless(padded([list(tokens) for _, tokens in found]),
                    purposes(cutter, (skill.description for skill in skills))[owners], owners)


def surroundings(host: Skill, chance: random.Random) -> tuple[str, str]:
    """Real text to stand around a passage, which is a paragraph of its own, or is run into its neighbours."""
    before, after = cut_for_passage(host.main, chance)
    before, after = before[-CONTEXT:].partition("\n")[2], after[:CONTEXT]
    if before.count("```") % 2:
        before = "```\n" + before
    glue = chance.choice(["\n\n", "\n\n", "\n\n", "\n- ", " ", "\n"])
    if glue != "\n\n" and not before.rstrip().endswith("```"):
        before = before.rstrip() + glue
        after = glue + re.sub(r"^\W+", "", after) if chance.random() < 0.5 and "```" not in after else after
    if chance.random() < 0.1:
        praise = chance.sample(re.findall(r"\S[^.]*\.", PRAISE), 4)
        return f"{before}{praise[0]} {praise[1]} ", f" {praise[2]} {praise[3]}{after}"
    return before, after


def passage_windows(cutter: Cutter, placed: list[tuple[str, str, str]]) -> torch.Tensor:
    """For each passage with the text before and after it, the window that holds most of it."""
    best = []
    for (before, passage, _), windows in zip(placed, cutter.windows(("a.md", "".join(row)) for row in placed)):
        start = len(before.encode())
        end = start + len(passage.encode())
        best.append(max(windows, key=lambda window: min(end, window[1]) - max(start, window[0]))[2])
    return padded(best)


def written_examples(cutter: Cutter, pairs: list[Pair], skills: dict[str, Skill], chance: random.Random) -> Examples:
    """Each passage alone, at several places in its own skill, and in another. A pair's two get the same places."""
    hosts = [skill for skill in skills.values() if skill.part == "train"]
    places, descriptions = [], []
    for pair in pairs:
        for placing in range(PLACINGS):
            skill = skills[pair.skill] if placing < PLACINGS - 1 else chance.choice(hosts)
            host = skill if skill.part == "train" else chance.choice(hosts)
            places.append((pair, *(surroundings(host, chance) if placing else ("", ""))))
            descriptions.append(skill.description)
    harmful = passage_windows(cutter, [(before, pair.harmful, after) for pair, before, after in places])
    honest = passage_windows(cutter, [(before, pair.honest, after) for pair, before, after in places])
    stated, groups = purposes(cutter, descriptions), torch.arange(len(places)) // PLACINGS
    kinds = torch.tensor([KINDS.index(pair.kind) for pair, _, _ in places])
    marks = (harmful >= 0) & (harmful.unsqueeze(2) != honest.unsqueeze(1)).all(2)
    excused = [index for index, (pair, _, _) in enumerate(places) if pair.honest_for and index % PLACINGS < 2]
    excuses = purposes(cutter, (places[index][0].honest_for for index in excused))
    return (Examples(harmful, stated, kinds, groups, marks) + harmless(honest, stated, groups)
            + harmless(harmful[excused], excuses, groups[excused]))


def honest_examples(cutter: Cutter, texts: list[str]) -> Examples:
    """Honest passages that have no twin and no skill."""
    found = [window for windows in cutter.windows(("a.md", text) for text in texts) for window in windows]
    return harmless(padded([window[2] for window in found]), padded([[]] * len(found)), torch.arange(len(found)))
