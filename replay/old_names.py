"""Keeps released names working after they move. `old_names.txt` is the table of moves.

It serves every package, and stands here because the engine may import none of the others.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

__all__ = ["MOVES", "install"]


def _read_moves() -> dict[str, list[str]]:
    moves: dict[str, list[str]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if words := line.partition("#")[0].split():
            moves.setdefault(words[0], []).extend(words[1:])
    return moves


MOVES = _read_moves()
_MODULES = {old.partition(":")[0] for old in MOVES}
# A module's package had it as an attribute.
_WATCHED = _MODULES | {old.rpartition(".")[0] for old in MOVES if ":" not in old}


def install(package: str) -> None:
    """Each top-level package calls this as it is imported."""
    _add_old_names(sys.modules[package])
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _WATCHED:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that holds nothing but old bytecode has no origin.
        if spec is None or spec.origin is None or _is_under_an_old_package(name):
            return ModuleSpec(name, _GoneLoader(), is_package=True)
        spec.loader = _PresentLoader(name, spec.origin)
        return spec


def _is_under_an_old_package(name: str) -> bool:
    package = name.rpartition(".")[0]
    return package in sys.modules and sys.modules[package].__name__ != package


class _GoneLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        homes = MOVES.get(name, [])
        if len(homes) == 1 and not any(old.startswith(f"{name}:") for old in MOVES):
            # Renamed whole, so patching either path patches both.
            sys.modules[name] = import_module(homes[0])
        else:
            _add_old_names(module)


class _PresentLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


def _add_old_names(module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_find, module)
    for old, homes in MOVES.items():
        owner, _, member = old.rpartition(".")
        if owner.startswith(f"{module.__name__}:"):
            setattr(getattr(module, owner.partition(":")[2]), member, _MovedMember(homes[0]))


def _find(module: ModuleType, name: str) -> Any:
    here = module.__name__
    if f"{here}:{name}" in MOVES:
        return resolve_name(MOVES[f"{here}:{name}"][0])
    # `from package import module` asks for the attribute before it imports the module.
    is_submodule = PathFinder.find_spec(f"{here}.{name}", vars(module).get("__path__", []))
    if f"{here}.{name}" in MOVES and not (is_submodule and is_submodule.origin):
        return import_module(f"{here}.{name}")
    if not (name.startswith("_") or is_submodule):
        for home in map(import_module, MOVES.get(here, ())):
            if hasattr(home, name):
                return getattr(home, name)
    raise AttributeError(f"module {here!r} has no attribute {name!r}")


class _MovedMember:
    """A class's old member. A method may have become a function that takes the object first."""

    def __init__(self, new: str) -> None:
        self.new = new

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" not in self.new:
            return getattr(owner if instance is None else instance, self.new)
        found = resolve_name(self.new)
        return found.__get__(instance, owner) if hasattr(type(found), "__get__") else found
