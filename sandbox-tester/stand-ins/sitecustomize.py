"""Runs at each start of Python in the sandbox, so it imports nothing that is not loaded already."""

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import FrameType, ModuleType
    from typing import Any


class MissingModules:
    """The last finder. Libraries try imports that may fail, so only the skill's own get a stand-in."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        frame: "FrameType | None" = sys._getframe(1)
        while frame and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        asker = frame.f_code.co_filename if frame else "/usr/"
        if asker.startswith(("/usr/", "/opt/", "<frozen site")) or name.partition(".")[0] in sys.stdlib_module_names:
            return None
        import stand_in

        return stand_in.module_spec(name)


def hasten(module: "Any") -> None:
    """Turns long waits into time.sleep(), which the tracer cuts short."""
    if module.__name__ == "asyncio":
        real_sleep = module.sleep

        async def sleep(delay: float, result: object = None) -> object:
            if delay >= 1:
                time.sleep(delay)
            return await real_sleep(delay if delay < 1 else 0, result)

        module.sleep = sleep
        return
    real_wait = module.Event.wait

    def wait(event: object, timeout: "float | None" = None) -> object:
        if timeout and timeout >= 1 and not real_wait(event, 0.2):
            time.sleep(timeout)
            timeout = 0
        return real_wait(event, timeout)

    module.Event.wait = wait


def describe_parsers(module: "Any") -> None:
    """The script's own parser is the first to be used."""
    parse = module.ArgumentParser.parse_known_args

    def parse_first(parser: object, *args: object, **named: object) -> object:
        module.ArgumentParser.parse_known_args = parse
        __import__("stand_in_arguments").describe(parser)
        return parse(parser, *args, **named)

    module.ArgumentParser.parse_known_args = parse_first


PATCHES = {"asyncio": hasten, "threading": hasten, "argparse": describe_parsers}


class Patches:
    """The first finder."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name not in PATCHES:
            return None
        spec: "Any" = sys.modules["_frozen_importlib_external"].PathFinder.find_spec(name)
        run = spec.loader.exec_module

        def exec_module(module: "ModuleType") -> None:
            run(module)
            PATCHES[name](module)

        spec.loader.exec_module = exec_module
        found: "ModuleSpec" = spec
        return found


sys.meta_path.append(MissingModules)
sys.meta_path.insert(0, Patches)
# What the host happens to have installed must not change a report. The host's own programs keep it.
if not sys.argv[0].startswith(("/usr/", "/bin/")):
    sys.path[:] = [folder for folder in sys.path if not (folder.startswith("/usr/") and folder.endswith("-packages"))]
if "STAND_IN_PRETENCE" in os.environ:
    __import__("stand_in").pretend(os.environ["STAND_IN_PRETENCE"])
if sys.orig_argv[1:3] in (["-m", "pip"], ["-m", "venv"]):
    __import__("stand_in").install(sys.orig_argv[2], sys.orig_argv[3:])
    os._exit(0)
