"""Same Picture Hunt (같은 그림 찾기): a memory race along two conveyor belts."""

from functools import partial

from replay.core import (
    PLAYER,
    YES_NO,
    Fact,
    Game,
    ListOf,
    Number,
    Option,
    Param,
    RulingPoint,
    Trend,
    Variant,
    Verb,
    Word,
)
from replay.games.same_picture_hunt import play, rules, view
from replay.games.same_picture_hunt.rules import BELT, PANEL, PICTURE, SamePictureHunt
from replay.kit import EACH, WHO, tally

ROLE = Word({"ahead": "앞", "behind": "뒤", "level": "같은 칸"})
ON_PANEL, ON_BELT = Param("panel", PANEL, "그림판"), Param("player", PLAYER, "벨트")
SHOWN = Param("picture", PICTURE, "그림")

GAME = Game(
    slug="same-picture-hunt",
    version=2,
    state=SamePictureHunt,
    view=view.view,
    guide=play.GUIDE,
    verbs=(
        Verb("hide", "숨김", SamePictureHunt.hide, "panels", (ON_PANEL, SHOWN), by_dealer=True),
        Verb("lay", "배치", SamePictureHunt.lay, "belts", (ON_BELT, SHOWN), by_dealer=True),
        Verb("toss", "동전", SamePictureHunt.toss, "coin", (WHO,), by_dealer=True),
        Verb("flip", "열기", SamePictureHunt.flip, "flip", (ON_PANEL,)),
        Verb("stop", "멈춤", SamePictureHunt.stop, "match"),
    ),
    options=(
        Option("variant", Word({"seasons-1-2": "시즌1·2", "season-4": "시즌4"}), "seasons-1-2"),
        Option("garnets", Number(0, 200), 0, per=PLAYER),
        Option("start", Number(1, BELT - 1), None, per=PLAYER),
    ),
    rulings=(
        RulingPoint("deck", ("own", "shared"), "deck"),
        RulingPoint("level-garnets", ("tenth", "eighth"), "level-garnets"),
    ),
    variants=(Variant("season-4", {"variant": "season-4"}),),
    facts=(
        Fact("role", ROLE, rules.role, EACH, Trend.ONCE),
        Fact("picture", PICTURE, lambda state, p: state.behind.get(p), (PANEL,), Trend.ONCE),
        Fact("belt", ListOf(PICTURE), lambda state, p: state.belts[p], EACH),
        tally("matches", lambda state, p: state.matches[p]),
        tally("opened", rules.opened),
        tally("repeats", lambda state, p: state.repeats[p]),
        Fact("led", YES_NO, lambda state, p: p in state.leaders, EACH, Trend.RISING),
        Fact("fell", PLAYER, rules.fell, trend=Trend.ONCE),
    ),
    strategies={
        "recall": play.recall,
        "stall": partial(play.recall, stall=True),
        "strong": play.strong,
    },
    effort={"strong": 1},
    usual_effort=0.15,
    has_rounds=False,
    move_cap=1000,
)
