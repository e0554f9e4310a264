"""One way in which a partial record could have gone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations, product
from math import factorial, prod
from random import Random
from typing import Any

from replay.core import Move, Setup, State, Value
from replay.record import Gap, Line, MoveLine, Part, Record
from replay.record.model import IMPLIED, is_free


@dataclass(frozen=True, slots=True)
class Completion:
    """`moves[i]` are the moves that stand for line `i` of the record: any number for a gap,
    one for a move, none for a check. It stops short where a broken record stops being legal."""

    setup: Setup
    moves: tuple[tuple[Move, ...], ...]

    def all_moves(self) -> list[Move]:
        return [move for moves in self.moves for move in moves]

    def final_state(self) -> State:
        state = self.setup.start()
        for move in self.all_moves():
            state.apply(move)
        return state

    def reseated(self, one: str, other: str) -> "Completion":
        """Two players trade seats, and each makes the other's moves. It may no longer be legal."""
        trade = {one: other, other: one}
        players = tuple(trade.get(player, player) for player in self.setup.roster.players)
        moves = tuple(
            tuple([move._replace(actor=trade.get(move.actor, move.actor)) for move in line])
            for line in self.moves
        )
        roster = replace(self.setup.roster, players=players)
        return Completion(replace(self.setup, roster=roster), moves)

    def as_record(self, record: Record) -> Record:
        """The record with nothing left unknown, and a `*` on all that was filled in."""
        options = {
            name: _settled(part, self.setup.options[name], True)
            for name, part in record.options.items()
        }
        return replace(
            record,
            roster=self.setup.roster,
            order="known" if record.order == "known" else "filled",
            options=options,
            lines=tuple(self.lines(record)),
            origin="completed" if record.has_unknowns else record.origin,
        )

    def lines(self, record: Record) -> Iterator[Line]:
        """A filled move keeps the line number of its gap."""
        after_unknown = record.has_open_setup
        for line, moves in zip(record.lines, self.moves, strict=False):
            after_unknown |= is_free(line)
            if isinstance(line, Gap):
                for move in moves:
                    yield replace(MoveLine.of(move, filled=True), number=line.number)
            elif isinstance(line, MoveLine):
                (move,) = moves
                pairs = zip(line.args, move.args, strict=True)
                args = tuple(_settled(part, value, after_unknown) for part, value in pairs)
                yield replace(line, actor=_settled(line.actor, move.actor, True), args=args)
            else:
                yield line

    def as_json(self) -> dict[str, Any]:
        return {
            "players": list(self.setup.roster.players),
            "options": dict(self.setup.options),
            "moves": self.moves,
        }

    @classmethod
    def from_json(cls, record: Record, data: dict[str, Any]) -> "Completion":
        options = {name: _hashable(value) for name, value in data["options"].items()}
        moves = tuple(
            tuple([Move(actor, verb, _hashable(args)) for actor, verb, args in line])
            for line in data["moves"]
        )
        return cls(make_setup(record, tuple(data["players"]), options), moves)


def _hashable(value: Any) -> Any:
    if not isinstance(value, list | tuple):
        return value
    return tuple([_hashable(item) if isinstance(item, list) else item for item in value])


def _settled(part: Part, value: Value, after_unknown: bool) -> Part:
    """An implied value is no better known than the position that implies it."""
    return Part((value,), part.filled or part.is_open or (part == IMPLIED and after_unknown))


def make_setup(record: Record, players: tuple[str, ...], options: dict[str, Value]) -> Setup:
    return Setup(record.game, replace(record.roster, players=players), options, record.rulings)


def option_choices(record: Record) -> dict[str, Any]:
    """The values that each of the record's options may have."""
    kinds = {name: record.game.option_named[name.partition(".")[0]].kind for name in record.options}
    return {
        name: part.choices or kinds[name].values(record.roster)
        for name, part in record.options.items()
    }


def count_setups(record: Record) -> int:
    orders = factorial(len(record.roster.players)) if record.order == "unknown" else 1
    return orders * prod(map(len, option_choices(record).values()))


def every_setup(record: Record) -> Iterator[Setup]:
    """Look at `count_setups` first."""
    players, choices = record.roster.players, option_choices(record)
    for order in permutations(players) if record.order == "unknown" else (players,):
        for values in product(*choices.values()):
            yield make_setup(record, order, dict(zip(choices, values, strict=True)))


def random_setup(record: Record, rng: Random) -> Setup:
    players = list(record.roster.players)
    if record.order == "unknown":
        rng.shuffle(players)
    options = {name: rng.choice(values) for name, values in option_choices(record).items()}
    return make_setup(record, tuple(players), options)
