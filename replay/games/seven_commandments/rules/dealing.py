"""Each player is dealt a personal bill, and draws chips from the bag."""

from replay.core import Refusal
from replay.games.seven_commandments.rules.bills import personal_wording
from replay.games.seven_commandments.rules.state import SevenCommandments
from replay.kit import without


def assign(self: SevenCommandments, dealer: str, player: str, role: str) -> None:
    if player in self.roles:
        raise Refusal("has-bill", "personal-bills", player=player)
    if not self.copies_left(role):
        raise Refusal("bill-dealt", "personal-bills", role=role)
    self.roles[player] = role
    self.deck = without(self.deck, role)
    self.tell("assigned", "personal-bills", player=player)
    clause = "personal-gaps" if role in ("unknown", "donor", "ascetic") else "personal-table"
    self.confide((player,), "role", clause, role=role, text=personal_wording(role))
    _deal_on(self)


def draw(self: SevenCommandments, dealer: str, player: str, colour: str) -> None:
    if self.dealing and player in self.short_of_chips():
        self.chips[player] = self.chips[player].plus(colour)
        self.tell("dealt", "starting-chips", player=player)
        self.confide((player,), "colour", "bag", colour=colour)
        _deal_on(self)
    elif self.is_due("draw", player):
        self.duties = self.duties[1:]
        self.gain(player, colour, "bag")
        self.go_on()
    else:
        raise Refusal("no-chip-due", "starting-chips", player=player)


def _deal_on(self: SevenCommandments) -> None:
    if not self.unassigned() and not self.short_of_chips():
        self.dealing = False
        if self.setup.ruling("colour-choice") == "start":
            self.call_for_colours()
