"""Poker for two: antes, calls and raises, a pot that a tie carries over, and play to the last chip.

A game deals, folds and shows down for itself. Its rulebook has the clauses, events and refusals
that are cited here, and it declares the ruling points `lead` and `opening`.
"""

from collections.abc import Iterator
from typing import Any

from replay.core import DEALER, INTEGERS, Blank, Form, Move, Param, Refusal, Setup, Verb
from replay.core.rulebook import phrase
from replay.kit.choices import Choice
from replay.kit.rules import Duel

__all__ = ["Betting", "betting_verbs", "betting_view"]


class Betting(Duel):
    """`bettor` is whose bet it is, and None until the antes. `bets` are what must be matched."""

    __slots__ = ("bets", "bettor", "carried", "chips", "last_bet")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.chips = {player: self._opening_stack(player) for player in self.players}
        self.carried = 0
        self._clear_table()

    # What a game provides

    def _opening_stack(self, player: str) -> int:
        return int(self.setup.option("chips", player))

    def _clear_table(self) -> None:
        self.bets = dict.fromkeys(self.players, 0)
        self.bettor: str | None = None
        self.last_bet: Move | None = None

    def _show_down(self) -> None:
        raise NotImplementedError

    def fold(self, player: str) -> None:
        raise NotImplementedError

    def price(self, player: str) -> int:
        """What each chip of a bet above the ante costs this player."""
        return 1

    # The stakes

    def staked(self, player: str) -> int:
        bet = self.bets[player]
        return bet + max(0, bet - 1) * (self.price(player) - 1)

    def pot(self) -> int:
        first, second = self.players
        return self.carried + self.staked(first) + self.staked(second)

    def score(self, player: str) -> int:
        return self.chips[player]

    def reach(self, player: str) -> int:
        """How much more the player can afford to bet."""
        return self.chips[player] // self.price(player)

    def owed(self, player: str) -> int:
        return min(self.bets[self.rival(player)] - self.bets[player], self.reach(player))

    def raise_limit(self, player: str) -> int:
        return self.reach(player) - self.owed(player) if self.reach(self.rival(player)) else 0

    def may_call(self) -> bool:
        return self.last_bet is not None or self.setup.ruling("opening") != "must-bet"

    def bet_choices(self, player: str) -> Iterator[Choice]:
        yield Choice("fold")
        if self.may_call():
            yield Choice("call")
        if most := self.raise_limit(player):
            yield Choice("all-in")
            yield Choice("raise", range(1, most + 1))

    # The betting

    def _ante(self) -> None:
        for player in self.players:
            self.chips[player] -= 1
            self.bets[player] = 1
        self.tell("ante", "ante")

    def _open_betting(self) -> None:
        if all(self.chips.values()):
            self.bettor = self.lead
            self.tell("leads", "lead", player=self.lead)
        else:
            spent = tuple(player for player in self.players if not self.score(player))
            self.tell("no-betting", "all-in-tie", players=spent)
            self._show_down()

    def _require_turn(self, player: str) -> None:
        if self.bettor is None:
            raise Refusal("out-of-turn", "deal", player=player, movers=(DEALER,))
        if player != self.bettor:
            raise Refusal("not-your-bet", "lead", player=self.bettor)

    def _stake(self, player: str, chips: int) -> None:
        self.chips[player] -= chips * self.price(player)
        self.bets[player] += chips

    def call(self, player: str) -> None:
        self._require_turn(player)
        if not self.may_call():
            raise Refusal("must-bet", "opening-bet")
        if self.last_bet is None:
            self._call_for_nothing(player)
            return
        self.tell("called", "call", player=player, chips=self.owed(player) * self.price(player))
        self._stake(player, self.owed(player))
        rival = self.rival(player)
        if excess := self.bets[rival] - self.bets[player]:
            self.bets[rival] -= excess
            self.chips[rival] += excess * self.price(rival)
            self.tell("returned", "short-stack", player=rival, chips=excess * self.price(rival))
        self._show_down()

    def _call_for_nothing(self, player: str) -> None:
        if self.setup.ruling("opening") == "may-call":
            self.tell("called-at-once", "opening-bet", player=player)
            self._show_down()
        else:
            self.last_bet, self.bettor = Move(player, "call"), self.rival(player)
            self.tell("checked", "opening-bet", player=player)

    def raise_by(self, player: str, chips: int) -> None:
        self._require_turn(player)
        most = self.raise_limit(player)
        if not most:
            raise Refusal("cannot-raise", "raise", player=player)
        if not 1 <= chips <= most:
            raise Refusal("too-few-chips", "raise", player=player, most=most)
        self._stake(player, self.owed(player) + chips)
        self.last_bet, self.bettor = Move(player, "raise", (chips,)), self.rival(player)
        if chips == most:
            self.tell("all-in", "raise", player=player, chips=self.staked(player))
        else:
            self.tell("raised", "raise", player=player, chips=chips)

    def all_in(self, player: str) -> None:
        self.raise_by(player, self.raise_limit(player))

    # The end of a hand

    def _pay_penalty(self, player: str, due: int, clause: str, **details: Any) -> int:
        """To the rival, as far as the player's chips go. Gives what was paid."""
        if paid := min(due, self.chips[player]):
            self.chips[player] -= paid
            self.chips[self.rival(player)] += paid
            self.tell("penalty", clause, player=player, chips=paid, **details)
        if paid < due:
            self.tell("penalty-short", "short-stack", player=player, chips=due)
        return paid

    def _settle(self, winner: str | None) -> None:
        """Ends the hand. With no winner the pot is carried over."""
        pot = self.pot()
        self.round += 1
        self._clear_table()
        self.carried = 0 if winner else pot
        if self.setup.ruling("lead") == "alternate":
            self.pass_lead()
        elif winner:
            self.lead = winner
        if winner:
            self.chips[winner] += pot
            if not self.chips[self.rival(winner)]:
                self._take_the_match(winner)

    def _take_the_match(self, winner: str) -> None:
        self.win(winner, "result")


def betting_verbs(slug: str, rules: type[Betting]) -> tuple[Verb, ...]:
    """The rulebook has the phrase `raise-by`, and the view has all of `betting_view`."""

    def raise_form(seen: dict[str, Any], player: str) -> Form:
        chips = Blank("chips", "amount", phrase(slug, "raise-by"), most=seen["most_raise"])
        return Form([chips], total=(1, seen["most_raise"]))

    chips = Param("chips", INTEGERS, "칩")
    return (
        Verb("call", "콜", rules.call, "call"),
        Verb("raise", "레이즈", rules.raise_by, "raise", (chips,), form=raise_form),
        Verb("all-in", "올인", rules.all_in, "raise"),
        Verb("fold", "포기", rules.fold, "fold"),
    )


def betting_view(state: Betting, viewer: str | None = None) -> dict[str, Any]:
    """What everyone sees of the chips."""
    bettor, last_bet, pot = state.bettor, state.last_bet, state.pot()
    return {
        "scores": dict(state.chips),
        "pot": pot,
        "carried": state.carried,
        "total": sum(state.chips.values()) + pot,
        "to_bet": None if state.over else bettor,
        "to_call": state.owed(bettor) if bettor else 0,
        "most_raise": state.raise_limit(bettor) if bettor else 0,
        "may_call": state.may_call(),
        "last_bet": last_bet and {"player": last_bet.actor, "raise": sum(last_bet.args)},
    }
