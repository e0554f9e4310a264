"""The deal, the trades, the openings and the result."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.core import DEALER, History, Refusal, Setup
from replay.core.rulebook import fault
from replay.games.quattro.rules.cards import (
    DECK,
    DUMMIES,
    HAND,
    ONLOOKERS_HAND,
    SMALL_DECK,
    ZERO,
    all_differ,
    number,
    total,
)
from replay.kit import Ballot, Choice, Duel, without

FINAL_MULLIGANS, FINAL_TRADES = 2, 3


class Trade(NamedTuple):
    """A card is "" until it is chosen. `round` is how many pairs of cards were open."""

    player: str
    partner: str
    round: int
    gave: str = ""
    got: str = ""
    forced: bool = False


class Swap(NamedTuple):
    """A trade with a dummy."""

    player: str
    dummy: int
    round: int
    gave: str
    got: str


class Quattro(Duel):
    """`phase` is dealing, keeping (or taking a mulligan), playing, returning or zero.

    Season 4 has `dummies` in place of onlookers, and two more phases: filling their hands, and
    swapping. `chances` counts the turns to swap, and `content` have passed since the last swap."""

    __slots__ = (
        "chances", "chosen", "content", "dummies", "extra_mulligans", "extra_trades", "final",
        "hands", "history", "mulligans", "opened", "partners", "phase", "replays", "seen",
        "set_aside", "stock", "swaps", "trades", "undecided", "under_way", "zero_fits",
        "zero_trades",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.final: bool = setup.option("variant") == "final"
        self.zero_trades: dict[str, int] = {p: setup.option("zero-trade", p) for p in self.players}
        # The items held when this deal began.
        self.extra_mulligans = {p: int(setup.option("extra-mulligan", p)) for p in self.players}
        self.extra_trades = {p: int(setup.option("extra-trade", p)) for p in self.players}
        self.history: dict[str, History[str]] = dict.fromkeys(self.players, History())
        self.trades: History[Trade] = History()
        self.replays = 0
        self.zero_fits: bool = setup.option("variant") != "death-match"
        self._gather_cards()
        if self.dummies and setup.roster.helpers:
            raise fault("quattro", "no-onlookers")
        if not (self.dummies or setup.roster.helpers):
            raise fault("quattro", "needs-onlookers")
        items = (self.extra_mulligans, self.extra_trades, self.zero_trades)
        if self.dummies and any(count for held in items for count in held.values()):
            raise fault("quattro", "no-items")

    def _gather_cards(self) -> None:
        self.phase = "dealing"
        has_dummies = self.setup.option("variant") == "season-4"
        self.stock = SMALL_DECK if has_dummies else DECK
        self.dummies: dict[int, tuple[str, ...]] = dict.fromkeys(DUMMIES * has_dummies, ())
        self.swaps: tuple[Swap, ...] = ()
        self.chances = 0
        self.content: tuple[str, ...] = ()
        self.set_aside: tuple[str, ...] = ()
        self.hands: dict[str, tuple[str, ...]] = dict.fromkeys(self.setup.roster.people, ())
        self.opened: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.partners: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.chosen: Ballot[str] = Ballot(self.players)
        # By player: the onlooker looked at, then the cards seen.
        self.seen: dict[str, tuple[str, ...]] = {}
        self.under_way: Trade | None = None
        self.mulligans: dict[str, int] = {
            player: FINAL_MULLIGANS * (self.final or has_dummies) + self.extra_mulligans[player]
            for player in self.players
        }
        self.undecided = tuple(player for player in self.players if self.mulligans[player])

    def movers(self) -> tuple[str, ...]:
        if self.under_way:
            return (self.under_way.player if self.phase == "zero" else self.under_way.partner,)
        if self.phase == "playing":
            return self.chosen.waiting
        if self.phase == "swapping":
            return (self.lead,)
        return self.undecided if self.phase == "keeping" else (DEALER,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.phase == "filling":
            yield Choice("fill", self.dummies_short(), self.stock, in_order=True)
            return
        if actor == DEALER:
            yield Choice("deal", self.due(), self.stock)
            return
        # Season 4 has two zeros.
        hand = tuple(dict.fromkeys(self.hands[actor]))
        if self.phase == "keeping":
            yield from (Choice("keep"), Choice("mulligan"))
        elif self.phase == "returning":
            yield Choice("return", hand)
        elif self.phase == "zero":
            yield from (Choice("keep"), Choice("take-zero", hand))
        elif self.phase == "swapping":
            if not self.owed_before_opening(actor):
                yield Choice("pass")
            yield Choice("swap", self.dummies_left(actor), hand)
        else:
            if not self.owed_before_opening(actor):
                yield Choice("open", hand)
            if self.looks(actor):
                yield Choice("look", self.setup.roster.helpers)
            if self.opened[actor] and self.zero_trades[actor]:
                yield Choice("find-zero")
            if self.opened[actor] and self.trades_left(actor) and not self.dummies:
                yield Choice("trade", self.partners_left(actor), hand)

    def _expect(self, person: str, phase: str, clause: str) -> None:
        if self.phase != phase:
            raise Refusal("wrong-moment", clause, player=person)

    def _expect_card(self, person: str, card: str, clause: str) -> None:
        if card not in self.hands[person]:
            raise Refusal("not-held", clause, player=person, card=card)

    # The deal

    def due(self) -> list[str]:
        """Those short of cards. Onlookers wait for as long as a mulligan may still be taken."""
        due = [player for player in self.players if len(self.hands[player]) < HAND]
        if self.undecided or (due and self.final) or (due and self.set_aside):
            return due
        return due + [h for h in self.setup.roster.helpers if len(self.hands[h]) < ONLOOKERS_HAND]

    def deal(self, dealer: str, person: str, card: str) -> None:
        if person not in self.due():
            raise Refusal("not-due-a-card", "deal", player=person)
        if card not in self.stock:
            raise Refusal("card-gone", "small-deck" if self.dummies else "deck", card=card)
        self.stock = without(self.stock, card)
        self.hands[person] = tuple(sorted((*self.hands[person], card)))
        self.tell("dealt", "deal", player=person)
        self.confide((person,), "card", "deal", card=card)
        if len(self.hands[person]) >= ONLOOKERS_HAND:
            self._after_dealing()

    def _after_dealing(self) -> None:
        players_served = all(len(self.hands[player]) == HAND for player in self.players)
        if self.set_aside and players_served and not self.undecided:
            self.stock, self.set_aside = tuple(sorted(self.stock + self.set_aside)), ()
        if self.due():
            self.phase = "dealing"
        elif self.undecided:
            self.phase = "keeping"
        else:
            self.phase = "filling" if self.dummies else "playing"

    def mulligan(self, player: str) -> None:
        self._expect(player, "keeping", "mulligan")
        self.mulligans[player] -= 1
        if self.setup.ruling("mulligan-cards") == "held-back":
            self.set_aside += self.hands[player]
        else:
            self.stock = tuple(sorted(self.stock + self.hands[player]))
        self.hands[player] = ()
        if not self.mulligans[player]:
            self.undecided = without(self.undecided, player)
        self.tell("mulligan", "mulligan-cards", player=player)
        self._after_dealing()

    def keep(self, player: str) -> None:
        if self.phase == "zero":
            self.phase, self.under_way = "playing", None
            self.tell("kept", "zero-trade", player=player)
            return
        self._expect(player, "keeping", "mulligan")
        self.undecided = without(self.undecided, player)
        self.tell("kept", "mulligan", player=player)
        self._after_dealing()

    # Looking and trading

    def looks(self, player: str) -> int:
        return int(self.final and player not in self.seen)

    def look(self, player: str, onlooker: str) -> None:
        self._expect(player, "playing", "look")
        if not self.looks(player):
            raise Refusal("no-look", "look", player=player)
        self.seen[player] = (onlooker, *self.hands[onlooker])
        self.tell("looked", "look", player=player, onlooker=onlooker)
        self.confide((player,), "hand", "look", cards=self.hands[onlooker])

    def partners_left(self, player: str) -> tuple[str, ...]:
        return tuple([h for h in self.setup.roster.helpers if h not in self.partners[player]])

    def trades_left(self, player: str) -> int:
        if self.dummies:
            return len(self.dummies_left(player))
        allowed = len(self.setup.roster.helpers)
        if self.final:
            allowed = min(allowed, FINAL_TRADES + self.extra_trades[player])
        return allowed - len(self.partners[player])

    def trades_owed(self, player: str) -> int:
        if not self.final:
            return self.trades_left(player)
        if self.setup.ruling("unused-trades") == "allowed":
            return 0
        return max(0, min(self.trades_left(player), FINAL_TRADES - len(self.partners[player])))

    def trade(self, player: str, onlooker: str, card: str) -> None:
        self._expect(player, "playing", "trade")
        if not self.opened[player]:
            raise Refusal("open-first", "trade")
        if onlooker in self.partners[player]:
            raise Refusal("traded-already", "once-each", player=player, onlooker=onlooker)
        if not self.trades_left(player):
            raise Refusal("no-trades-left", "three-trades", player=player)
        self._expect_card(player, card, "trade")
        self.partners[player] += (onlooker,)
        self.phase, self.under_way = "returning", Trade(player, onlooker, self.round, card)
        self.tell("offered", "trade", player=player, onlooker=onlooker)
        self.confide((player, onlooker), "card", "trade", card=card)

    def hand_over(self, onlooker: str, card: str) -> None:
        self._expect(onlooker, "returning", "onlooker-chooses")
        self._expect_card(onlooker, card, "onlooker-chooses")
        assert self.under_way
        player = self.under_way.player
        self._exchange(self.under_way._replace(got=card))
        self.tell("returned", "onlooker-chooses", player=player, onlooker=onlooker)
        self.confide((player, onlooker), "card", "onlooker-chooses", card=card)

    def _exchange(self, trade: Trade) -> None:
        for person, out, into in (
            (trade.player, trade.gave, trade.got),
            (trade.partner, trade.got, trade.gave),
        ):
            self.hands[person] = tuple(sorted(into if c == out else c for c in self.hands[person]))
        self.trades = self.trades.plus(trade)
        self.phase, self.under_way = "playing", None

    def find_zero(self, player: str) -> None:
        self._expect(player, "playing", "zero-trade")
        if not self.zero_trades[player]:
            raise Refusal("no-item", "zero-trade", player=player)
        if not self.opened[player]:
            raise Refusal("open-first", "trade")
        self.zero_trades[player] -= 1
        holder = next((person for person, hand in self.hands.items() if ZERO in hand), None)
        if holder is None:
            self.tell("zero-absent", "zero-trade", player=player)
            return
        self.tell("zero-found", "zero-trade", player=player, holder=holder)
        if holder != player:
            self.phase, self.under_way = "zero", Trade(player, holder, self.round, forced=True)

    def take_zero(self, player: str, card: str) -> None:
        self._expect(player, "zero", "zero-trade")
        self._expect_card(player, card, "zero-trade")
        assert self.under_way
        holder = self.under_way.partner
        self._exchange(self.under_way._replace(gave=card, got=ZERO))
        self.tell("zero-taken", "zero-trade", player=player, holder=holder)
        self.confide((player, holder), "card", "zero-trade", card=card)
        if (holder, ZERO) in self.chosen.cast:
            self.chosen = Ballot(self.players)
            self.tell("choose-again", "zero-trade", player=holder)

    # Season 4's turns to swap

    def dummies_short(self) -> list[int]:
        return [dummy for dummy, hand in self.dummies.items() if len(hand) < ONLOOKERS_HAND]

    def dummies_left(self, player: str) -> list[int]:
        done = [swap.dummy for swap in self.swaps if swap.player == player]
        return [dummy for dummy in self.dummies if dummy not in done]

    def offer_chance(self) -> None:
        """Clause "chances": A, B, B, A, A and so on, until neither will or can swap."""
        willing = [p for p in self.players if p not in self.content and self.dummies_left(p)]
        self.phase = "swapping" if willing else "playing"
        while willing:
            self.chances += 1
            self.lead = self.players[self.chances // 2 % 2]
            if self.lead in willing:
                return

    # Opening, and the result

    def owed_before_opening(self, player: str) -> int:
        """Only the last card has to wait for trades."""
        return self.trades_owed(player) if len(self.hands[player]) == 1 else 0

    def open(self, player: str, card: str) -> None:
        self._expect(player, "playing", "opening")
        self._expect_card(player, card, "opening")
        if owed := self.owed_before_opening(player):
            clause = "unused-trades" if self.final else "every-onlooker"
            raise Refusal("trades-owed", clause, player=player, count=owed)
        self.chosen = self.chosen.plus(player, card)
        self.tell("chose", "opening", player=player)
        self.confide((player,), "card", "opening", card=card)
        if len(self.hands[player]) == 1 and (unused := self.trades_left(player)):
            self.tell("trades-unused", "unused-trades", player=player, count=unused)
        if not self.chosen.waiting:
            self._turn_over()

    def _turn_over(self) -> None:
        chosen, self.chosen = dict(self.chosen.cast), Ballot(self.players)
        for player in self.players:
            card = chosen[player]
            self.hands[player] = without(self.hands[player], card)
            self.opened[player] += (card,)
            self.history[player] = self.history[player].plus(card)
            self.tell("opened", "opening", player=player, card=card, total=self.score(player))
        self.round += 1
        if self.round % HAND == 0:
            self._settle()
        elif self.dummies:
            self.content = ()
            if self.setup.ruling("chance-order") == "restarts":
                self.chances = 0
            self.offer_chance()
            if self.phase == "swapping":
                self.tell("first-chance", "chance-order", player=self.lead)

    def _settle(self) -> None:
        for player in self.players:
            has_zero = ZERO in self.opened[player]
            if has_zero and not self.zero_fits:
                self.tell("zero-opened", "zero-loses", player=player)
                self.win(self.rival(player), "zero-loses")
                return
            if self.has_quattro(player):
                clause = ("two-zeros" if self.dummies else "zero-legal") if has_zero else "quattro"
                self.tell("quattro", clause, player=player, total=self.score(player))
            else:
                self.tell("no-quattro", "quattro", player=player)
        loser, winner = sorted(self.players, key=self._strength)
        weaker, stronger = self._strength(loser), self._strength(winner)
        if weaker == stronger:
            self.tell("replay", "full-tie" if self.dummies else "replay")
            self.replays += 1
            self._spend_items()
            self._gather_cards()
        elif self.dummies:
            clause = "full-tie" if weaker[:3] == stronger[:3] else "best-hand"
            if weaker[:2] == stronger[:2]:
                low, high = next((a, b) for a, b in zip(weaker, stronger, strict=True) if a != b)
                self.tell("higher-card", clause, player=winner, high=high, low=low)
            self.win(winner, clause)
        else:
            self.win(winner, "higher-total" if self.has_quattro(loser) else "quattro")

    def _spend_items(self) -> None:
        """A replay gives back the usual mulligans and trades, which are used before any item."""
        for player in self.players:
            self.extra_mulligans[player] = min(self.extra_mulligans[player], self.mulligans[player])
            if self.final:
                self.extra_trades[player] -= max(0, len(self.partners[player]) - FINAL_TRADES)

    def _strength(self, player: str) -> list[int]:
        numbers = sorted(map(number, self.opened[player]), reverse=True)
        if self.dummies:
            return [self.has_quattro(player), sum(numbers), *numbers]
        return [sum(numbers), *numbers] if self.has_quattro(player) else []

    def is_distinct(self, player: str) -> bool:
        opened = self.opened[player]
        return all_differ(opened) and (self.zero_fits or ZERO not in opened)

    def has_quattro(self, player: str) -> bool:
        return len(self.opened[player]) == HAND and self.is_distinct(player)

    def score(self, player: str) -> int:
        return total(self.opened[player])
