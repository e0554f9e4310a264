"""What one person sees: everything but the other's password."""

from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from replay.core import Text, knows
from replay.games.truth_detector.pools import DIGITS, members, open_digits
from replay.games.truth_detector.questions import in_words

if TYPE_CHECKING:
    from replay.games.truth_detector.duel import TruthDetector

FEW = 12
ENTRIES_SHOWN = 60


class Entry(NamedTuple):
    """A question or a guess by one seat, and what came of it."""

    seat: int
    turn: int
    kind: str
    text: str
    doubled: bool
    outcome: str | None = None
    left: int | None = None
    answer: str | None = None
    disclosed: int | None = None
    exempted: bool = False


def duel_view(duel: "TruthDetector", viewer: str | None) -> dict[str, Any]:
    return {
        "scores": {player: duel.score(player) for player in duel.players},
        "phase": duel.phase,
        "asker": duel.players[duel.asker],
        "pending": duel.pending(),
        "actions": duel.actions,
        "may_ask": duel.may_ask(),
        "may_guess": duel.may_guess,
        "may_double": duel.may_double(),
        "sides": [_side(duel, seat, viewer) for seat in (0, 1)],
        "log": [_entry(entry, duel.players) for entry in duel.log.latest(ENTRIES_SHOWN)],
    }


def _side(duel: "TruthDetector", seat: int, viewer: str | None) -> dict[str, Any]:
    player, pool = duel.players[seat], duel.pools[seat]
    count = duel.possible[seat]
    return {
        "player": player,
        "is_set": bool(duel.passwords[seat]),
        "password": duel.passwords[seat] if knows(viewer, player) else "",
        "pool": f"{pool:x}",
        "possible": count,
        "halvings": (count - 1).bit_length(),
        "few": list(islice(members(pool), FEW)) if count <= FEW else [],
        "places": [[digit in digits for digit in DIGITS] for digits in open_digits(pool)],
        "exemptions": duel.exemptions[seat],
        "double_turns": duel.double_turns[seat],
    }


def _entry(entry: Entry, players: tuple[str, ...]) -> dict[str, Any]:
    words = in_words(entry.text) if entry.kind == "question" else Text(entry.text, entry.text)
    return {**entry._asdict(), "player": players[entry.seat], "en": words.en, "ko": words.ko}
