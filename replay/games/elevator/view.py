"""The marks and the pieces are in plain sight. Each person knows only their own vote."""

from typing import Any

from replay.games.elevator.rules import MARKS, TEAMS, TOP, Elevator, Mark
from replay.kit import Ballot


def view(state: Elevator, viewer: str | None) -> dict[str, Any]:
    """Until the next vote is cast, it shows the turn just played."""
    last = state.turns[-1] if state.turns and not state.ballot.cast else None
    ballot = Ballot(cast=last.votes) if last else state.ballot
    landing = last.start + last.steps if last else 0
    rosters = (state.players, state.setup.roster.helpers)
    return {
        "scores": dict(state.points),
        "placing": state.is_placing(),
        "next": state.team_to_move(),
        "moving": last.team if last else None if state.is_placing() else state.team_to_move(),
        "rooms": dict(state.rooms),
        "links": [list(link) for link in state.links.items()],
        "marks": _marks(state, last.scored if last else ()),
        "unplaced": {player: _unplaced(state, player) for player in state.players},
        "voters": {team: list(people) for team, people in zip(TEAMS, rosters, strict=True)},
        "votes": ballot.seen_by(viewer),
        "steps": last.steps if last else None,
        "walked": list(range(last.start, min(landing, TOP) + 1)) if last else [],
        "ridden": landing if landing in state.links else None,
    }


def placing(state: Elevator, player: str) -> tuple[list[int], list[int], set[int]] | None:
    """The rooms and marks that the player may choose from, and where the elevators end."""
    if not state.is_placing():
        return None
    return state.free_rooms(player), state.marks_left(player), set(state.links.values())


def race(state: Elevator, person: str) -> tuple[int, bool, tuple[Mark, ...]]:
    """The room of the piece to move, whether it is this person's, and the marks that can score."""
    team = state.team_to_move()
    return state.rooms[team], (person in state.players) == (team == TEAMS[0]), state.marks_in_play()


def _unplaced(state: Elevator, player: str) -> list[int]:
    placed = [mark.points for mark in state.marks if mark.player == player]
    return [count - placed.count(points) for points, count in MARKS.items()]


def _marks(state: Elevator, scored: tuple[Mark, ...]) -> list[dict[str, Any]]:
    visible = {*scored, *state.marks_in_play()}
    shown = [mark for mark in state.marks if mark in visible]
    rooms = [mark.room for mark in shown]
    return [
        {
            **mark._asdict(),
            "seat": state.players.index(mark.player),
            "beside": rooms[:place].count(mark.room),
            "scored": mark in scored,
        }
        for place, mark in enumerate(shown)
    ]
