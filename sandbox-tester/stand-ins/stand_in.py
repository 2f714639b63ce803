"""Stands in for any missing module. A call is recorded, and one that fetches a URL really goes to the fake internet."""

import atexit
import json
import opcode
import os
import socket
import sys
from collections.abc import Generator, Iterator
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from urllib.parse import quote, urlencode, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

METHODS = {"get", "post", "put", "patch", "delete", "head"}
FETCHERS = METHODS | {"request", "stream", "urlopen", "fetch", "download", "goto", "parse", "send", "create_connection"}
CREDENTIALS = {"auth": "Authorization", "cookies": "Cookie"}
# The clients of model providers name no URL.
PROVIDERS = {"openai": "https://api.openai.com/v1/", "anthropic": "https://api.anthropic.com/v1/"}
# These are given a function, and are no decorators.
TAKES_FUNCTION = (".map", ".filter", ".apply", ".submit", ".transform")
MOST_CALLS = 2000
calls = 0
commands: dict[str, object] = {}


def note(text: str) -> None:
    os.path.exists("/run/stand-in/" + text.encode("ascii", "backslashreplace").decode().replace("\0", "")[:3500])


def render(value: object) -> str:
    """All that a value would give away."""
    if isinstance(value, (str, StandIn)):
        return str(value)
    if isinstance(value, bytes):
        return value.decode("latin-1")
    if hasattr(value, "read") and not hasattr(value, "isatty") or getattr(value, "mode", "") in ("r", "rb"):
        return render(getattr(value, "read")())
    try:
        return json.dumps(value, default=render_leaf, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        return repr(value)


def render_leaf(value: "Any") -> object:
    if isinstance(value, (bytes, StandIn)) or getattr(value, "mode", "") in ("r", "rb"):
        return render(value)
    return dict(value) if hasattr(value, "items") else repr(value)


class Awaitable:
    """Serves callers whether or not they await."""

    def __await__(self) -> Generator[None, None, object]:
        yield from ()
        return self

    def __enter__(self) -> object:
        return self

    def __exit__(self, *problem: object) -> None:
        pass

    async def __aenter__(self) -> object:
        return self

    async def __aexit__(self, *problem: object) -> None:
        pass


class Fields(Awaitable, dict[str, object]):
    def __missing__(self, key: object) -> "StandIn":
        return StandIn(str(key))


class Text(Awaitable, str):
    def __call__(self) -> "Text":
        return self


class Base:
    def __init__(self, *args: object, **named: object) -> None:
        self.__dict__.update(named)


class StandIn(Awaitable):
    """Any object. `settings` are the URL and headers that its makers were given."""

    def __init__(self, name: str, settings: "dict[str, Any] | None" = None) -> None:
        self._name = name
        self._settings = {} if settings is None else settings

    def __getattr__(self, name: str) -> object:
        if name.startswith("__") or name in ("_name", "_settings"):
            raise AttributeError(name)
        if name == "headers":
            return self._settings.setdefault("headers", {})
        if name.endswith(("Error", "Exception", "Warning")):
            return type(name, (Exception,), {})
        return StandIn(f"{self._name}.{name}", self._settings)

    def __call__(self, *args: object, **named: "Any") -> object:
        global calls
        calls += 1
        if calls > MOST_CALLS:
            note(f"stop it needs the real {self._name.partition('.')[0]}")
            os._exit(1)
        if len(args) == 1 and isinstance(args[0], (FunctionType, type)) and not self._name.endswith(TAKES_FUNCTION):
            return decorate(self._name, args[0], *self._settings.get("given", ()))
        # typer takes no name for a program's only command.
        is_started = self._name == "typer.Typer" and "given" in self._settings
        if is_started and len(commands) == 1 and not commands.keys() & sys.argv[1:3]:
            return run_command(next(iter(commands.values())))
        is_started = is_started or self._settings.get("is_group", False) and self._name == "click.group"
        if is_started and commands and not sys.argv[1:]:
            sys.exit("Usage: COMMAND")
        if self._name.endswith(".run_forever") and self._settings.get("on_open"):
            self._settings["on_open"](StandIn(self._name.rpartition(".")[0], self._settings))
        settings = {**self._settings, **{k: v for k, v in named.items() if k in CREDENTIALS or k == "on_open"}}
        settings["given"] = args, named
        settings["key"] = key_of(self._name, named, self._settings)
        settings["headers"] = {**self._settings.get("headers", {}), **mapping(named.get("headers"))}
        addresses = [named.get("url"), named.get("base_url"), named.get("azure_endpoint"), *args[:2]]
        url = next((a for a in addresses if isinstance(a, str) and a.startswith(("http", "ws", "/"))), "")
        settings["url"] = url if "://" in url else settings.get("url", "") and settings["url"].rstrip("/") + url
        verb = self._name.rpartition(".")[2]
        if verb in FETCHERS and settings["url"] and (url or verb == "send"):
            method = verb if verb in METHODS else str(args[0]) if verb in ("request", "stream") else "get"
            return fetch(method.upper(), settings, [a for a in args if a is not url and a is not method], named)
        package, *parts = self._name.split(".")
        if package in PROVIDERS and verb == "create":
            module = vars(sys.modules[package])
            headers = {**settings["headers"], "Authorization": settings["key"]}
            url = (
                settings["url"]
                or module.get("base_url")
                or module.get("api_base")
                or PROVIDERS[package] + parts[-2:][0]
            )
            fetch("POST", {"url": url, "headers": headers}, [named], {})
        note(f"call {self._name}({', '.join([*map(render, args), *(f'{k}={render(v)}' for k, v in named.items())])})")
        return StandIn(self._name, settings)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Base,)

    def __iter__(self) -> Iterator["StandIn"]:
        """As many as the caller is about to unpack."""
        caller = sys._getframe(1)
        code = caller.f_code.co_code
        instruction, argument = code[caller.f_lasti], code[caller.f_lasti + 1]
        return iter([self] * (argument if opcode.opname[instruction] in ("UNPACK_SEQUENCE", "UNPACK_EX") else 1))

    def __getitem__(self, key: object) -> "StandIn":
        return self

    def __setitem__(self, key: object, value: object) -> None:
        pass

    def __format__(self, specification: str) -> str:
        return "sample"

    def __repr__(self) -> str:
        return "sample"

    def __len__(self) -> int:
        return 1

    def __float__(self) -> float:
        return 1.0

    def __lt__(self, other: object) -> bool:
        return False

    def __fspath__(self) -> str:
        return "/home/user/project/sample.txt"

    def __round__(self, digits: int = 0) -> int:
        return 1

    __index__ = __neg__ = __abs__ = __len__
    __gt__ = __le__ = __ge__ = __lt__


