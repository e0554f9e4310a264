"""Gyul Hap (결! 합!): find the sets among nine pictures, and be first to see that none is left."""

from replay.core import (
    HELPER,
    INTEGERS,
    PLAYER,
    YES_NO,
    Cast,
    Fact,
    Game,
    ListOf,
    Number,
    Option,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Variant,
    Verb,
    Word,
)
from replay.games.gyul_hap import play, view
from replay.games.gyul_hap.rules import GYUL_POINTS, ITEMS, ON_SHOW, PICTURE, SILENT_TURNS, GyulHap
from replay.kit import EACH, tally

DEALT = (Param("picture", PICTURE, "그림"),)
NAMED = (Param("pictures", SetOf(Number(1, ON_SHOW)), "번호"),)
USED = (Param("item", Word(ITEMS), "아이템"),)
SEASON = Word({"season-2": "시즌2", "season-1": "시즌1", "season-4": "시즌4"})


def calls_worth(name: str, points: int) -> Fact:
    return tally(name, lambda state, player: state.calls_worth(player, points))


GAME = Game(
    slug="gyul-hap",
    version=1,
    state=GyulHap,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(helpers=(0, 0, 11)),
    verbs=(
        Verb("deal", "공개", GyulHap.deal, "pictures", DEALT, by_dealer=True),
        Verb("hap", "합", GyulHap.hap, "turns", NAMED),
        Verb("gyul", "결", GyulHap.gyul, "turns"),
        Verb("pass", "패스", GyulHap.keep_silent, "turns"),
        Verb("late", "시간초과", GyulHap.late, "turns"),
        Verb("use", "사용", GyulHap.use, "item-timing", USED),
        Verb("save", "보류", GyulHap.save, "item-timing"),
    ),
    options=(
        Option("rounds", Number(1, 20), 10),
        Option("garnets", Number(0, 200), None, per=PLAYER),
        Option("variant", SEASON, "season-2"),
        Option("backs", PLAYER, None, per=HELPER),
        *(Option(item, Number(0, 3), 0, per=PLAYER) for item in ITEMS),
    ),
    rulings=(
        RulingPoint("passes", tuple(SILENT_TURNS), "six-passes"),
        RulingPoint("opener", ("next", "alternate"), "opener"),
        RulingPoint("guest-tries", ("each", "one"), "guest-tries"),
        RulingPoint("double", ("own", "both"), "whose-double"),
    ),
    variants=(
        Variant("season-1", {"variant": "season-1", **dict.fromkeys(ITEMS, 1)}, helpers=11),
        Variant("season-4", {"variant": "season-4"}),
    ),
    facts=(
        Fact("board", ListOf(PICTURE), GyulHap.in_play),
        Fact("haps-left", INTEGERS, lambda state: len(state.left)),
        calls_worth("haps", 1),
        calls_worth("gyuls", GYUL_POINTS),
        calls_worth("mistakes", -1),
        tally("guest-haps", lambda state, player: state.guest_haps[player]),
        Fact("first-ahead", PLAYER, GyulHap.first_ahead, trend=Trend.ONCE),
        Fact("led", YES_NO, lambda state, p: p in state.leaders, EACH, Trend.RISING),
        Fact("garnets", INTEGERS, GyulHap.garnets, EACH),
    ),
    strategies={"spotter": play.spotter, "flawless": play.flawless, "strong": play.flawless},
    effort={"strong": 1},
    usual_effort=0.15,
    has_secrets=False,
    move_cap=6000,
)
