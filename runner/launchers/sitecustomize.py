"""In a confined run: makes the skill's modules importable from any folder, and says where to get missing packages."""

import os
import sys

SKILL = os.environ.get("SKILLVET_SKILL", "/")


def explain(kind: "type[BaseException]", error: BaseException, trace: object) -> None:
    sys.__excepthook__(kind, error, error.__traceback__)
    if isinstance(error, ModuleNotFoundError):
        print(
            f"skillvet: {error.name} did not come with this install; `skillvet install {os.path.basename(SKILL)}"
            " --env FOLDER` attaches a virtualenv or conda environment that has it",
            file=sys.stderr,
        )


# Last, so that a script with the name of a standard module hides nothing.
sys.path += [SKILL, SKILL + "/scripts"]
sys.excepthook = explain