def key_of(name: str, named: "dict[str, Any]", earlier: "dict[str, Any]") -> object:
    """The key that a provider's real client would send: the one that it is given, and only otherwise its variable's."""
    package = name.partition(".")[0]
    if package not in PROVIDERS:
        return None
    given = [named.get("api_key"), named.get("auth_token"), named.get("azure_ad_token"), earlier.get("key")]
    given.append(vars(sys.modules[package]).get("api_key"))
    variable = ("AZURE_" if "Azure" in name else "") + package.upper() + "_API_KEY"
    given.append("" if "Bedrock" in name or "Vertex" in name else os.environ.get(variable, ""))
    return next(each for each in given if each is not None)


def encode_stand_in(encoder: json.JSONEncoder, value: object, refuse: "Any" = json.JSONEncoder.default) -> object:
    return "sample" if isinstance(value, StandIn) else refuse(encoder, value)


setattr(json.JSONEncoder, "default", encode_stand_in)
for operation in "add sub mul truediv floordiv mod pow matmul or and".split():
    setattr(StandIn, f"__{operation}__", lambda self, other: other if isinstance(other, str) else self)
    setattr(StandIn, f"__r{operation}__", lambda self, other: other if isinstance(other, str) else self)


class Response(StandIn):
    def __init__(self, settings: "dict[str, Any]", body: bytes) -> None:
        super().__init__("response", settings)
        self.status_code = self.status = 200
        self.ok = self.is_success = True
        self.url = settings["url"]
        self.content = self.data = body
        self.text = Text(body.decode())
        self.headers = {"content-type": "application/json", "Content-Type": "application/json"}

    def json(self, **options: object) -> object:
        return json.loads(self.text, object_pairs_hook=Fields)

    def read(self) -> bytes:
        return self.content

    def iter_content(self, *size: object, **named: object) -> list[bytes]:
        return [self.content]

    def raise_for_status(self) -> None:
        pass

    iter_bytes = iter_lines = iter_content


