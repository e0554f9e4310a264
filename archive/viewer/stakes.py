"""What winning and losing a match of the archive mean."""

from archive.models import Match
from replay.language.narration import Stakes

_STAKES: dict[str, Stakes] = {
    Match.Kind.MAIN: "danger",
    Match.Kind.DEATH: "elimination",
    Match.Kind.FINAL: "title",
    Match.Kind.GAME: "plain",
}


def stakes_of(match: Match) -> Stakes:
    return _STAKES[match.kind]
