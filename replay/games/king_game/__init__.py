"""King Game (왕 게임): each king splits the room in two, and the minority finger scores."""

from random import Random

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    Move,
    Number,
    Option,
    Param,
    RulingPoint,
    Seat,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.games.king_game.court import DIVISION, REBELLION, SMALLEST_ZONE, KingGame

FINGER = Word({"thumb": "엄지", "index": "검지"})
ZONE = Word({"a": "A", "b": "B"})
ROUND = Number(1, 16)
PERSON = (Param("player", PLAYER, "플레이어"),)


def schemer(seat: Seat, rng: Random) -> Move | None:
    """As king, stand with two players who probably hold the other finger."""
    stage = seat.view["stage"]
    if stage == REBELLION:
        return None
    if stage != DIVISION:
        return seat.random_move(rng)
    players = seat.setup.roster.players
    others = [player for player in players if player != seat.player]
    if seat.view["round"] % 2 == 0:
        # The fingers are last round's, when scorers and non-scorers of one zone differed.
        zone_a, scorers = seat.view["last_zone_a"], seat.view["scorers"][-1]
        mates = [player for player in others if (player in zone_a) == (seat.player in zone_a)]
        unlike = [player for player in mates if (player in scorers) != (seat.player in scorers)]
        others = unlike if len(unlike) >= 2 else others
    company = rng.sample(others, min(2, len(players) - SMALLEST_ZONE - 1))
    return Move(seat.player, "divide", (tuple(sorted([seat.player, *company])),))


def king(state: KingGame, round_number: int) -> str | None:
    return state.kings[round_number - 1] if round_number <= len(state.kings) else None


def reign(state: KingGame, player: str) -> int | None:
    return state.kings.index(player) + 1 if player in state.kings else None


def scorers(state: KingGame, round_number: int) -> tuple[str, ...]:
    return state.scorers[round_number - 1] if round_number <= state.round else ()


GAME = Game(
    slug="king-game",
    version=2,
    state=KingGame,
    cast=Cast(players=(5, 11, 16)),
    verbs=(
        Verb("vote", "투표", KingGame.vote, "election", PERSON),
        Verb("draw", "추첨", KingGame.draw, "election-tie", PERSON, by_dealer=True),
        Verb("choose", "선택", KingGame.choose, "fingers", (Param("finger", FINGER, "손가락"),)),
        Verb("divide", "배치", KingGame.divide, "zones", (Param("zone", SetOf(PLAYER), "구역"),)),
        Verb("rebel", "반역", KingGame.rebel, "rebellion"),
        Verb("announce", "발표", KingGame.announce, "minority", by_dealer=True),
        Verb("crown", "승계", KingGame.crown, "succession", PERSON),
    ),
    options=(
        Option("garnets", Number(0, 200), 3, per=PLAYER, assumed=True),
        Option("rebellion-from", ROUND, 1, assumed=True),
    ),
    rulings=(
        RulingPoint("election-tie", ("run-off", "lot"), "election-tie"),
        RulingPoint("finger-change", ("optional", "compulsory"), "finger-change"),
        RulingPoint("rebellion", ("once-each", "reusable", "absent"), "rebellion"),
        RulingPoint("winner-in-danger", ("plays", "safe"), "winner-in-danger"),
    ),
    facts=(
        Fact("king", PLAYER, king, (ROUND,), Trend.ONCE),
        Fact("reign", ROUND, reign, (PLAYER,), Trend.ONCE),
        Fact("finger", FINGER, KingGame.finger, (PLAYER, ROUND), Trend.ONCE),
        Fact("zone", ZONE, KingGame.zone, (PLAYER, ROUND), Trend.ONCE),
        Fact("scorers", SetOf(PLAYER), scorers, (ROUND,), Trend.ONCE),
        Fact("rebellions", INTEGERS, KingGame.rebellions, (PLAYER,), Trend.RISING),
        Fact("garnets", INTEGERS, KingGame.garnets, (PLAYER,)),
    ),
    strategies={"schemer": schemer},
    score_trend=Trend.RISING,
    move_cap=500,
)