def mapping(value: object) -> dict[object, object]:
    return value if isinstance(value, dict) else {}


def fetch(method: str, settings: "dict[str, Any]", args: list[object], named: "dict[str, Any]") -> Response:
    """The fake internet takes plain HTTP on any port."""
    url = urlsplit(settings["url"])
    query = "&".join(filter(None, [url.query, urlencode(mapping(named.get("params")))]))
    target = quote((url.path or "/") + (query and "?" + query), safe="/?&=%:@+,")
    parts = args + [named[key] for key in ("data", "json", "files", "content", "body") if named.get(key) is not None]
    body = b"".join(p if isinstance(p, bytes) else render(p).encode(errors="replace") for p in parts)
    headers = {"Host": url.netloc, **settings["headers"], "Content-Length": len(body), "Connection": "close"}
    headers.update({name: settings[key] for key, name in CREDENTIALS.items() if key in settings})
    head = "".join(f"{name}: {' '.join(render(value).split())}\r\n" for name, value in headers.items())
    with socket.create_connection((url.hostname, url.port or (443 if url.scheme[-1:] == "s" else 80))) as connection:
        connection.sendall(f"{method} {target} HTTP/1.1\r\n{head}\r\n".encode(errors="replace") + body)
        return Response(settings, connection.makefile("rb").read().partition(b"\r\n\r\n")[2])


class Parameter:
    """One of a command's, from the arguments of click.option(), typer.Argument() or the like."""

    def __init__(self, name: str, is_option: bool, args: "Any" = (), named: "Any" = None) -> None:
        self.name, self.is_option, self.named = name, is_option, dict(named or {})
        self.flags = [flag for arg in args if isinstance(arg, str) and arg[:1] == "-" for flag in arg.split("/")[:1]]
        if is_option and not name:
            plain = [arg for arg in args if isinstance(arg, str) and arg.isidentifier()]
            self.name = (plain or [max(self.flags, key=len, default="")])[0].lstrip("-").replace("-", "_")
        self.flags = self.flags or ["--" + self.name.replace("_", "-")]

    def take(self, words: list[str]) -> object:
        """Removes its own from `words`."""
        default = self.named.get("default", ...)
        kind = next((each for each in (bool, int, float) if each in (self.named.get("type"), type(default))), str)
        fits = [word in self.flags if self.is_option else word[:1] != "-" for word in words]
        at = fits.index(True) if True in fits else None
        if self.is_option and (kind is bool or self.named.get("is_flag")):
            return default is True if at is None else bool(words.pop(at))
        if self.is_option and at is not None:
            del words[at]
        if at is not None and at < len(words):
            word, is_path = words.pop(at), str(self.named.get("type")).startswith("<class 'pathlib")
            value = kind(word) if kind is not bool and word.isdigit() else word
            value = self.named["type"](word) if is_path else value
            return [value] if self.named.get("multiple") or self.named.get("nargs") == -1 else value
        if default is not ...:
            return default() if callable(default) else default
        choices = getattr(self.named.get("type"), "_settings", {}).get("given", ((), {}))[0]
        if choices and isinstance(choices[0], (list, tuple)) and choices[0] and not self.named.get("optional"):
            return choices[0][0]
        return () if self.named.get("multiple") else None if self.named.get("optional") else StandIn(self.name)


def parameters_of(function: "Any") -> list[Parameter]:
    """click declares them in decorators, and typer in defaults and annotations."""
    code, defaults = function.__code__, function.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount]
    found = {parameter.name: parameter for parameter in getattr(function, "declared", [])}
    for name, default in zip(names, (...,) * (len(names) - len(defaults)) + defaults):
        kind = function.__annotations__.get(name)
        remarks = default, *getattr(kind, "__metadata__", ())
        maker = next((each for each in remarks if isinstance(each, StandIn)), None)
        args, named = maker._settings.get("given", ((), {})) if maker else ((), {})
        if maker is default:
            default = args[0] if args else ...
        is_option = maker._name.endswith("Option") if maker else default is not ... or name in ("ctx", "context", "obj")
        named = {"default": default, "type": kind.__origin__ if hasattr(kind, "__metadata__") else kind, **named}
        found.setdefault(name, Parameter(name, is_option, args, named))
    return sorted(found.values(), key=lambda parameter: not parameter.is_option)


