"""Finds games by looking in `replay/games/`, so that a new one needs no entry anywhere."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from replay.core.errors import unknown
from replay.core.game import Game
from replay.core.roster import name_key
from replay.core.rulebook import rulebook


@cache
def game_slugs() -> tuple[str, ...]:
    folder = Path(__file__).parent.parent / "games"
    names = (module.name for module in pkgutil.iter_modules([str(folder)]))
    return tuple(sorted(name.replace("_", "-") for name in names if not name.startswith("_")))


def get_game(name: str) -> Game:
    """The game with this slug, or with this English or Korean name. Raises Malformed."""
    slug = name if name in game_slugs() else _slug_for(name)
    game: Game = import_module(f"replay.games.{slug.replace('-', '_')}").GAME
    return game


def all_games() -> list[Game]:
    return [get_game(slug) for slug in game_slugs()]


def _slug_for(name: str) -> str:
    key = name_key(name)
    for slug in game_slugs():
        if key == name_key(slug):
            return slug
    for slug in game_slugs():
        book = rulebook(slug)
        if key in map(name_key, (*book.name, *book.also_called)):
            return slug
    raise unknown("game", name, game_slugs())
