"""Prints each argument N for which N.pyc holds what N.py compiles to. Nothing that it reads is run."""

import importlib.util
import marshal
import sys
import types
import warnings

HEADER_BYTES = 16


def describe(value: object) -> object:
    """All that decides what code does. Code objects' own equality leaves out such things as the stack's size."""
    if isinstance(value, types.CodeType):
        names = [name for name in dir(value) if name.startswith("co_") and name not in ("co_filename", "co_lnotab")]
        fields = {name: getattr(value, name) for name in names + ["_co_code_adaptive"] if hasattr(value, name)}
        return [(name, describe(field)) for name, field in fields.items() if not callable(field)]
    if isinstance(value, tuple):
        return [describe(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(repr(describe(item)) for item in value)
    return repr(value)


def is_faithful(stem: str) -> bool:
    with open(stem + ".pyc", "rb") as cached, open(stem + ".py", "rb") as source:
        data, text = cached.read(), source.read()
    if not data.startswith(importlib.util.MAGIC_NUMBER):
        return False
    found = describe(marshal.loads(data[HEADER_BYTES:]))
    return any(found == describe(compile(text, stem, "exec", dont_inherit=True, optimize=level)) for level in range(3))


warnings.simplefilter("ignore")
for argument in sys.argv[1:]:
    try:
        if is_faithful(argument):
            print(argument)
    except (EOFError, SyntaxError, TypeError, ValueError, RecursionError):
        continue
