"""How a proof follows the standings."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from replay.core import DEALER, Move, Setup, Trace
from replay.games.big_deal.rules import BigDeal, Party

__all__ = ["traces"]


class Places(NamedTuple):
    """The contestants of the top and bottom pairs, and those of them whom a tie-break picks."""

    top: Party
    higher: Party
    bottom: Party
    lower: Party


class Table(NamedTuple):
    # Each contestant with their guest.
    pairs: frozenset[tuple[str, str]]
    barred: frozenset[str]
    over: bool
    # Only of a match that has ended with nobody placed last.
    places: Places | None = None


def groups(people: Party) -> Iterator[Party]:
    for size in range(len(people)):
        yield from combinations(people, size + 1)


class Standings(Trace[BigDeal, Table]):
    """How the pairs stand at the end. A recorded result says enough of it to apply a tie-break."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.guests = setup.roster.teams.get("guests", ())
        self.contestants = tuple(p for p in self.players if p not in self.guests)

    def read(self, state: BigDeal) -> Table:
        pairs = frozenset(pair for pair in state.partners.items() if pair[1] in self.guests)
        table = Table(pairs, frozenset(state.placed_last), state.over)
        if table.barred or not table.over:
            return table
        top = state.best(self.contestants, by=state.team_score)
        bottom = state.worst(self.contestants, by=state.team_score)
        higher = state.best(top) if len(top) == 2 else top
        lower = () if top == bottom else state.worst(bottom)
        return table._replace(places=Places(top, higher, bottom, lower))

    def facts(self, value: Table) -> dict[str, Any]:
        if not value.over:
            return {"over": False}
        if value.places is None:
            out = (p for pair in value.pairs if pair[0] in value.barred for p in pair)
            lost = {"over": True, "losers": tuple(sorted(value.barred))}
            return lost | {f"won.{player}": False for player in out}
        top, higher, bottom, lower = value.places
        first = top if self.setup.ruling("joint-win") == "both" else higher
        last = lower if lower and self.setup.ruling("last-tie") == "lower-contestant" else bottom
        winners = (person for pair in value.pairs if pair[0] in first for person in pair)
        losers = set(last).difference(first)
        return {"over": True, "winners": tuple(sorted(winners)), "losers": tuple(sorted(losers))}

    def moves(self, value: Table) -> Iterator[Move]:
        if len(value.pairs) < len(self.guests):
            yield from (Move(DEALER, "pair", two) for two in product(self.contestants, self.guests))
            return
        for master in self.players:
            yield from (Move(master, "cancel"), Move(master, "deal", (None, None)))

    def consults(self, value: Table, move: Move) -> tuple[str, ...]:
        return ("master-share",) if move.verb == "deal" else ()

    def after(self, value: Table, move: Move) -> Iterator[Table]:
        actor, verb, args = move
        if verb == "pair":
            is_free = all(set(args).isdisjoint(pair) for pair in value.pairs)
            if is_free and args[0] in self.contestants and args[1] in self.guests:
                yield value._replace(pairs=value.pairs | {args})
        elif verb in ("forfeit", "place-last"):
            barred = value.barred | {args[0] if args else actor}
            yield value._replace(barred=barred, over=verb == "forfeit")
        elif len(value.pairs) == len(self.guests):
            yield value
            if verb in ("deal", "cancel"):
                endings = [None] if value.barred else self._every_ending()
                yield from (value._replace(over=True, places=places) for places in endings)

    def _every_ending(self) -> Iterator[Places]:
        for top in groups(self.contestants):
            rest = tuple(player for player in self.contestants if player not in top)
            for higher in groups(top) if len(top) == 2 else (top,):
                if not rest:
                    yield Places(top, higher, top, ())
                for bottom in groups(rest):
                    yield from (Places(top, higher, bottom, lower) for lower in groups(bottom))


def traces(setup: Setup, named: Sequence[Move]) -> list[Standings]:
    return [Standings(setup)]
