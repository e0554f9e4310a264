"""The only secret is a throw that waits for the other hand."""

from typing import Any

from replay.games.winning_streak.rules import WinningStreak


def view(state: WinningStreak, viewer: str | None) -> dict[str, Any]:
    """Until the next throw is chosen, it shows the hands just opened."""
    size = len(state.setup.roster.helpers)
    is_second = state.lead == state.players[1]
    bouts = state.bouts.latest(state.met + size * is_second)
    runs = {p: [bout for bout in bouts if bout.player == p] for p in state.players}
    shown = None if state.hands.cast else state.last_shown
    if shown:
        throws: dict[str, str | None] = dict(zip(shown[:2], shown.throws, strict=True))
    else:
        throws = state.hands.seen_by(viewer)
    facing = (state.lead, state.line[state.met]) if state.hands.waiting else ()
    return {
        "scores": dict(state.longest),
        "runner": None if state.over else state.lead,
        "streak": state.streak,
        "line": list(state.line),
        "to_come": list(state.line[state.met :]),
        "announced": dict(state.announced),
        "runs": {
            player: [{"opponent": bout.opponent, "won": bout.winner == player} for bout in run]
            for player, run in runs.items()
        },
        "hands": [
            {"person": person, "has_thrown": person in throws, "throw": throws.get(person)}
            for person in (shown[:2] if shown else facing)
        ],
        "winner": shown.winner if shown else None,
    }
