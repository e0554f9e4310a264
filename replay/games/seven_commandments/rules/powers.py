"""The moves that only a bill demands or allows."""

from replay.core import Refusal
from replay.games.seven_commandments.rules.state import Duty, SevenCommandments


def declare(self: SevenCommandments, player: str, colour: str) -> None:
    _discharge(self, "declare", player, "colour-choice")
    self.colours[player] = colour
    self.confide((player,), "declared", "colour-choice", player=player, colour=colour)
    self.go_on()


def pick(self: SevenCommandments, player: str, colour: str) -> None:
    _discharge(self, "pick", player, "bill-table")
    self.gain(player, colour, "bill-table")
    self.go_on()


def tax(self: SevenCommandments, player: str, other: str) -> None:
    self.require_two(player, other, "personal-table")
    if not self.chips[other]:
        raise Refusal("no-chips", "personal-table", player=other)
    _discharge(self, "tax", player, "personal-table")
    self.duties = (Duty("return", other), *self.duties)
    self.confide((player,), "taxed-by", "personal-table", player=player, other=other)
    self.tell("taxed", "personal-table", player=other)


def return_chip(self: SevenCommandments, player: str, colour: str) -> None:
    self.require_chips(player, (colour,))
    _discharge(self, "return", player, "personal-table")
    self.strip(player, (colour,), "personal-gaps")
    self.go_on()


def give(self: SevenCommandments, player: str, other: str, colour: str) -> None:
    self.require_two(player, other, "bill-table")
    self.require_chips(player, (colour,))
    if relayed := self.is_due("give", player):
        self.duties = self.duties[1:]
    else:
        _require_allowed(self, player, self.roles[player] == "donor")
    self.pass_chip(player, other, colour, "bill-table" if relayed else "personal-gaps")
    self.go_on()


def give_wildcard(self: SevenCommandments, player: str, other: str) -> None:
    self.require_two(player, other, "bill-table")
    _require_allowed(self, player, "share-wildcards" in self.laws)
    self.require_wildcard(player)
    self.wildcards[player] -= 1
    self.wildcards[other] += 1
    self.tell("wildcard-given", "bill-table", player=player, other=other)


def exchange(self: SevenCommandments, player: str, pays: tuple[str, ...], gets: str) -> None:
    _require_allowed(self, player, len(pays) in self.numbers_in("exchange"))
    self.require_chips(player, pays)
    # The new chip comes first, so that an exchange never counts as running out.
    self.gain(player, gets, "bill-table")
    self.hand_back(player, pays, "bill-table")


def redeem(self: SevenCommandments, player: str, colour: str) -> None:
    _require_allowed(self, player, "exchange-wildcard" in self.laws)
    self.require_wildcard(player)
    self.use_wildcard(player)
    self.gain(player, colour, "bill-table")


def _discharge(self: SevenCommandments, verb: str, player: str, clause: str) -> None:
    if not self.is_due(verb, player):
        raise Refusal("not-now", clause, player=player)
    self.duties = self.duties[1:]


def _require_allowed(self: SevenCommandments, player: str, allowed: bool) -> None:
    self.require_floor(player, "bill-table")
    if not allowed:
        raise Refusal("no-bill-allows", "bill-table", player=player)
