"""The moves that only a bill demands or allows."""

from replay.core import Refusal
from replay.games.seven_commandments.rules.state import Duty, SevenCommandments


def declare(state: SevenCommandments, player: str, colour: str) -> None:
    _discharge(state, "declare", player, "colour-choice")
    state.colours[player] = colour
    state.confide((player,), "declared", "colour-choice", player=player, colour=colour)
    state.go_on()


def pick(state: SevenCommandments, player: str, colour: str) -> None:
    _discharge(state, "pick", player, "bill-table")
    state.gain(player, colour, "bill-table")
    state.go_on()


def tax(state: SevenCommandments, player: str, other: str) -> None:
    state.require_two(player, other, "personal-table")
    if not state.chips[other]:
        raise Refusal("no-chips", "personal-table", player=other)
    _discharge(state, "tax", player, "personal-table")
    state.duties = (Duty("return", other), *state.duties)
    state.confide((player,), "taxed-by", "personal-table", player=player, other=other)
    state.tell("taxed", "personal-table", player=other)


def return_chip(state: SevenCommandments, player: str, colour: str) -> None:
    state.require_chips(player, (colour,))
    _discharge(state, "return", player, "personal-table")
    state.strip(player, (colour,), "personal-gaps")
    state.go_on()


def give(state: SevenCommandments, player: str, other: str, colour: str) -> None:
    state.require_two(player, other, "bill-table")
    state.require_chips(player, (colour,))
    if relayed := state.is_due("give", player):
        state.duties = state.duties[1:]
    else:
        _require_allowed(state, player, state.roles[player] == "donor")
    state.pass_chip(player, other, colour, "bill-table" if relayed else "personal-gaps")
    state.go_on()


def give_wildcard(state: SevenCommandments, player: str, other: str) -> None:
    state.require_two(player, other, "bill-table")
    _require_allowed(state, player, "share-wildcards" in state.laws)
    state.require_wildcard(player)
    state.wildcards[player] -= 1
    state.wildcards[other] += 1
    state.tell("wildcard-given", "bill-table", player=player, other=other)


def exchange(state: SevenCommandments, player: str, pays: tuple[str, ...], gets: str) -> None:
    _require_allowed(state, player, len(pays) in state.numbers_in("exchange"))
    state.require_chips(player, pays)
    # The new chip comes first, so that an exchange never counts as running out.
    state.gain(player, gets, "bill-table")
    state.hand_back(player, pays, "bill-table")


def redeem(state: SevenCommandments, player: str, colour: str) -> None:
    _require_allowed(state, player, "exchange-wildcard" in state.laws)
    state.require_wildcard(player)
    state.use_wildcard(player)
    state.gain(player, colour, "bill-table")


def _discharge(state: SevenCommandments, verb: str, player: str, clause: str) -> None:
    if not state.is_due(verb, player):
        raise Refusal("not-now", clause, player=player)
    state.duties = state.duties[1:]


def _require_allowed(state: SevenCommandments, player: str, allowed: bool) -> None:
    state.require_floor(player, "bill-table")
    if not allowed:
        raise Refusal("no-bill-allows", "bill-table", player=player)
