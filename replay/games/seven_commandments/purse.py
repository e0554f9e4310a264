"""Chips and wildcards, the bills that move them, and what they are worth."""

from typing import NamedTuple

from replay.core import Refusal, Setup, State
from replay.games.seven_commandments.bills import BILLS, COLOURS, has_holding
from replay.games.seven_commandments.chips import Chips


class Duty(NamedTuple):
    """A move that a bill demands before play goes on. The dealer makes a `draw`."""

    verb: str
    player: str


class Purse(State):
    """`shown` holds the chips that everyone knows a player to have."""

    __slots__ = ("chips", "colours", "duties", "laws", "roles", "shown", "stripped", "wildcards")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.chips = dict.fromkeys(self.players, Chips())
        self.shown = dict.fromkeys(self.players, Chips())
        self.wildcards = dict.fromkeys(self.players, 1)
        self.stripped = dict.fromkeys(self.players, 0)
        self.roles: dict[str, str] = {}
        self.colours: dict[str, str] = {}
        self.laws: tuple[str, ...] = ()
        self.duties: tuple[Duty, ...] = ()

    def holders(self, *roles: str) -> list[str]:
        return [player for player in self.players if self.roles.get(player) in roles]

    def numbers_in(self, effect: str) -> list[int]:
        """The blanks of the bills in force that have this effect."""
        return [BILLS[word].number for word in self.laws if BILLS[word].effect == effect]

    def reward(self, bill: str, player: str) -> None:
        """One chip for each copy of this bill in force."""
        for _ in range(self.laws.count(bill)):
            poor = any(len(self.chips[player]) <= most for most in self.numbers_in("relief"))
            chooses = poor or "choose-colour" in self.laws
            self.duties += (Duty("pick" if chooses else "draw", player),)
            self.tell("due-pick" if chooses else "due-draw", "bill-table", player=player)

    def _add(self, player: str, colour: str) -> None:
        self.chips[player] = self.chips[player].plus(colour)
        self.shown[player] = self.shown[player].plus(colour)

    def gain(self, player: str, colour: str, clause: str) -> None:
        self._add(player, colour)
        self.tell("gained", clause, player=player, colour=colour)
        for _ in range(self.laws.count(f"relay-{colour}")):
            self.duties += (Duty("give", player),)
            self.tell("due-give", "bill-table", player=player)

    def require_chips(self, player: str, chips: tuple[str, ...]) -> None:
        if any(self.chips[player].count(colour) < chips.count(colour) for colour in chips):
            raise Refusal("not-held", "chips", player=player, things=chips)

    def require_wildcard(self, player: str) -> None:
        if not self.wildcards[player]:
            raise Refusal("not-held", "wildcard", player=player, things="wildcard")

    def _lose(self, player: str, chips: tuple[str, ...]) -> None:
        self.chips[player] = self.chips[player].without(chips)
        self.shown[player] = self.shown[player].without(chips)
        if not self.chips[player]:
            self.reward("reward-empty", player)

    def hand_back(self, player: str, chips: tuple[str, ...], clause: str) -> None:
        if chips:
            self.tell("returned", clause, player=player, chips=chips)
            self._lose(player, chips)

    def strip(self, player: str, chips: tuple[str, ...], clause: str) -> None:
        self.stripped[player] += len(chips)
        self.hand_back(player, chips, clause)

    def pass_chip(self, player: str, other: str, colour: str, clause: str) -> None:
        self.tell("gave", clause, player=player, other=other, colour=colour)
        self._add(other, colour)
        if self.roles[other] == "heir":
            self.wildcards[other] += 1
            self.confide((other,), "wildcard-gained", "personal-table", player=other)
        self._lose(player, (colour,))

    def use_wildcard(self, player: str) -> None:
        self.wildcards[player] -= 1
        self.confide((player,), "wildcard-used", "wildcard", player=player)
        self.reward("reward-wildcard", player)

    def worth(self, with_secrets: bool = True) -> dict[str, int]:
        """Of one chip of each colour. The booster doubles what the public bills leave."""
        worth = dict.fromkeys(COLOURS, 1)
        for bill in map(BILLS.__getitem__, self.laws):
            if bill.effect in ("raise", "lower"):
                worth[bill.subject] += bill.number if bill.effect == "raise" else -bill.number
        for player, colour in self.colours.items():
            if with_secrets and self.roles[player] == "booster":
                worth[colour] *= 2
        return worth

    def _scored_chips(self, player: str) -> tuple[str, ...]:
        if player in self.colours and self.roles[player] == "alchemist":
            return (self.colours[player],) * len(self.chips[player])
        return self.chips[player].listed()

    def score(self, player: str) -> int:
        """What the player would score if the match ended now."""
        role, chips = self.roles.get(player), self._scored_chips(player)
        if role == "collector" and player in self.colours:
            others = (self._scored_chips(other) for other in self.players if other != player)
            return sum(theirs.count(self.colours[player]) for theirs in others)
        points = sum(map(self.worth().__getitem__, chips))
        for bill in map(BILLS.__getitem__, self.laws):
            if bill.effect in ("bonus", "penalty") and has_holding(
                bill.subject, chips, self.wildcards[player]
            ):
                points += bill.number if bill.effect == "bonus" else -bill.number
        if role == "ascetic" and not chips:
            points += self.setup.option("ascetic-bonus")
        return points
