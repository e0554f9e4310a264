"""The Final (결승전): twelve items, and the best of three games."""

from replay.core import (
    HELPER,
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
    Variant,
    Verb,
    Word,
)
from replay.games.final import play, view
from replay.games.final.rules.seasons import GAMES, SEASONS
from replay.games.final.rules.state import Final
from replay.kit import EACH, WHO, nth

ITEM = Word(
    {name: item.korean for season in SEASONS.values() for name, item in season.items.items()}
)
FIRST_GAME = Word(
    {game: GAMES[game] for s in SEASONS.values() if s.chooser for game in s.openers()}
)
SEASON = Word({name: name.replace("season-", "시즌") for name in SEASONS})
NUMBER = Number(1, 3)
ITEM_PARAM = Param("item", ITEM, "아이템")
DRAW = (Param("guest", HELPER, "게스트"), ITEM_PARAM)


def supporters(final: Final, player: str) -> list[str]:
    return [guest for guest, supported in final.supports.items() if supported == player]


def game_of(final: Final, number: int) -> str | None:
    return nth(final.order, number)


def winner_of(final: Final, number: int) -> str | None:
    return nth(final.results, number)


def in_play(final: Final, player: str, number: int) -> tuple[str, ...]:
    """Only of a game that has been played: until then, an item may be copied or nullified."""
    return final.in_play[player, number] if number <= final.round else ()


def played(final: Final, player: str) -> list[str]:
    """A nullify is noted under the finalist who lost by it."""
    copied = final.copied and final.copied.player == player
    nullified = final.nullified and final.nullified.player != player
    return ["copy"] * bool(copied) + ["nullify"] * bool(nullified)


GAME = Game(
    slug="final",
    version=1,
    state=Final,
    view=view.view,
    guide=play.GUIDE,
    cast=Cast(helpers=(1, 11, 11)),
    verbs=(
        Verb("draw", "추첨", Final.draw, "support", DRAW, by_dealer=True),
        Verb("give", "지지", Final.give, "support", (WHO,)),
        Verb("choose", "선택", Final.choose, "order", (Param("game", FIRST_GAME, "게임"),)),
        Verb("copy", "복사", Final.copy, "copy", (ITEM_PARAM,)),
        Verb("nullify", "무효화", Final.nullify, "nullify", (ITEM_PARAM,)),
        Verb("pass", "보류", Final.save_items, "timing"),
        Verb("result", "결과", Final.result, "best-of-three", (WHO,), by_dealer=True),
    ),
    options=(
        Option("richer", PLAYER, None, assumed=True),
        Option("odds", Word({"items": "아이템 반영", "even": "반반"}), "items", assumed=True),
        Option("variant", SEASON, "season-2"),
    ),
    rulings=(
        RulingPoint("copy", ("any", "opponents"), "copy"),
        RulingPoint("nullify-copy", ("allowed", "barred"), "nullify"),
    ),
    variants=tuple(Variant(name, {"variant": name}) for name in SEASONS if name != "season-2"),
    facts=(
        Fact("items", SetOf(ITEM), lambda final, p: final.given[p], EACH, Trend.RISING),
        Fact("supporters", SetOf(HELPER), supporters, EACH, Trend.RISING),
        Fact("game", Word(GAMES), game_of, (NUMBER,), Trend.ONCE),
        Fact("game-winner", PLAYER, winner_of, (NUMBER,), Trend.ONCE),
        Fact("in-play", SetOf(ITEM), in_play, (PLAYER, NUMBER), Trend.ONCE),
        Fact("played", SetOf(ITEM), played, EACH, Trend.RISING),
        Fact("copied", ITEM, lambda final: final.copied and final.copied.item, (), Trend.ONCE),
        Fact("nullified", ITEM, lambda f: f.nullified and f.nullified.item, (), Trend.ONCE),
    ),
    strategies={"patient": play.patient, "strong": play.patient},
    effort={"strong": 1},
    usual_effort=0.25,
    score_trend=Trend.RISING,
    move_cap=60,
)
