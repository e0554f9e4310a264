"""Food Chain (먹이사슬): thirteen secret animals hunt and hide for four rounds."""

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
    Cast,
    Fact,
    Game,
    Param,
    RulingPoint,
    SetOf,
    Trend,
    Verb,
    Word,
)
from replay.games.food_chain import play, view
from replay.games.food_chain.play.trace import traces
from replay.games.food_chain.rules import ANIMALS, FoodChain
from replay.kit import EACH, hunt, tally

ANIMAL = Word({name: animal.korean for name, animal in ANIMALS.items()})
HABITAT = Word({"sky": "하늘", "field": "들", "forest": "숲", "river": "강"})
CAUSE = Word({"eaten": "잡아먹힘", "bitten": "물림", "starved": "굶어 죽음", "forfeit": "기권"})
ROLE = Param("animal", ANIMAL, "동물")


def prize(state: FoodChain, player: str) -> int:
    return int(player in state.winners)


GAME = Game(
    slug="food-chain",
    version=2,
    state=FoodChain,
    view=view.view,
    guide=play.GUIDE,
    traces=traces,
    cast=Cast(players=(13, 13, 13)),
    verbs=(
        *hunt.shared_verbs(FoodChain, ROLE, Param("habitat", HABITAT, "지역")),
        Verb("predict", "예상", FoodChain.predict, "prediction", (ROLE,)),
        Verb("attack", "공격", FoodChain.attack, "attack", (hunt.TARGET,)),
    ),
    options=(hunt.ROUNDS,),
    rulings=(
        RulingPoint("second-peek", ("three", "crow"), "second-peek"),
        RulingPoint("attack-upward", ("nothing", "fatal"), "attack-upward"),
        RulingPoint("herd", hunt.FLOCK_TIMINGS, "herd-timing"),
        RulingPoint("hunger", ("total", "in-a-row"), "starvation"),
        RulingPoint("eagle", ("starves", "endures"), "starvation"),
        RulingPoint("snake-count", ("all", "killed"), "snake-goal"),
    ),
    facts=(
        *hunt.shared_facts(ANIMAL, HABITAT),
        Fact("prediction", ANIMAL, lambda state: state.chosen.get("predict"), trend=Trend.ONCE),
        Fact("alive", YES_NO, lambda state, p: p not in state.exits, EACH, Trend.FALLING),
        Fact("dead", SetOf(PLAYER), lambda state: state.exits, trend=Trend.RISING),
        Fact("deaths", INTEGERS, lambda state: len(state.exits), trend=Trend.RISING),
        hunt.exit_fact("died", hunt.ROUND, "round"),
        hunt.exit_fact("cause", CAUSE, "cause"),
        hunt.exit_fact("killer", PLAYER, "by"),
        tally("garnets", prize),
        tally("tokens", prize),
    ),
    strategies=play.STRATEGIES,
    move_cap=400,
)
