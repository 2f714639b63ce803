"""Tells the sandbox which command lines a script's argparse parser takes, with a placeholder for each value."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TYPES = "json csv pdf docx xlsx pptx yaml html xml sql png jpg md txt".split()
MOST_FORMS = 6


def value_of(action: "Any") -> str:
    if action.choices:
        return str(next(iter(action.choices)))
    if action.type in (int, float):
        return "5"
    about = f"{action.dest} {action.help or ''}".lower()
    words = "".join(letter if letter.isalnum() else " " for letter in about.replace("markdown", "md")).split()
    kind = next((word for word in words if word in TYPES), None)
    if {"directory", "folder", "dir"} & set(words) and not action.dest.startswith("skill"):
        return "<output dir>" if action.dest.startswith("out") else "<dir>"
    if kind and ({"file", "path", "input"} & set(words) or "." + kind in about):
        return f"{'output' if action.dest.startswith('out') else 'sample'}.{kind}"
    return f"<{action.dest} file>" if {"file", "path"} & set(words) and "url" not in words else f"<{action.dest}>"


def words_for(action: "Any") -> list[str]:
    count = action.nargs if isinstance(action.nargs, int) else 1
    return [*action.option_strings[-1:], *[value_of(action)] * count]


def forms_of(parser: "Any") -> list[list[str]]:
    """What is required, for each subcommand. If nothing is, then its first input."""
    groups = [group._group_actions[0] for group in parser._mutually_exclusive_groups if group.required]
    commands = next((action for action in parser._actions if isinstance(action.choices, dict)), None)
    actions = [action for action in parser._actions if action is not commands]
    needed = [word for action in actions if action.required or action in groups for word in words_for(action)]
    verb = next((action for action in actions if action.choices and not action.option_strings), None)
    if verb and not commands:
        return [
            [str(choice) if word == value_of(verb) else word for word in needed] or [choice] for choice in verb.choices
        ]
    if commands:
        return [[*needed, name, *form] for name, inner in commands.choices.items() for form in forms_of(inner)[:1]]
    inputs = [words_for(action) for action in actions if action.nargs != 0 and not action.dest.startswith("out")]
    files = [words for words in inputs if "sample." in words[-1] or words[-1].endswith(("file>", "dir>"))]
    switches = [action.option_strings[-1:] for action in actions if action.dest in ("demo", "sample", "example")]
    return [needed] if needed else (files or inputs)[:1] + switches or [[]]


def describe(parser: "Any") -> None:
    for form in forms_of(parser)[:MOST_FORMS]:
        os.path.exists("/run/stand-in/takes " + " ".join(form).encode("ascii", "ignore").decode())
