"""Nothing is hidden. `x` and `y` count squares from the top left corner, a8."""

from typing import Any

from replay.games.laser_chess.rules.board import NAMES, RAYS, SIDES, STEPS, Board, Piece
from replay.games.laser_chess.rules.state import LaserChess


def glance(state: LaserChess, player: str) -> tuple[Board, int]:
    """The board, and the player's side."""
    return state.board, state.side(player)


def view(state: LaserChess, viewer: str | None) -> dict[str, Any]:
    last = state.last
    return {
        "scores": {player: state.score(player) for player in state.players},
        "sides": [
            {
                "player": owner,
                "side": SIDES[side],
                "to_move": not state.over and owner == state.lead,
                "fallen": [_shown(n, p) for _, n, p in state.fallen if p.side == side],
            }
            for side, owner in enumerate(state.owners)
        ],
        "turns": state.turns,
        "pieces": [_shown(square, piece) for square, piece in enumerate(state.board) if piece],
        "last": last
        and {
            "player": state.rival(state.lead),
            "start": _spot(last.start),
            "end": _spot(last.end),
            "quarters": last.quarters,
        },
        "beam": [_leg(*leg) for leg in state.shot.legs],
        "hits": [_shown(n, piece) for turn, n, piece in state.fallen if turn == state.turns],
    }


def _spot(square: int) -> dict[str, Any]:
    return {"square": NAMES[square], "x": square % 8, "y": 7 - square // 8}


def _shown(square: int, piece: Piece) -> dict[str, Any]:
    return {**_spot(square), "side": SIDES[piece.side], "kind": piece.kind, "facing": piece.facing}


def _leg(start: int, direction: int, end: int | None) -> dict[str, Any]:
    """A beam that leaves the board ends at its edge, with no square's name."""
    begin, (across, up) = _spot(start), STEPS[direction]
    length = len(RAYS[start][direction]) + 0.5
    outside = {"square": None, "x": begin["x"] + across * length, "y": begin["y"] - up * length}
    return {"start": begin, "end": outside if end is None else _spot(end), "direction": direction}