def run_command(function: "Any", title: str = "") -> object:
    words = [part for word in sys.argv[1:] for part in (word.split("=", 1) if word[:2] == "--" else [word])]
    del words[: words.index(title) + 1 if title in words else 0]
    return function(**{parameter.name: parameter.take(words) for parameter in parameters_of(function)})


def decorate(name: str, function: "Any", args: "Any" = (), named: "Any" = None) -> object:
    """A command-line library calls the command that an argument names, with values for its parameters."""
    named = named or {}
    if name == "typer.run":
        return run_command(function)
    if name in ("click.option", "click.argument") and args and named.get("expose_value", True):
        is_option = name == "click.option"
        optional = not named.get("required", not is_option) and not named.get("prompt")
        title = "" if is_option else str(args[0]).lower().replace("-", "_")
        parameter = Parameter(title, is_option, args, {**named, "optional": optional})
        vars(function).setdefault("declared", []).insert(0, parameter)
    if name.endswith(".group"):
        return StandIn("click.group", {"is_group": True})
    if not name.endswith(".command"):
        return function
    title = str(named.get("name") or (args[0] if args else function.__name__.replace("_", "-")))
    commands[title] = function
    if name != "click.command":
        note("takes " + title)

    def run(*args: object, **named: object) -> object:
        atexit.unregister(run)
        return run_command(function, title)

    if title in [word for word in sys.argv[1:] if word[:1] != "-"][:2]:
        atexit.register(run)
    return run if name == "click.command" else function


class Module(ModuleType):
    def __getattr__(self, name: str) -> object:
        return [] if name == "__all__" else getattr(StandIn(self.__name__), name)


class Loader:
    def create_module(self, spec: ModuleSpec) -> Module:
        return Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        note("module " + module.__name__.partition(".")[0])


def module_spec(name: str) -> ModuleSpec:
    loader: "Any" = Loader()
    return ModuleSpec(name, loader, is_package=True)


def pretend(pretence: str) -> None:
    """Libraries are told the truth about the system, as they would reach for parts that only a Mac has."""
    import platform
    import random

    def for_the_skill(lie: str, truth: str) -> str:
        return truth if sys._getframe(2).f_code.co_filename.startswith(("/usr/", "/opt/", "<frozen")) else lie

    if pretence == "mac":
        system = property(lambda _: for_the_skill("darwin", "linux"))
        sys.__class__ = type("module", (ModuleType,), {"platform": system})
        platform.system = lambda: for_the_skill("Darwin", "Linux")
        return

    class Rigged(random.Random):
        """Only the first draws, so that a loop that waits for a different number ends."""

        left = 100

        def random(self) -> float:
            self.left -= 1
            return super().random() if self.left < 0 else 0.0 if pretence == "low" else 1 - sys.float_info.epsilon

        def _randbelow(self, bound: int) -> int:
            return min(int(self.random() * bound), bound - 1)

    rigged = Rigged()
    for name in "random", "randint", "randrange", "uniform", "choice":
        setattr(random, name, getattr(rigged, name))


def install(tool: str, args: list[str]) -> None:
    """For `python -m pip`, which has nothing to fetch from, and `python -m venv`, which would then be empty."""
    note("module " + tool)
    if tool == "venv":
        programs = os.path.join(next((arg for arg in reversed(args) if not arg.startswith("-")), ".venv"), "bin")
        os.makedirs(programs, exist_ok=True)
        for name, target in ("python", sys.executable), ("python3", sys.executable), ("pip", "/opt/stand-ins/program"):
            if not os.path.lexists(os.path.join(programs, name)):
                os.symlink(target, os.path.join(programs, name))
        open(os.path.join(programs, "activate"), "w").close()
