"""The attackers see who crosses. The defence learns it at the button, or from an informant."""

from typing import Any

from replay.core import knows
from replay.games.blackout.rules import Blackout

HALVES_SHOWN = 12


def glance(state: Blackout, viewer: str) -> tuple[str, int, bool | None, list[bool]]:
    """The phase and the reds left; a defender's tip; for an attacker, who has crossed so far."""
    if viewer in state.attack():
        return state.phase, state.reds_left(), None, [crosses for _, crosses in state.dark.cast]
    return state.phase, state.reds_left(), state.tip() if viewer in state.defence() else None, []


def view(state: Blackout, viewer: str | None) -> dict[str, Any]:
    halves = range(max(2, state.half + (not state.over or bool(state.rounds_of(state.half)))))
    return {
        "scores": {player: state.score(player) for player in state.players},
        "phase": "over" if state.over else state.phase,
        "size": state.size(),
        "reds_left": state.reds_left(),
        "tip": state.tip() if knows(viewer, *state.defence()) else None,
        "unassigned": list(state.unassigned()),
        "teams": [
            {
                "captain": team[0],
                "points": state.total(side),
                "members": {person: state.points[person] for person in team},
                "informants": [
                    person
                    for person in state.informants
                    if person in team and knows(viewer, person, *state.teams[1 - side])
                ],
            }
            for side, team in enumerate(state.teams)
        ],
        "hall": _hall(state, viewer),
        "halves": [
            {
                "captain": state.teams[half % 2][0],
                "rounds": [
                    {
                        "defender": played.defender,
                        "button": played.button,
                        "crossed": len(played.crossed),
                        "points": sum(worth for _, worth in played.scored),
                    }
                    for played in state.rounds_of(half)
                ],
            }
            for half in halves[-HALVES_SHOWN:]
        ],
    }


def _hall(state: Blackout, viewer: str | None) -> dict[str, Any]:
    """The round in play; from the button until the next defender steps up, the one just played."""
    shown = state.past[-1] if state.past and state.phase in ("defend", "penalty") else None
    half = shown.half if shown else state.half
    rounds = state.rounds_of(half)
    earlier = rounds[:-1] if shown else rounds
    out = [person for played in earlier if played.button == "red" for person in played.crossed]
    scored = dict(shown.scored) if shown else {}

    def place(person: str) -> str:
        if person in out:
            return "out"
        if shown:
            return "scored" if person in scored else "caught" if person in shown.crossed else "stay"
        if person not in dict(state.dark.cast):
            return "waiting"
        if not knows(viewer, *state.attack()):
            return "hidden"
        return "cross" if person in state.crossed() else "stay"

    return {
        "side": half % 2,
        "round": len(earlier) + 1,
        "defender": shown.defender if shown else state.defender,
        "button": shown.button if shown else None,
        "reds_left": state.most_reds() - sum(played.button == "red" for played in rounds),
        "places": {person: place(person) for person in state.teams[half % 2]},
        "scored": scored,
    }
