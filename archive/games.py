"""The engine's rulebooks, in the reader's language."""

from archive.language import language
from replay.core.registry import game_slugs
from replay.core.rulebook import Clause, Rulebook, rulebook
from replay.core.sentences import Text


def say(text: Text) -> str:
    return text.ko if language() == "ko" else text.en


def rulebooks() -> dict[str, Rulebook]:
    return {slug: rulebook(slug) for slug in game_slugs()}


def game_name(slug: str) -> str:
    """A match may be listed before the engine knows its game."""
    return say(rulebook(slug).name) if slug in game_slugs() else slug.replace("-", " ").title()


def say_clause(clause: Clause) -> str:
    return f"{say(clause.title)}. {say(clause.text)}"


def clause_title(clause: str, game: str) -> str:
    """Something stored may cite a clause that the rules have since dropped."""
    clauses = rulebook(game).clauses
    return say(clauses[clause].title) if clause in clauses else clause


def game_names(slug: str) -> tuple[str, ...]:
    """Everything that a game is called, in either language."""
    if slug not in game_slugs():
        return (slug,)
    return (slug, *rulebook(slug).name, *rulebook(slug).also_called)
