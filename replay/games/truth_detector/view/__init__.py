"""What one person sees: everything but the other's password."""

from itertools import islice
from typing import Any

from replay.core import Text, knows
from replay.games.truth_detector.rules.pools import DIGITS, members, open_digits
from replay.games.truth_detector.rules.state import Entry, TruthDetector
from replay.games.truth_detector.view.wording import in_words

FEW = 12
ENTRIES_SHOWN = 60


def view(state: TruthDetector, viewer: str | None) -> dict[str, Any]:
    return {
        "scores": {player: state.score(player) for player in state.players},
        **turn(state, viewer),
        "sides": [_side(state, player, viewer) for player in state.players],
        "log": [_entry(entry, state.players) for entry in state.log.latest(ENTRIES_SHOWN)],
    }


def turn(state: TruthDetector, viewer: str | None) -> dict[str, Any]:
    return {
        "phase": state.phase,
        "asker": state.lead,
        "pending": state.pending(),
        "actions": state.actions,
        "may_ask": state.may_ask(),
        "may_guess": state.may_guess,
        "may_double": state.may_double(),
    }


def own_side(state: TruthDetector, player: str) -> tuple[str, int, int, int]:
    """The player's password, exemptions and pool, and the opponent's pool."""
    pools = state.pools
    return (
        state.passwords[player],
        state.exemptions[player],
        pools[player],
        pools[state.rival(player)],
    )


def _side(state: TruthDetector, player: str, viewer: str | None) -> dict[str, Any]:
    pool, count = state.pools[player], state.possible(player)
    return {
        "player": player,
        "is_set": bool(state.passwords[player]),
        "password": state.passwords[player] if knows(viewer, player) else "",
        "pool": f"{pool:x}",
        "possible": count,
        "halvings": (count - 1).bit_length(),
        "few": list(islice(members(pool), FEW)) if count <= FEW else [],
        "places": [[digit in digits for digit in DIGITS] for digits in open_digits(pool)],
        "exemptions": state.exemptions[player],
        "double_turns": state.double_turns[player],
    }


def _entry(entry: Entry, players: tuple[str, ...]) -> dict[str, Any]:
    words = in_words(entry.text) if entry.kind == "question" else Text(entry.text, entry.text)
    return {**entry._asdict(), "player": players[entry.seat], "en": words.en, "ko": words.ko}
