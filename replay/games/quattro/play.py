"""A sensible way to play either part, and hints that lead to the cards of a record."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import tanh
from random import Random
from typing import Any

from replay.core import DEALER, Condition, Guide, Move, Seat, Setup
from replay.games.quattro.rules.cards import DECK, HAND, ZERO, all_differ, number, total
from replay.games.quattro.rules.state import Quattro
from replay.games.quattro.view import Position, glance, offer_to, position_of

GOOD_CARD = 7
DEALT_SHARE = 0.9
# In season 4: the total of three fitting cards for which a hand is kept.
GOOD_THREE = 12


def hint(state: Quattro, actor: str, rng: Random) -> Move:
    if actor != DEALER:
        return best_fit_strategy(Seat(state, actor), rng)
    if state.dummies:
        return state.random_move(actor, rng)
    return Move(actor, "deal", (state.due()[0], rng.choice(state.stock)))


def aim(state: Quattro, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    if state.dummies:
        return hint(state, actor, rng)
    return Aim(state, wanted, rng).move(actor) or hint(state, actor, rng)


def standing(state: Quattro, player: str) -> float:
    return state.score(player) * state.is_distinct(player)


def evaluation(state: Quattro, player: str) -> float:
    """A quattro matters first, and the totals only if both make one. Two misses are replayed."""
    rival = state.rival(player)
    ours, theirs = _quattro_chance(state, player), _quattro_chance(state, rival)
    spread = 1 + 3 * (HAND - len(state.opened[player]))
    edge = tanh((state.score(player) - state.score(rival)) / spread)
    return (1 + ours - theirs + ours * theirs * edge) / 2


def _quattro_chance(state: Quattro, player: str) -> float:
    """Taken as even for as long as a trade can make it or must risk it."""
    opened = state.opened[player]
    if not state.is_distinct(player):
        return 0
    has_it = len(opened + best_fit(opened, state.hands[player], state.zero_fits)) == HAND
    is_open = state.trades_owed(player) if has_it else state.trades_left(player)
    return 0.5 if is_open else float(has_it)


GUIDE = Guide(
    evaluation=evaluation,
    hint=hint,
    aim=aim,
    aims_ahead=True,
    standing=standing,
    history=("history", "replays", "trades"),
)


def best_fit_strategy(seat: Seat, rng: Random) -> Move:
    phase, has_dummies = seat.see(glance)
    if has_dummies:
        return with_dummies(seat, rng)
    if phase == "returning":
        return hand_back(seat.setup, seat.player, *seat.see(offer_to))
    return duel(seat.setup, seat.player, phase, seat.see(position_of), rng)


def strong(seat: Seat, rng: Random) -> Move:
    if seat.see(glance)[1]:
        return with_dummies(seat, rng, watches=True)
    return best_fit_strategy(seat, rng)


def with_dummies(seat: Seat, rng: Random, *, watches: bool = False) -> Move:
    """The last swap always brings one of the four cards, so it waits until three are open.

    A card that the rival gave a dummy stays there. A player who `watches` saves that dummy for
    last, and collects three cards that go with it."""
    view, player = seat.view, seat.player
    own = next(duellist for duellist in view["duellists"] if duellist["name"] == player)
    hand, opened = (tuple(card["name"] for card in own[key]) for key in ("hand", "opened"))
    given = {
        dummy["number"]: tuple(swap["gave"]["name"] for swap in dummy["swaps"] if watches)
        for dummy in view["dummies"]
        if all(swap["player"] != player for swap in dummy["swaps"])
    }
    plans = [
        (best_fit(opened + card, hand, True), card, dummy)
        for dummy, card in given.items()
        if card and all_differ(opened + card)
    ]
    blind = best_fit(opened, hand, True)[: HAND - 1 - len(opened) if given else HAND]
    keepers, _, saved = max(plans, key=lambda p: _fit(p[0] + p[1]), default=(blind, (), None))
    if len(keepers) < len(blind) - (len(given) > 2):
        keepers, saved = blind, None
    if view["phase"] == "keeping":
        return Move(player, "keep" if total(blind) >= GOOD_THREE else "mulligan")
    if view["phase"] == "playing":
        return Move(player, "open", (keepers[0] if keepers else max(hand, key=number),))
    if len(hand) > 1 and keepers and len(given) <= (1 if watches else len(hand) - 1):
        return Move(player, "pass")
    # A dummy that the rival has yet to visit may still be given something useful.
    others = [dummy for dummy in given if dummy != saved] or list(given)
    dummy = rng.choice([dummy for dummy in others if given[dummy]] or others)
    spare = [card for card in hand if card not in keepers] or hand
    return Move(player, "swap", (dummy, min(spare, key=number)))


def hand_back(
    setup: Setup, onlooker: str, hand: Sequence[str], asker: str, opened: tuple[str, ...]
) -> Move:
    teams = setup.roster.teams.values()
    hostile = any(onlooker in team and asker not in team for team in teams)
    zero_legal = _zero_legal(setup)
    ranked = sorted(hand, key=lambda card: _worth(card, opened, zero_legal))
    return Move(onlooker, "return", (ranked[0] if hostile else ranked[-1],))


def duel(setup: Setup, player: str, phase: str, position: Position, rng: Random) -> Move:
    hand, opened, zero_legal = position.hand, position.opened, _zero_legal(setup)
    keepers = best_fit(opened, hand, zero_legal)
    spare = [card for card in hand if card not in keepers]
    worst = min(spare or hand, key=lambda card: _worth(card, opened, zero_legal))
    if phase == "keeping":
        promising = len(keepers) >= 3 and number(keepers[0]) >= GOOD_CARD
        return Move(player, "keep" if promising else "mulligan")
    if phase == "zero":
        return Move(player, "take-zero", (worst,)) if spare else Move(player, "keep")
    if opened and position.looks:
        return Move(player, "look", (rng.choice(position.partners or setup.roster.helpers),))
    if _should_trade(position, keepers, rng):
        return Move(player, "trade", (_partner(position, worst, zero_legal, rng), worst))
    if len(opened) == HAND - 1 and spare and position.zero_trades and zero_legal:
        return Move(player, "find-zero")
    highest = max(hand, key=lambda card: _worth(card, opened, zero_legal))
    return Move(player, "open", (keepers[0] if keepers else highest,))


@lru_cache(maxsize=20_000)
def best_fit(opened: tuple[str, ...], hand: tuple[str, ...], zero_legal: bool) -> tuple[str, ...]:
    """The cards of a hand that come nearest to a high quattro with the open ones, highest first."""
    usable = [card for card in hand if _worth(card, opened, zero_legal) >= 0]
    if len(usable) < 2:
        return tuple(usable[: HAND - len(opened)])
    usable.sort(key=number, reverse=True)
    sizes = range(min(len(usable), HAND - len(opened)) + 1)
    fitting = (c for size in sizes for c in combinations(usable, size) if all_differ(opened + c))
    return max(fitting, key=_fit, default=())


def _fit(cards: Sequence[str]) -> int:
    return total(cards) + 5 * len(cards)


def _should_trade(position: Position, keepers: tuple[str, ...], rng: Random) -> bool:
    """Spreads the trades out: an onlooker can help more once more cards are open."""
    if not position.opened or not position.trades_left:
        return False
    cards_left = HAND - len(position.opened)
    if cards_left == 1:
        return bool(position.trades_owed) or not keepers
    if not keepers:
        return True
    if position.trades_left < cards_left:
        return False
    return number(keepers[0]) < GOOD_CARD or (position.trades_owed > 0 and rng.random() < 0.8)


def _partner(position: Position, worst: str, zero_legal: bool, rng: Random) -> str:
    """An onlooker seen to hold a fitting card is saved for the last card."""
    if position.seen and position.seen[0] in position.partners:
        onlooker, *hand = position.seen
        kept = tuple(card for card in position.hand if card != worst)
        fits = any(_worth(card, position.opened + kept, zero_legal) >= 0 for card in hand)
        if fits and (not kept or position.trades_left == 1):
            return onlooker
        return rng.choice([name for name in position.partners if name != onlooker] or [onlooker])
    return rng.choice(position.partners)


@lru_cache(maxsize=20_000)
def _worth(card: str, opened: tuple[str, ...], zero_legal: bool) -> int:
    if card == ZERO and not zero_legal:
        return -100
    return number(card) - 20 * (not all_differ((*opened, card)))


def _zero_legal(setup: Setup) -> bool:
    return bool(setup.option("variant") == "final")


class Aim:
    """Leads to the cards which a record says were opened. Chance alone seldom would."""

    def __init__(self, table: Quattro, wanted: Sequence[Condition], rng: Random) -> None:
        self.table, self.rng = table, rng
        self.values: dict[tuple[Any, ...], Any] = {
            (c.ref.fact.name, *c.ref.keys): c.values for c in wanted if c.op in ("=", ">=")
        }

    def move(self, actor: str) -> Move | None:
        """None where the record gives nothing to aim at."""
        table = self.table
        if actor == DEALER:
            return self._deal()
        if table.phase == "returning":
            return self._hand_back(actor)
        if table.phase == "keeping" and self._useful(actor) & set(table.hands[actor]):
            return Move(actor, "keep")
        return self._play(actor) if table.phase == "playing" and table.opened[actor] else None

    def _options(self, player: str, ahead: int) -> list[str]:
        """What the player's next card to open may be, or one so many after it."""
        table, values = self.table, self.values
        opened = table.opened[player]
        cards = values.get(("card", player, table.round + 1 + ahead))
        if not cards and ("opened", player) in values:
            cards = values["opened", player][0]
        totals = values.get(("total", player, table.replays + 1), ())
        if not cards and len(opened) == HAND - 1:
            cards = [card for card in DECK if number(card) + table.score(player) in totals]
        return [card for card in cards or () if card and all_differ((*opened, card))]

    def _useful(self, player: str) -> set[str]:
        left = HAND - len(self.table.opened[player])
        return {card for ahead in range(left) for card in self._options(player, ahead)}

    def _deal(self) -> Move | None:
        table, player = self.table, self.table.due()[0]
        if player not in table.players or self.rng.random() > DEALT_SHARE:
            return None
        held: tuple[str, ...] = ()
        for ahead in range(HAND - 1):
            options = self.values.get(("card", player, table.round + 1 + ahead), ())
            fitting = [card for card in options if card and all_differ((*held, card))]
            if own := [card for card in fitting if card in table.hands[player]]:
                held += (own[0],)
            elif left := [card for card in fitting if card in table.stock]:
                return Move(DEALER, "deal", (player, self.rng.choice(left)))
        return None

    def _hand_back(self, onlooker: str) -> Move | None:
        table, hand = self.table, self.table.hands[onlooker]
        assert table.under_way
        asker = table.under_way.player
        ours, theirs = self._useful(asker), self._useful(table.rival(asker))
        handed = self.values.get(("handed", onlooker), ((),))[0]
        cards = [card for card in hand if card in ours] or [c for c in hand if c in handed]
        if not cards and theirs & set(hand):
            cards = [card for card in hand if card not in theirs]
        return Move(onlooker, "return", (self.rng.choice(cards),)) if cards else None

    def _play(self, player: str) -> Move | None:
        table, rng, hand = self.table, self.rng, self.table.hands[player]
        options, owed = self._options(player, 0), table.trades_owed(player)
        held = [card for card in hand if card in options]
        if held and not owed and len(hand) > 2 and table.trades_left(player) > 1:
            # Fetch the card after this one now: the record may allow no trade later.
            later = [card for card in self._options(player, 1) if all_differ((held[0], card))]
            if later and not set(later) & set(hand):
                options, held = later, []
        if held and (len(hand) > 1 or not owed):
            return Move(player, "open", (rng.choice(held),))
        if options == [ZERO] and table.zero_trades[player]:
            return Move(player, "find-zero")
        if not options or not table.trades_left(player):
            return None
        partners, useful = table.partners_left(player), self._useful(player)
        holders = [name for name in partners if set(table.hands[name]) & set(options)]
        others = [name for name in partners if name not in holders]
        # Trades that must be made anyway come first, so that the last one brings the card.
        stall = owed > 1 if len(hand) == 1 else owed > HAND and rng.random() < 0.7
        partner = rng.choice((others if stall else holders) or partners)
        spare = [card for card in hand if card not in useful] or hand
        return Move(player, "trade", (partner, min(spare, key=number)))
