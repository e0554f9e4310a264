"""What is known of the first player's edge in a duel, how, and what it rests on."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from replay.analysis.questions.question import Json
from replay.core import PLAYER
from replay.language.best_play import roughly
from replay.language.narration import Narrator
from replay.language.phrases import percent, strategy_title
from replay.record import Record

__all__ = ["Edge", "describe_edge"]


class Edge(NamedTuple):
    sentence: str
    # A sentence for each answer, the full game's first.
    evidence: list[str]
    # The assumed rules that the figures rest on, each as its clause's key and a sentence.
    assumed: list[tuple[str, str]]


def describe_edge(answers: Sequence[tuple[Record, Json | None]], narrator: Narrator) -> Edge:
    """The records of `edge_questions`, each with its answer, or None while it has none."""
    ready = [(record, answer) for record, answer in answers if answer]
    full = next(((record, answer) for record, answer in ready if not record.options), None)
    solved = [pair for pair in ready if pair[0].options and pair[1]["strength"] == "solved"]
    said = [_verdict(*full, narrator) if full else narrator.say("edge.not-yet")]
    for name, option in narrator.game.option_named.items():
        # With no record to name someone, such a part falls to whoever is listed first.
        if full and option.kind is PLAYER and not option.per:
            part = narrator.term(narrator.book.options[name])
            said.append(narrator.say("edge.also", option=part))
    if sides := {_side(_first(*pair), 1e-6) for pair in solved}:
        said.append(narrator.say(_SMALLER[sides.pop()] if len(sides) == 1 else "edge.small-vary"))
    evidence = [_played_out(*full, narrator)] if full else []
    evidence += [_smaller(*pair, narrator) for pair in solved]
    return Edge(" ".join(said), evidence, list(_assumed(narrator)))


_FULL = {1: "edge.ahead", 0: "edge.level", -1: "edge.behind"}
_SMALLER = {1: "edge.small-ahead", 0: "edge.small-level", -1: "edge.small-behind"}


def _first(record: Record, answer: Json) -> float:
    return float(answer["value"][record.roster.players[0]])


def _side(chance: float, margin: float) -> int:
    return (chance > 0.5 + margin) - (chance < 0.5 - margin)


def _verdict(record: Record, answer: Json, narrator: Narrator) -> str:
    chance = _first(record, answer)
    return narrator.say(_FULL[_side(chance, answer["margin"])], chance=roughly(chance))


def _played_out(record: Record, answer: Json, narrator: Narrator) -> str:
    name, runs = answer["strategies"][record.roster.players[0]], answer["budget"]["runs"]
    title, chance = strategy_title(name, narrator), _first(record, answer)
    said = narrator.say(
        "edge.played-out",
        title=title,
        runs=f"{runs:,}",
        chance=percent(chance),
        margin=f"{100 * answer['margin']:.1f}",
    )
    if 0.1 < chance < 0.9 and answer["margin"] < sqrt(chance * (1 - chance) / runs) / 2:
        said += " " + narrator.say("edge.without-luck")
    how = narrator.term(narrator.book.strategies[name])
    said += " " + narrator.say("edge.how", title=title, how=how)
    if answer["cut_off"]:
        said += " " + narrator.say("solving.cut-off", count=f"{answer['cut_off']:,}")
    return said


def _smaller(record: Record, answer: Json, narrator: Narrator) -> str:
    book, ((name, size),) = narrator.book, record.options.items()
    said = narrator.say(
        "edge.solved",
        option=narrator.term(book.options[name]),
        size=size.value,
        chance=percent(_first(record, answer)),
    )
    for point, value in record.rulings.items():
        reading = narrator.term(book.rulings[point].values[value])
        said += " " + narrator.say("edge.other-reading", reading=reading)
    return said


def _assumed(narrator: Narrator) -> Iterator[tuple[str, str]]:
    """Every assumed clause that ordinary play can meet, so it errs on the side of doubt."""
    game, book = narrator.game, narrator.book
    verbs = game.verb_named.values()
    irregular = {v.clause for v in verbs if not v.regular} - {v.clause for v in verbs if v.regular}
    for key, clause in book.clauses.items():
        is_ordinary = not (clause.common or clause.arose or key in irregular)
        if clause.provenance == "assumed" and clause.affects_play and is_ordinary:
            readings = [
                narrator.term(text)
                for point in game.ruling_named.values()
                if point.clause == key
                for text in (
                    book.rulings[point.name].question,
                    book.rulings[point.name].values[point.values[0]],
                )
            ]
            yield key, " ".join(readings) or narrator.term(clause.text)
