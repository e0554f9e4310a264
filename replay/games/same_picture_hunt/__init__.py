"""Same Picture Hunt (같은 그림 찾기): a memory race along two conveyor belts."""

from functools import partial
from random import Random

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
    Cast,
    Fact,
    Game,
    ListOf,
    Move,
    Number,
    Option,
    Param,
    RulingPoint,
    Seat,
    Trend,
    Verb,
    Word,
)
from replay.games.same_picture_hunt.belts import (
    BELT,
    PANEL,
    PICTURE,
    SamePictureHunt,
    starting_card,
)

ROLE = Word({"ahead": "앞", "behind": "뒤", "level": "같은 칸"})


def recall(seat: Seat, rng: Random, *, stall: bool = False) -> Move:
    places, panels = seat.view["scores"], seat.view["panels"]
    own = places[seat.player]
    wanted = seat.view["belts"][seat.player][own]
    known = [panel["panel"] for panel in panels if panel["picture"] == wanted]
    if not known and seat.view["may_stop"] and sum(not panel["opened"] for panel in panels) > 1:
        return Move(seat.player, "stop")
    stalls = stall and own > min(places.values())
    others = [panel["panel"] for panel in panels if panel["opened"] == stalls]
    return Move(seat.player, "flip", (rng.choice(known or others or list(PANEL.words)),))


def role(state: SamePictureHunt, player: str) -> str:
    starts = {p: starting_card(state.setup, p)[0] for p in state.players}
    lead = 2 * starts[player] - sum(starts.values())
    return "ahead" if lead > 0 else "behind" if lead else "level"


def opened(state: SamePictureHunt, player: str) -> int:
    return sum(opener == player for opener in state.opened.values())


def fell(state: SamePictureHunt) -> str | None:
    return next((player for player, place in state.places.items() if not place), None)


GAME = Game(
    slug="same-picture-hunt",
    version=2,
    state=SamePictureHunt,
    cast=Cast(),
    verbs=(
        Verb(
            "hide",
            "숨김",
            SamePictureHunt.hide,
            "panels",
            (Param("panel", PANEL, "그림판"), Param("picture", PICTURE, "그림")),
            by_dealer=True,
        ),
        Verb(
            "lay",
            "배치",
            SamePictureHunt.lay,
            "belts",
            (Param("player", PLAYER, "벨트"), Param("picture", PICTURE, "그림")),
            by_dealer=True,
        ),
        Verb("flip", "열기", SamePictureHunt.flip, "flip", (Param("panel", PANEL, "그림판"),)),
        Verb("stop", "멈춤", SamePictureHunt.stop, "match"),
    ),
    options=(
        Option("garnets", Number(0, 200), 0, per=PLAYER),
        Option("start", Number(1, BELT - 1), None, per=PLAYER),
    ),
    rulings=(
        RulingPoint("deck", ("own", "shared"), "deck"),
        RulingPoint("level-garnets", ("tenth", "eighth"), "level-garnets"),
    ),
    facts=(
        Fact("role", ROLE, role, (PLAYER,), Trend.ONCE),
        Fact("picture", PICTURE, lambda state, p: state.behind.get(p), (PANEL,), Trend.ONCE),
        Fact("belt", ListOf(PICTURE), lambda state, p: state.belts[p], (PLAYER,)),
        Fact("matches", INTEGERS, lambda state, p: state.matches[p], (PLAYER,), Trend.RISING),
        Fact("opened", INTEGERS, opened, (PLAYER,), Trend.RISING),
        Fact("repeats", INTEGERS, lambda state, p: state.repeats[p], (PLAYER,), Trend.RISING),
        Fact("led", YES_NO, lambda state, p: p in state.leaders, (PLAYER,), Trend.RISING),
        Fact("fell", PLAYER, fell, trend=Trend.ONCE),
    ),
    strategies={"recall": recall, "stall": partial(recall, stall=True)},
    has_rounds=False,
    move_cap=1000,
)
