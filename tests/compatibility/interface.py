"""What a program can use: Python names with their signatures, flags and routes.

Each is described as plain data, one entry a name, so that a release's can be stored.
"""

import ast
import inspect
import pkgutil
import re
import runpy
from argparse import ArgumentParser, _SubParsersAction
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from unittest import mock

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("api", "archive", "disputes", "genius_archive", "jobs", "replay")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
NAMED = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")
REQUIRED, OPTIONAL = "required", "optional"


def describe():
    return {"python": python_names(), "flags": flags(), "routes": routes()}


def breaks(released):
    """Every way in which this version fails a program written for the released one."""
    present = routes()
    return [
        *python_breaks(released["python"]),
        *flag_breaks(released["flags"], flags()),
        *(f"{route} is gone" for route in released["routes"] if route not in present),
    ]


def python_names():
    """`module:name` or `module:Class.name`, with its parameters if it can be called."""
    names = {}
    for package in PACKAGES:
        inner = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        for path in (package, *(module.name for module in inner)):
            if ".migrations" not in path:
                names |= _public_names(import_module(path))
    return {name: _parameters(pkgutil.resolve_name(name)) for name in sorted(names)}


def _public_names(module):
    body = ast.parse(Path(module.__file__).read_bytes()).body
    own = [*getattr(module, "__all__", ()), *_defined(body)]
    names = [name for name in own if not name.startswith("_") and hasattr(module, name)]
    for node in body:
        if isinstance(node, ast.ClassDef) and node.name in names:
            names += [f"{node.name}.{name}" for name in _members(getattr(module, node.name))]
    return dict.fromkeys(f"{module.__name__}:{name}" for name in names)


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                parts = getattr(target, "elts", [target])
                yield from (part.id for part in parts if isinstance(part, ast.Name))


def _members(cls):
    """Its own and those that it inherits from our classes. A game's slots are its private state."""
    for base in cls.__mro__:
        if base.__module__.partition(".")[0] in PACKAGES:
            is_game = base.__module__.startswith("replay.games")
            private = vars(base).get("__slots__", ()) if is_game else ()
            for name in vars(base):
                if not name.startswith("_") and name not in private and hasattr(cls, name):
                    yield name


def _parameters(thing):
    is_ours = str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES
    if not (is_ours and (inspect.isroutine(thing) or inspect.isclass(thing))):
        return None
    if inspect.isclass(thing) and not _has_own_constructor(thing):
        return None
    return _signature(thing)


def _signature(thing):
    parameters = inspect.signature(thing).parameters.values()
    return [[each.name, each.kind.name, _default(each)] for each in parameters]


def _has_own_constructor(cls):
    """A library's constructor is the library's promise, and differs between Python versions."""
    ours = (base for base in cls.__mro__ if base.__module__.partition(".")[0] in PACKAGES)
    return any("__init__" in vars(base) or "_fields" in vars(base) for base in ours)


def _default(parameter):
    if parameter.kind.name.startswith("VAR_"):
        return OPTIONAL
    if parameter.default is Parameter.empty:
        return REQUIRED
    plain = type(parameter.default) in (bool, str, type(None))
    return repr(parameter.default) if plain else OPTIONAL


def python_breaks(released):
    for name, before in released.items():
        try:
            thing = pkgutil.resolve_name(name)
        except (AttributeError, ImportError):
            yield f"{name} is gone"
            continue
        if before is None:
            continue
        if not callable(thing):
            yield f"{name} can no longer be called"
            continue
        yield from (f"{name} {fault}" for fault in _call_breaks(before, _signature(thing)))


def _call_breaks(before, after):
    """Why a call that fitted the old parameters may not fit the new ones."""
    by_name = {name: (kind, default) for name, kind, default in after}
    in_order = [name for name, kind, _ in after if kind in POSITIONAL]
    kept = set()
    for place, (name, kind, default) in enumerate(before):
        if kind.startswith("VAR_"):
            if kind not in (each[1] for each in after):
                yield f"no longer takes any number of {name}"
            continue
        # A method's object is never passed by name.
        if (place, name) == (0, "self"):
            kind = "POSITIONAL_ONLY"
        if kind == "POSITIONAL_ONLY" and place < len(in_order):
            name = in_order[place]
        kept.add(name)
        if name not in by_name or (kind in NAMED and by_name[name][0] not in NAMED):
            yield f"no longer takes {name}"
        elif kind in POSITIONAL and in_order[place : place + 1] != [name]:
            yield f"no longer takes {name} in place {place + 1}"
        elif default != REQUIRED and by_name[name][1] == REQUIRED:
            yield f"now requires {name}"
        elif default not in (REQUIRED, OPTIONAL, by_name[name][1]):
            yield f"has another default for {name}"
    for name, _, default in after:
        if name not in kept and default == REQUIRED:
            yield f"now requires {name}"


def flags():
    """`COMMAND`, `COMMAND --flag` or `COMMAND #PLACE`, with what it takes."""
    from genius_archive.ops.local import launcher
    from replay import cli

    engine = _parser_of(lambda: cli.main([]))
    parsers = dict(next(a for a in engine._actions if isinstance(a, _SubParsersAction)).choices)
    parsers["up"] = _parser_of(lambda: launcher.main([]))
    parsers["scripts/bench"] = _parser_of(lambda: runpy.run_module("benchmarks", None, "__main__"))
    for name, app in get_commands().items():
        if app.partition(".")[0] in PACKAGES:
            parsers[name] = ArgumentParser()
            load_command_class(app, name).add_arguments(parsers[name])
    scripts = (path for path in (settings.BASE_DIR / "scripts").iterdir() if path.is_file())
    found = {f"scripts/{path.name}": None for path in scripts}
    for command, parser in parsers.items():
        found[command] = None
        places = (f"#{place}" for place in range(1, len(parser._actions) + 1))
        for action in parser._actions:
            for flag in action.option_strings or [next(places)]:
                found[f"{command} {flag}"] = {
                    "values": action.nargs,
                    "required": action.required,
                    "choices": action.choices and sorted(action.choices),
                }
    return dict(sorted(found.items()))


def _parser_of(main):
    """The parser that `main` builds, caught before anything is run."""

    class Caught(Exception):
        pass

    def catch(parser, *_):
        raise Caught(parser)

    with mock.patch.object(ArgumentParser, "parse_args", catch):
        try:
            main()
        except Caught as caught:
            return caught.args[0]
    raise AssertionError("The command parsed no arguments")


def flag_breaks(released, present):
    for flag, before in released.items():
        if flag not in present:
            yield f"{flag} is gone"
        elif before and (after := present[flag]):
            if after["values"] != before["values"]:
                yield f"{flag} takes another number of values"
            if after["choices"] and not set(before["choices"] or [None]) <= set(after["choices"]):
                yield f"{flag} accepts less"
    for flag, after in present.items():
        was_required = (released.get(flag) or {}).get("required")
        if after and after["required"] and not was_required and flag.split()[0] in released:
            yield f"{flag} is now required"


def routes():
    """Every address pattern outside Django's admin, without the names of its parameters."""

    def walk(patterns, prefix):
        for each in patterns:
            path = prefix + str(each.pattern)
            yield from walk(each.url_patterns, path) if isinstance(each, URLResolver) else [path]

    found = (re.sub(r":\w+>", ">", path) for path in walk(get_resolver().url_patterns, "/"))
    return sorted({path for path in found if not path.startswith("/admin/")})
