"""What colours usually fetch, a strategy that pays it, and how a proof follows the standings."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import Any, NamedTuple

from replay.core import DEALER, Guide, Move, Seat, Setup, Trace
from replay.games.big_deal.rules import TALKS, BigDeal, Hands, Party, members, parties, supplied


def going_rate(hands: Hands, colour: str, base: int) -> int:
    """A colour that few hold fetches more. This is a habit of play, and no rule."""
    holders = sum(colour in held for _, held in hands)
    return base * max(2, 7 - holders) // 5


def offer(master: str, party: Party, prices: list[int], pot: int, keeps: bool) -> Move:
    """A deal near these prices. What is left goes to the master, or else round the party."""
    seat = 0
    while sum(prices) > pot:
        prices[prices.index(max(prices))] -= 1
    while not keeps and sum(prices) < pot:
        prices[party.index(master) if master in party else seat % len(party)] += 1
        seat += 1
    return Move(master, "deal", (party, tuple(prices)))


def _going_rates(state: BigDeal, party: Party) -> list[int]:
    hands = state.hands()
    return [going_rate(hands, c, state.base()) for c in supplied(hands, party, state.required)]


def hint(state: BigDeal, actor: str, rng: Random) -> Move:
    if state.stage != TALKS:
        return state.random_move(actor, rng)
    groups = parties(state.hands(), state.required)
    if not groups or rng.random() < 0.04:
        return Move(actor, "cancel")
    party = members(state.hands(), rng.choice(groups))
    prices = [rate + rng.randint(-1, 1) for rate in _going_rates(state, party)]
    return offer(actor, party, prices, state.pot, state.master_may_keep(party))


def sensible_moves(state: BigDeal, actor: str) -> Iterator[Move]:
    """Call it off, or pay any one party the going rates."""
    yield Move(actor, "cancel")
    for party in state.parties():
        prices = _going_rates(state, party)
        yield offer(actor, party, prices, state.pot, state.master_may_keep(party))


GUIDE = Guide(
    hint=hint,
    standing=lambda state, player: state.team_score(player) / 5,
    sensible_moves=sensible_moves,
    history=("asks", "leaders", "masters", "shares"),
)


def broker(seat: Seat, rng: Random) -> Move:
    """Pay the going rates to the party that leaves most for one's own pair."""
    view, master = seat.view, seat.player
    held = {one["player"]: one["colours"] for side in view["sides"] for one in side["people"]}
    hands = tuple((player, tuple(held[player])) for player in seat.setup.roster.players)
    known = (side for side in view["sides"] if side["score"] is not None)
    allies = {master, *(one["player"] for side in known for one in side["people"])}
    rates = {colour: going_rate(hands, colour, view["base"]) for colour in view["required"]}
    may_keep = seat.setup.ruling("master-share") == "always"
    required = tuple(view["required"])
    groups = parties(hands, required)
    best, most = Move(master, "cancel"), view["base"]
    for group in rng.sample(groups, min(len(groups), 12)):
        party = members(hands, group)
        colours = supplied(hands, party, required)
        keeps = may_keep and master not in party
        move = offer(master, party, [rates[colour] for colour in colours], view["pot"], keeps)
        gain = view["pot"] - sum(n for p, n in zip(*move.args, strict=True) if p not in allies)
        if gain >= most:
            best, most = move, gain
    return best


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
