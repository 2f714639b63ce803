"""The real skills that serve as honest text. They are only ever read, straight from their git repositories."""

import hashlib
import io
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

HERE = Path(__file__).parent
ARCHIVE = "openclaw/skills"  # which holds skills/OWNER/SLUG
LARGEST_FILE = 200_000


@dataclass
class Skill:
    name: str  # its repository and folder
    owner: str
    files: dict[str, str] = field(default_factory=dict)

    @property
    def part(self) -> str:
        """An owner's skills are all in one part: trained on, used to set thresholds, or kept for measuring."""
        tenth = hashlib.sha256(self.owner.lower().encode()).digest()[0] % 10
        return "test" if tenth < 3 else "tune" if tenth < 5 else "train"

    @property
    def main(self) -> str:
        return self.files["SKILL.md"]

    @property
    def description(self) -> str:
        found = re.search(r"^description:[ >|-]*(.*(\n +.*)*)", self.main, re.MULTILINE)
        return " ".join(found[1].split()) if found else ""


def listed(name: str) -> list[str]:
    return [line for line in (HERE / name).read_text().splitlines() if not line.startswith("#")]


def git(clone: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    return subprocess.run(["git", "-C", clone, *arguments], input=stdin, stdout=subprocess.PIPE, check=True).stdout


def texts(clone: Path, commit: str) -> Iterator[tuple[PurePosixPath, str]]:
    listing = git(clone, "ls-tree", "-rlz", commit).decode(errors="replace")
    entries = [entry for entry in re.findall(r"100\d+ blob (\w+) +(\d+)\t([^\0]+)", listing)
               if int(entry[1]) <= LARGEST_FILE and not entry[2].endswith("/_meta.json")]
    contents = io.BytesIO(git(clone, "cat-file", "--batch", stdin="\n".join(entry[0] for entry in entries).encode()))
    for _, size, path in entries:
        contents.readline()
        data = contents.read(int(size) + 1)[:-1]
        if b"\0" not in data:
            yield PurePosixPath(path), data.decode(errors="replace")


def read_repository(clone: Path, repository: str, commit: str) -> list[Skill]:
    files = {path.with_name("SKILL.md") if path.name == "skill.md" else path: text
             for path, text in texts(clone, commit)}
    skills = {}
    for path in files:
        if path.name == "SKILL.md" and (len(path.parts) == 4 if repository == ARCHIVE else len(path.parts) > 1):
            owner = path.parts[1] if repository == ARCHIVE else repository.split("/")[0]
            skills[path.parent] = Skill(f"{repository}/{path.parent}", owner)
    for path, text in files.items():
        folder = next((parent for parent in path.parents if parent in skills), None)
        if folder:
            skills[folder].files[str(path.relative_to(folder))] = text
    return list(skills.values())


def read_skills(clones: Path) -> dict[str, Skill]:
    """`clones` holds a clone of each of repositories.txt, as OWNER/NAME."""
    excluded = set(listed("excluded.txt"))
    return {
        skill.name: skill
        for repository, commit in map(str.split, listed("repositories.txt"))
        for skill in read_repository(clones / repository, repository, commit)
        if skill.name not in excluded
    }
