"""King Game (왕 게임): each king splits the room in two, and the minority finger scores."""

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    Number,
    Option,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.games.king_game import play, view
from replay.games.king_game.rules import KingGame
from replay.kit import EACH, WHO, nth, tally

FINGER = Word({"thumb": "엄지", "index": "검지"})
ZONE = Word({"a": "A", "b": "B"})
ROUND = Number(1, 16)
PERSON = (WHO,)


def king(state: KingGame, round_number: int) -> str | None:
    return nth(state.kings, round_number)


def reign(state: KingGame, player: str) -> int | None:
    return state.kings.index(player) + 1 if player in state.kings else None


def scorers(state: KingGame, round_number: int) -> tuple[str, ...]:
    return state.rounds[round_number - 1].scorers if round_number <= state.round else ()


DIVISION = Param("zone", SetOf(PLAYER), "구역")

GAME = Game(
    slug="king-game",
    version=2,
    state=KingGame,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(players=(5, 11, 16)),
    verbs=(
        Verb("vote", "투표", KingGame.vote, "election", PERSON),
        Verb("draw", "추첨", KingGame.draw, "election-tie", PERSON, by_dealer=True),
        Verb("choose", "선택", KingGame.choose, "fingers", (Param("finger", FINGER, "손가락"),)),
        Verb("divide", "배치", KingGame.divide, "zones", (DIVISION,), form=view.zone_form),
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
        Fact("reign", ROUND, reign, EACH, Trend.ONCE),
        Fact("finger", FINGER, KingGame.finger, (PLAYER, ROUND), Trend.ONCE),
        Fact("zone", ZONE, KingGame.zone, (PLAYER, ROUND), Trend.ONCE),
        Fact("scorers", SetOf(PLAYER), scorers, (ROUND,), Trend.ONCE),
        tally("rebellions", KingGame.rebellions),
        Fact("garnets", INTEGERS, KingGame.garnets, EACH),
    ),
    usual_effort=0.2,
    strategies={"schemer": play.schemer},
    score_trend=Trend.RISING,
    move_cap=500,
)
