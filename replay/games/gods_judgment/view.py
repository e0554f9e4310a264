"""Each player knows their own dice. The marks, the deposits and the throws are in the open."""

from typing import Any

from replay.core import Blank, Form, knows
from replay.core.rulebook import phrase
from replay.games.gods_judgment.rules import GodsJudgment
from replay.kit.dice import chance_in_36


def own_place(
    state: GodsJudgment, player: str
) -> tuple[tuple[str, ...], tuple[int, ...], bool, bool]:
    """The player's dice and marks, and whether they throw next and may buy."""
    marks = state.marks.get(player, ())
    return state.hands[player], marks, state.is_next(player), state.can_buy(player)


def view(state: GodsJudgment, viewer: str | None) -> dict[str, Any]:
    thrown = [player for player in state.order if state.rolls[player]]
    seats = {player: _seat(state, player, viewer) for player in state.order}
    dice = (die for seat in seats.values() for die in (*seat["hand"], *seat["dice"]))
    return {
        "scores": dict(state.points),
        "thrower": state.thrower,
        "latest": state.thrower or (thrown[-1] if thrown else None),
        "seats": seats,
        "shows_rebuilt": any(die and die["rebuilt"] for die in dice),
    }


def _seat(state: GodsJudgment, player: str, viewer: str | None) -> dict[str, Any]:
    def shown(die: str) -> dict[str, Any]:
        return {"faces": die, "rebuilt": not state.is_issued(die)}

    marks, pair, rolls = state.marks.get(player, ()), state.chosen.get(player), state.rolls[player]
    return {
        "marks": list(marks),
        "hand": [shown(die) if knows(viewer, player) else None for die in state.hands[player]],
        "bought": state.bought[player],
        "dice": [shown(die) for die in pair or ()],
        "chance": chance_in_36(pair, marks) if pair else None,
        "rolls": [{"faces": list(r), "total": sum(r), "hit": sum(r) in marks} for r in rolls],
        "to_throw": state.setup.option("throws") - len(rolls),
    }


def rebuild_form(seen: dict[str, Any], player: str) -> Form:
    own = dict.fromkeys(die["faces"] for die in seen["seats"][player]["hand"])
    which = Blank("from", "one", phrase("gods-judgment", "to-rebuild"), list(own))
    faces = [
        Blank("die", "menu", phrase("gods-judgment", "face", number=n), range(1, 7), start=n)
        for n in range(1, 7)
    ]
    return Form([which, *faces])
