"""The deal, the betting and the showdown."""

from collections.abc import Iterator
from itertools import compress
from random import Random
from typing import Any

from replay.core import DEALER, History, Move, Refusal, Seat, Setup, State
from replay.games.indian_holdem.cards import (
    CARDS,
    FULL_DECK,
    Hand,
    combination,
    fold_penalty,
    strength,
)
from replay.games.indian_holdem.strategies import restless
from replay.games.indian_holdem.view import table_view

ITEM_CHIPS = 5


class IndianHoldem(State):
    """Seats are 0 and 1. A card of 0 is not dealt yet, and `bettor` is None until the antes."""

    __slots__ = (
        "bets", "bettor", "cards", "carried", "chips", "community", "deck", "from_this_deck",
        "hands", "last_bet", "leader", "shoves", "swapped", "swaps",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.chips = [self._opening_stack(player) for player in self.players]
        self.swaps: list[int] = [setup.option("community-swap", p) for p in self.players]
        # Whether an item has replaced this hand's community cards.
        self.swapped = False
        self.deck = list(FULL_DECK)
        self.community: tuple[int, ...] = ()
        self.cards = [0, 0]
        self.from_this_deck = [False, False]
        self.bets = [0, 0]
        self.carried = self.leader = 0
        self.bettor: int | None = None
        self.last_bet: Move | None = None
        self.hands: History[Hand] = History()
        # For each seat, the opponent's cards against which it bet its last chip.
        self.shoves: list[frozenset[int]] = [frozenset(), frozenset()]

    def _opening_stack(self, player: str) -> int:
        option = self.setup.option
        stack = option("chips", player) or option("garnets", player) * option("rate")
        return int(stack + ITEM_CHIPS * option("extra-chips", player))

    def movers(self) -> tuple[str, ...]:
        if len(self.community) < 2:
            return (DEALER,)
        if self.bettor is None:
            return (DEALER, *compress(self.players, self.swaps))
        if self.may_swap(1 - self.bettor):
            return self.players
        return (self.players[self.bettor],)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if actor == DEALER:
            left = [card for card in CARDS if self._left()[card - 1]]
            if len(self.community) < 2:
                yield from (Move(actor, "community", (card,)) for card in left)
            else:
                waiting = [p for p, card in zip(self.players, self.cards, strict=True) if not card]
                yield from (Move(actor, "deal", (p, card)) for p in waiting for card in left)
            return
        seat = self.players.index(actor)
        verbs, most = self._choices(seat)
        yield from (Move(actor, verb) for verb in verbs)
        yield from (Move(actor, "raise", (size,)) for size in range(1, most + 1))

    def _choices(self, seat: int) -> tuple[list[str], int]:
        """The verbs without an argument that a seat may use, and the most that it may raise by."""
        verbs = ["swap"] * self.may_swap(seat)
        if seat != self.bettor:
            return verbs, 0
        most = self.most_raise(seat)
        return [*verbs, "fold"] + ["call"] * self.may_call() + ["all-in"] * bool(most), most

    def chance(self, move: Move) -> float:
        return float(self._left()[move.args[-1] - 1])

    def random_move(self, actor: str, rng: Random) -> Move:
        if actor != DEALER:
            verbs, most = self._choices(self.players.index(actor))
            index = rng.randrange(-len(verbs), most)
            return Move(actor, verbs[index]) if index < 0 else Move(actor, "raise", (index + 1,))
        card = rng.choices(CARDS, self._left())[0]
        if len(self.community) < 2:
            return Move(actor, "community", (card,))
        seat = rng.randrange(2) if not any(self.cards) else self.cards.index(0)
        return Move(actor, "deal", (self.players[seat], card))

    def hint(self, actor: str, rng: Random) -> Move:
        sensible = restless(Seat(self, actor), rng) if actor != DEALER else None
        return sensible or self.random_move(actor, rng)

    # The deal

    def turn_up(self, dealer: str, card: int) -> None:
        if len(self.community) == 2:
            raise Refusal("community-full", "deal")
        self._draw(card)
        self.community += (card,)
        self.tell("community", "deal", card=card)
        if not self.round and not self.swapped and len(self.community) == 1:
            self._tell_assumed_stacks()

    def _tell_assumed_stacks(self) -> None:
        given = self.setup.options
        for player in self.players:
            if not (
                self.setup.option("chips", player) or {"garnets", f"garnets.{player}"} & {*given}
            ):
                self.tell("assumed-stack", "usual-stake", player=player, chips=self.score(player))

    def deal(self, dealer: str, player: str, card: int) -> None:
        seat = self.players.index(player)
        if len(self.community) < 2:
            raise Refusal("community-first", "deal")
        if self.cards[seat]:
            raise Refusal("has-card", "deal", player=player)
        self._draw(card)
        self.cards[seat], self.from_this_deck[seat] = card, True
        if self.events is not None:
            self.tell("dealt", "deal", player=player)
            self.confide((self.players[1 - seat],), "card", "forehead", player=player, card=card)
        if all(self.cards):
            self._start_betting()

    def _left(self) -> list[int]:
        return self.deck if any(self.deck) else list(FULL_DECK)

    def _draw(self, card: int) -> None:
        if not self._left()[card - 1]:
            raise Refusal("card-gone", "shoe", card=card)
        if not any(self.deck):
            self.deck, self.from_this_deck = list(FULL_DECK), [False, False]
            self.tell("new-deck", "shoe")
        self.deck[card - 1] -= 1

    def may_swap(self, seat: int) -> bool:
        return bool(self.swaps[seat]) and len(self.community) == 2 and self.last_bet is None

    def swap(self, player: str) -> None:
        seat = self.players.index(player)
        if not self.swaps[seat]:
            raise Refusal("no-item", "community-swap", player=player)
        if self.last_bet:
            raise Refusal("betting-begun", "community-swap")
        self.swaps[seat] -= 1
        self.community, self.swapped = (), True
        self.tell("swapped", "community-swap", player=player)

    # The betting

    def _start_betting(self) -> None:
        if self.carried:
            self.tell("no-ante", "no-second-ante", chips=self.carried)
        else:
            self.chips, self.bets = [chips - 1 for chips in self.chips], [1, 1]
            self.tell("ante", "ante")
        if all(self.chips):
            self.bettor = self.leader
            self.tell("leads", "lead", player=self.players[self.leader])
        else:
            spent = tuple(player for player in self.players if not self.score(player))
            self.tell("no-betting", "all-in-tie", players=spent)
            self._show_down()

    def to_call(self, seat: int) -> int:
        return min(self.bets[1 - seat] - self.bets[seat], self.chips[seat])

    def most_raise(self, seat: int) -> int:
        return self.chips[seat] - self.to_call(seat) if self.chips[1 - seat] else 0

    def may_call(self) -> bool:
        return self.last_bet is not None or self.setup.ruling("opening") != "must-bet"

    def _seat_to_bet(self, player: str) -> int:
        seat = self.players.index(player)
        if self.bettor is None:
            raise Refusal("out-of-turn", "deal", player=player, movers=(DEALER,))
        if seat != self.bettor:
            raise Refusal("not-your-bet", "lead", player=self.players[1 - seat])
        return seat

    def _stake(self, seat: int, chips: int) -> None:
        self.chips[seat] -= chips
        self.bets[seat] += chips
        if not self.chips[seat]:
            self.shoves[seat] |= {self.cards[1 - seat]}

    def call(self, player: str) -> None:
        seat = self._seat_to_bet(player)
        if not self.may_call():
            raise Refusal("must-bet", "opening-bet")
        if self.last_bet is None:
            self._call_for_nothing(seat)
            return
        self.tell("called", "call", player=player, chips=self.to_call(seat))
        self._stake(seat, self.to_call(seat))
        if excess := self.bets[1 - seat] - self.bets[seat]:
            self.bets[1 - seat] -= excess
            self.chips[1 - seat] += excess
            self.tell("returned", "short-stack", player=self.players[1 - seat], chips=excess)
        self._show_down()

    def _call_for_nothing(self, seat: int) -> None:
        player = self.players[seat]
        if self.setup.ruling("opening") == "may-call":
            self.tell("called-at-once", "opening-bet", player=player)
            self._show_down()
        else:
            self.last_bet, self.bettor = Move(player, "call"), 1 - seat
            self.tell("checked", "opening-bet", player=player)

    def raise_by(self, player: str, chips: int) -> None:
        seat = self._seat_to_bet(player)
        most = self.most_raise(seat)
        if not most:
            raise Refusal("cannot-raise", "raise", player=player)
        if not 1 <= chips <= most:
            raise Refusal("too-few-chips", "raise", player=player, most=most)
        self._stake(seat, self.to_call(seat) + chips)
        self.last_bet, self.bettor = Move(player, "raise", (chips,)), 1 - seat
        if chips == most:
            self.tell("all-in", "raise", player=player, chips=self.bets[seat])
        else:
            self.tell("raised", "raise", player=player, chips=chips)

    def all_in(self, player: str) -> None:
        self.raise_by(player, self.most_raise(self.players.index(player)))

    def fold(self, player: str) -> None:
        seat = self._seat_to_bet(player)
        self.tell("folded", "fold", player=player)
        self._show_cards("cards-shown")
        self.tell("pot-won", "fold", player=self.players[1 - seat], chips=self.pot())
        card = self.cards[seat]
        due = fold_penalty(card, self.community, self.setup.option("double-penalty"))
        if paid := min(due, self.chips[seat]):
            self.chips[seat] -= paid
            self.chips[1 - seat] += paid
            held = combination(card, self.community)
            clause = "double-penalty" if held == "double" else "fold-penalty"
            self.tell("penalty", clause, player=player, chips=paid, combination=held)
        if paid < due:
            self.tell("penalty-short", "short-stack", player=player, chips=due)
        self._end_hand(1 - seat, seat, paid)

    # The end of a hand

    def _show_cards(self, clause: str) -> None:
        if self.events is not None:
            for player, card in zip(self.players, self.cards, strict=True):
                held = combination(card, self.community)
                self.tell("shown", clause, player=player, card=card, combination=held)

    def _show_down(self) -> None:
        self._show_cards("call")
        first, second = (strength(card, self.community) for card in self.cards)
        if first == second:
            self.tell("tied", "tie", chips=self.pot())
            self._end_hand(None)
            return
        winner = int(second > first)
        held = combination(self.cards[winner], self.community)
        clause = "high-card" if first[0] == second[0] else held
        self.tell("pot-won", clause, player=self.players[winner], chips=self.pot())
        self._end_hand(winner)

    def _end_hand(self, winner: int | None, folder: int | None = None, penalty: int = 0) -> None:
        pot = self.pot()
        hand = Hand(self.community, tuple(self.cards), winner, folder, pot, penalty)
        self.hands = self.hands.plus(hand)
        self.round += 1
        self.community, self.cards, self.bets = (), [0, 0], [0, 0]
        self.from_this_deck = [False, False]
        self.bettor = self.last_bet = None
        self.swapped = False
        self.carried = pot if winner is None else 0
        if self.setup.ruling("lead") == "alternate":
            self.leader = 1 - self.leader
        elif winner is not None:
            self.leader = winner
        if winner is not None:
            self.chips[winner] += pot
            if not self.chips[1 - winner]:
                player = self.players[winner]
                if garnets := self.garnets(player):
                    self.tell("cashed", "garnet-stakes", player=player, garnets=garnets)
                self.finish((player,), (self.players[1 - winner],), "result")

    def pot(self) -> int:
        return self.carried + sum(self.bets)

    def score(self, player: str) -> int:
        return self.chips[self.players.index(player)]

    def garnets(self, player: str) -> int:
        bought = not self.setup.option("chips", player)
        return self.score(player) // int(self.setup.option("rate")) if bought else 0

    def view(self, viewer: str | None) -> dict[str, Any]:
        return table_view(self, viewer)
