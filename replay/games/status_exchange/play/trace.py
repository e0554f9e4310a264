"""How a proof follows the condemned card."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from replay.core import DEALER, Move, Setup, Trace
from replay.games.status_exchange.rules.state import CITIZEN, CONDEMNED, FAKE, NOBLE, StatusExchange
from replay.kit import without

__all__ = ["traces"]

TRADES = ("exchange", "swap")
STATUSES = (CITIZEN, NOBLE, CONDEMNED, FAKE)


class Whereabouts(NamedTuple):
    holder: str | None
    answerable: str | None
    damaged: bool
    # How many cards each player holds, counting one that is yet to be drawn.
    sizes: tuple[int, ...]
    met: frozenset[frozenset[str]]
    fouls: frozenset[str]
    barred: frozenset[str]
    dealt: bool
    over: bool


class CondemnedCard(Trace[StatusExchange, Whereabouts]):
    """Where the condemned card is, and all else that decides the candidate.

    Hand sizes, and whether the `watched` pairs have met, show that a recorded trade of it for an
    unknown card can still be made.
    """

    def __init__(self, setup: Setup, watched: frozenset[frozenset[str]]) -> None:
        super().__init__(setup)
        self.watched = watched

    def read(self, state: StatusExchange) -> Whereabouts:
        hands = state.hands.items()
        held = [(p, card.damaged) for p, hand in hands for card in hand if card.status == CONDEMNED]
        holder, damaged = held[0] if held else (None, False)
        return Whereabouts(
            holder,
            state.answerable,
            damaged,
            tuple(len(state.hands[p]) + (p in state.waiting) for p in self.players),
            self.watched.intersection(map(frozenset, state.met)),
            frozenset(state.fouls),
            frozenset(state.placed_last),
            not state.waiting,
            state.over,
        )

    def facts(self, value: Whereabouts) -> dict[str, Any]:
        facts: dict[str, Any] = {"over": value.over, "condemned": value.answerable}
        facts["fouls"] = tuple(sorted(value.fouls))
        if not value.over:
            return facts
        losers = set(value.barred or value.fouls)
        joins = self.setup.ruling("foul") == "joins" and not value.barred
        if value.answerable and (joins or not losers):
            losers.add(value.answerable)
        facts["losers"] = tuple(sorted(losers))
        is_literal = self.setup.ruling("condemned-winner") == "both"
        barred = value.barred | value.fouls if is_literal else losers
        return facts | {f"won.{player}": False for player in barred}

    def moves(self, value: Whereabouts) -> Iterator[Move]:
        if not value.dealt:
            for args in product(self.players, (CITIZEN, NOBLE, CONDEMNED)):
                yield Move(DEALER, "deal", args)
            return
        yield Move(DEALER, "end")
        if holder := value.holder:
            others = without(self.players, holder)
            for verb, other, card in product(TRADES, others, without(STATUSES, CONDEMNED)):
                yield Move(holder, verb, (other, CONDEMNED, card))
                yield Move(other, verb, (holder, card, CONDEMNED))
        for (one, other), cards in product(self.watched - value.met, product(STATUSES, repeat=2)):
            yield Move(one, "exchange", (other, *cards))
            yield Move(other, "exchange", (one, *cards))

    def consults(self, value: Whereabouts, move: Move) -> tuple[str, ...]:
        """An irregular act's ruling point is named after its clause. The ruling on fakes also
        decides exchanges, but only after `forge` has consulted it."""
        clause = self.setup.game.verb_named[move.verb].clause
        return (clause,) if clause in self.setup.game.ruling_named else ()

    def allows(self, value: Whereabouts, move: Move) -> bool:
        actor, verb, args = move
        if verb in ("restrain", "place-last"):
            return args[0] not in (None, actor)
        if verb == "end":
            return value.dealt
        if not value.dealt or actor != value.holder or args[:1] in ((None,), (actor,)):
            return False
        if verb in TRADES:
            is_free = verb == "swap" or frozenset((actor, args[0])) in self.watched - value.met
            has_a_card = value.sizes[self.players.index(args[0])] > 0
            return is_free and has_a_card and args[1:] == (CONDEMNED, None)
        return verb != "steal" and args[-1:] == (CONDEMNED,)

    def after(self, value: Whereabouts, move: Move) -> list[Whereabouts]:
        actor, verb, args = move
        if verb in ("forfeit", "place-last"):
            return [value._replace(barred=value.barred | {args[0] if args else actor})]
        if verb == "restrain":
            return [self._judged(value, actor, "force")]
        if (verb == "deal") == value.dealt:
            return []
        if verb == "deal":
            return self._deal(value, *args)
        if verb == "end":
            barred = value.barred and value.barred | value.fouls
            return [value._replace(over=True, barred=barred)]
        if verb == "forge":
            return [self._judged(self._resized(value, actor, 1), actor, "forgery")]
        if verb in TRADES:
            return self._trade(value, verb, actor, *args)
        owner = args[0] if verb == "steal" else actor
        return self._act(value, move) if self._may_hold(value, owner, args[-1]) else []

    def _deal(self, value: Whereabouts, player: str, status: str) -> list[Whereabouts]:
        if status == CONDEMNED:
            if value.holder:
                return []
            value = value._replace(holder=player, answerable=player)
        return [value, value._replace(dealt=True)] if value.holder else [value]

    def _trade(
        self, value: Whereabouts, verb: str, player: str, partner: str, gives: str, gets: str
    ) -> list[Whereabouts]:
        if not (self._may_hold(value, player, gives) and self._may_hold(value, partner, gets)):
            return []
        if verb == "exchange":
            pair = frozenset((player, partner))
            if pair in value.met:
                return []
            if FAKE in (gives, gets) and self.setup.ruling("forgery") == "void":
                return [value]
            value = value._replace(met=value.met | (self.watched & {pair}))
        return [self._passed(self._passed(value, gives, partner), gets, player)]

    def _act(self, value: Whereabouts, move: Move) -> list[Whereabouts]:
        """What someone does to one card, outside the announced rules."""
        actor, status = move.actor, move.args[-1]
        point = self.setup.game.verb_named[move.verb].clause
        ruling, is_condemned = self.setup.ruling(point), status == CONDEMNED
        if ruling == "void":
            return [value]
        value = self._judged(value, actor, point)
        if point == "damage":
            sticks = is_condemned and ruling == "last-holder"
            return [value._replace(damaged=True, answerable=actor) if sticks else value]
        if point in ("discard", "destroy"):
            if is_condemned:
                answerable = actor if ruling == "last-holder" else None
                value = value._replace(holder=None, answerable=answerable, damaged=False)
            return [self._resized(value, actor, -1)]
        giver, taker = (move.args[0], actor) if point == "theft" else (actor, move.args[0])
        passed = self._passed(value, status, taker)
        moved = self._resized(self._resized(passed, giver, -1), taker, 1)
        if ruling == "planter":
            return [moved._replace(answerable=value.answerable)]
        if ruling == "theft":
            return [moved._replace(fouls=moved.fouls | {taker})]
        if ruling != "swap":
            return [moved]
        # The card held longest comes back, if the taker knows of any. It may be the condemned.
        returned = [self._passed(value, CONDEMNED, giver)] if taker == value.holder else []
        return [moved, passed, *returned]

    def _may_hold(self, value: Whereabouts, player: str, status: str) -> bool:
        if status == CONDEMNED:
            return player == value.holder
        return value.sizes[self.players.index(player)] > (player == value.holder)

    def _passed(self, value: Whereabouts, status: str, taker: str) -> Whereabouts:
        if status != CONDEMNED:
            return value
        return value._replace(holder=taker, answerable=value.answerable if value.damaged else taker)

    def _resized(self, value: Whereabouts, player: str, by: int) -> Whereabouts:
        sizes = zip(self.players, value.sizes, strict=True)
        return value._replace(sizes=tuple(size + by * (p == player) for p, size in sizes))

    def _judged(self, value: Whereabouts, player: str, point: str) -> Whereabouts:
        is_foul = self.setup.ruling(point) == "foul"
        return value._replace(fouls=value.fouls | {player}) if is_foul else value


def traces(setup: Setup, named: Sequence[Move]) -> list[CondemnedCard]:
    watched = frozenset(
        frozenset((actor, args[0]))
        for actor, verb, args in named
        if verb == "exchange" and args[0] not in (None, actor) and args[1:] == (CONDEMNED, None)
    )
    return [CondemnedCard(setup, watched)]
