"""Resolves a skill's dependencies to exact versions and hashes, inside a sandbox that reaches only the indexes.

It reads wanted.json, and any lock files of the skill's beside it, and writes lock.json. No package's code runs.
"""

import json
import os
import re
import subprocess
import sys
import tomllib
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

PIP = (
    "-m pip install --dry-run --ignore-installed --only-binary :all: --no-input --retries 1 --disable-pip-version-check"
)
NPM = (
    "npm install --package-lock-only --ignore-scripts --git=false --no-audit --no-fund --no-update-notifier"
    " --loglevel=error"
)
Dependency = dict[str, str]
unresolved: list[dict[str, str]] = []


class Unresolvable(Exception):
    pass


def run(words: list[str]) -> None:
    done = subprocess.run(words, capture_output=True, text=True)
    if done.returncode:
        lines = [line for line in done.stderr.splitlines() if line.strip() and "complete log" not in line]
        raise Unresolvable("; ".join(lines[-2:])[-300:])


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def other_wheels(name: str, version: str) -> list[str]:
    """The hashes of that version for other machines, where the index tells them."""
    try:
        with urllib.request.urlopen(f"{os.environ['PIP_INDEX_URL'].rstrip('/')}/{name}/", timeout=60) as page:
            links = page.read().decode(errors="replace")
    except (OSError, ValueError):
        return []
    return re.findall(rf"-{re.escape(version)}-[^/\"#]*\.whl#sha256=([0-9a-f]{{64}})", links)


def pins_of_skill() -> str:
    """What its uv.lock or poetry.lock fixes. A name with several versions is left to the resolver."""
    try:
        packages = tomllib.loads(Path("python.lock").read_text())["package"]
        names = [package["name"] for package in packages]
        pins = [f"{package['name']}=={package['version']}" for package in packages if names.count(package["name"]) == 1]
    except (OSError, ValueError, KeyError, TypeError):
        return ""
    return "".join(pin + "\n" for pin in pins if re.fullmatch(r"\w[\w.-]*==[\w.!+]+", pin))


def resolve_pip(wanted: list[Dependency]) -> list[tuple[str, str, str]]:
    Path("pins.txt").write_text(pins_of_skill())
    names = [each["name"] + each["constraint"] for each in wanted]
    run([sys.executable, *PIP.split(), "--target", "unused", "--report", "report.json", "-c", "pins.txt", "--", *names])
    chosen = []
    for item in json.loads(Path("report.json").read_text())["install"]:
        digest = item["download_info"].get("archive_info", {}).get("hash", "")
        if item["is_direct"] or not digest.startswith("sha256="):
            raise Unresolvable(f"{item['metadata']['name']} has no SHA-256 on the index")
        chosen.append(
            (canonical(item["metadata"]["name"]), item["metadata"]["version"], digest.removeprefix("sha256="))
        )
    return sorted(chosen)


def pip_lock(chosen: list[tuple[str, str, str]]) -> str:
    """The first hash of each line is that of the file which is tested."""
    lines = []
    for name, version, digest in chosen:
        hashes = dict.fromkeys([digest, *sorted(other_wheels(name, version))])
        lines.append(f"{name}=={version} " + " ".join(f"--hash=sha256:{each}" for each in hashes) + "\n")
    return "".join(lines)


def resolve_npm(wanted: list[Dependency]) -> str:
    ranges = {each["name"]: each["constraint"].removeprefix("@") or "*" for each in wanted}
    Path("package.json").write_text(json.dumps({"name": "skill", "dependencies": ranges}))
    Path("package-lock.json").unlink(missing_ok=True)
    if Path("npm.lock").exists():
        Path("package-lock.json").write_bytes(Path("npm.lock").read_bytes())
    run(NPM.split())
    packages = json.loads(Path("package-lock.json").read_text())["packages"]
    for path, entry in packages.items():
        if path and not entry.get("integrity") and not entry.get("inBundle"):
            raise Unresolvable(f"{path} has no hash")
        for key in "resolved", "funding", "license", "deprecated":
            entry.pop(key, None)
    return json.dumps({"name": "skill", "lockfileVersion": 3, "packages": packages}, separators=(",", ":"))


def as_many_as_fit(resolve: Callable[[list[Dependency]], Any], wanted: list[Dependency]) -> Any:
    """All of them, or else each in turn that goes with those before it."""
    try:
        return resolve(wanted) if wanted else None
    except Unresolvable:
        taken: list[Dependency] = []
        result = None
    for dependency in wanted:
        try:
            result = resolve([*taken, dependency])
            taken.append(dependency)
        except Unresolvable as problem:
            unresolved.append({"file": dependency["name"], "reason": str(problem)})
    return result


dependencies = json.loads(Path("wanted.json").read_text())
wheels = as_many_as_fit(resolve_pip, [each for each in dependencies if each["type"] == "pypi"])
npm_lock = as_many_as_fit(resolve_npm, [each for each in dependencies if each["type"] == "npm"])
Path("lock.json").write_text(
    json.dumps({"pip": pip_lock(wheels) if wheels else None, "npm": npm_lock, "unresolved": unresolved})
)
