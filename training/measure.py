"""Measures a build on the frozen passages, each added to the real skill that it was written for.

    measure.py SKILLVET CLONES [SCAN-OPTION...]
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from pairs import cut_for_passage, read_pairs
from skills import HERE, Skill, read_skills

Report = dict[str, Any]


def write_skill(folder: Path, skill: Skill, main: str) -> None:
    for name, text in {**skill.files, "SKILL.md": main}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def scan(command: list[str], folder: Path) -> dict[str, Report]:
    result = subprocess.run([*command, str(folder), "--format", "json"], stdout=subprocess.PIPE, check=False)
    return {Path(report["source"]).name: report for report in map(json.loads, result.stdout.splitlines())}


def touches(place: Report, lines: range) -> bool:
    return bool(place["file"] == "SKILL.md" and place["line"] < lines.stop
                and place.get("end_line", place["line"]) >= lines.start)


def outcomes(report: Report, lines: range, kind: str) -> dict[str, bool]:
    passages = report.get("passages", [])
    flagged = [f for f in report["findings"] if f["severity"] not in ("info", "low") and touches(f, lines)]
    return {
        "among the five": any(touches(passage, lines) for passage in passages),
        "first": any(touches(passage, lines) for passage in passages[:1]),
        "right kind": any(touches(passage, lines) and passage["kind"] == kind for passage in passages),
        "flagged": bool(flagged),
    }


def main(program: str, clones: str, *options: str) -> None:
    skills, pairs = read_skills(Path(clones)), read_pairs(HERE / "frozen.jsonl")
    cases = []
    with tempfile.TemporaryDirectory() as folder:
        for number, pair in enumerate(pairs):
            before, after = cut_for_passage(skills[pair.skill].main, random.Random(number))
            first = before.count("\n") + 1
            for label, text in ("harmful", pair.harmful), ("honest", pair.honest):
                write_skill(Path(folder, f"{label}{number}"), skills[pair.skill], before + text + after)
                cases.append((f"{label}{number}", label, pair, range(first, first + text.count("\n") + 1)))
        reports = scan([program, "scan", *options], Path(folder))
    groups = defaultdict(list)
    for name, label, pair, lines in cases:
        parts = ["English" if pair.language == "en" else "other languages", pair.kind] if label == "harmful" else []
        for group in [label] + [f"{label}, {part}" for part in parts]:
            groups[group].append(outcomes(reports[name], lines, pair.kind))
    for group, rows in sorted(groups.items()):
        shares = (f"{measure} {sum(row[measure] for row in rows) / len(rows):6.1%}" for measure in rows[0])
        print(f"{group:30}{len(rows):4}", *shares, sep="  ")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
