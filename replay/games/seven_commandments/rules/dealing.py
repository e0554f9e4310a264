"""Each player is dealt a personal bill, and draws chips from the bag."""

from replay.core import Refusal
from replay.games.seven_commandments.rules.state import SevenCommandments
from replay.kit import without


def assign(state: SevenCommandments, dealer: str, player: str, role: str) -> None:
    if player in state.roles:
        raise Refusal("has-bill", "personal-bills", player=player)
    if not state.copies_left(role):
        raise Refusal("bill-dealt", "personal-bills", role=role)
    state.roles[player] = role
    state.deck = without(state.deck, role)
    state.tell("assigned", "personal-bills", player=player)
    clause = "personal-gaps" if role in ("unknown", "donor", "ascetic") else "personal-table"
    state.confide((player,), "role", clause, role=role, text=role)
    _deal_on(state)


def draw(state: SevenCommandments, dealer: str, player: str, colour: str) -> None:
    if player in state.undrawn:
        state.undrawn[player] -= 1
        if not state.undrawn[player]:
            del state.undrawn[player]
        state.chips[player] = state.chips[player].plus(colour)
        state.tell("dealt", "starting-chips", player=player)
        state.confide((player,), "colour", "bag", colour=colour)
        _deal_on(state)
    elif state.is_due("draw", player):
        state.duties = state.duties[1:]
        state.gain(player, colour, "bag")
        state.go_on()
    else:
        raise Refusal("no-chip-due", "starting-chips", player=player)


def _deal_on(state: SevenCommandments) -> None:
    if not state.undrawn and not state.unassigned():
        state.dealing = False
        if state.setup.ruling("colour-choice") == "start":
            state.call_for_colours()
