"""Seven Commandments (7계명): vote the rules into being, each for a secret purpose."""

from random import Random

from replay.core import (
    INTEGERS,
    PLAYER,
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
    SetOf,
    Trend,
    Verb,
)
from replay.games.seven_commandments.assembly import VOTE
from replay.games.seven_commandments.bills import BILL, COLOUR, PERMANENT, ROLE, SLUG
from replay.games.seven_commandments.interest import Interest
from replay.games.seven_commandments.steering import SevenCommandments as Rules

WHO, CHIP = Param("player", PLAYER, "대상"), Param("colour", COLOUR, "색")
ASSIGN = (WHO, Param("role", ROLE, "개인법안"))
EXCHANGE = (
    Param("pays", SetOf(COLOUR), "냄", named=True),
    Param("gets", COLOUR, "받음", named=True),
)


def self_interest(seat: Seat, rng: Random) -> Move:
    view = seat.view
    own, motion = view["seats"][seat.player], view["motion"]
    counts = {p: len(shown["chips"]) + shown["hidden_chips"] for p, shown in view["seats"].items()}
    secrets = (own["role"], own["colour"], tuple(own["chips"]), own["wildcards"])
    interest = Interest(seat.player, *secrets, view["worth"], counts)
    if motion and motion["passed"] is None:
        banned = any(law["bill"] == "ban-absolute" for law in view["laws"])
        return interest.vote(motion["bill"], motion["proposer"] == seat.player, not banned, rng)
    return interest.choose(seat.moves(), rng)


def passed_bills(state: Rules) -> list[str]:
    return [motion.bill for motion in state.motions if motion.passed]


def proposals(state: Rules, player: str) -> int:
    return state.proposed[player]


GAME = Game(
    slug=SLUG,
    version=2,
    state=Rules,
    cast=Cast(players=(3, 9, 9)),
    verbs=(
        Verb("assign", "배분", Rules.assign, "personal-bills", ASSIGN, by_dealer=True),
        Verb("draw", "뽑기", Rules.draw, "starting-chips", (WHO, CHIP), by_dealer=True),
        Verb("declare", "색지정", Rules.declare, "colour-choice", (CHIP,)),
        Verb("propose", "제시", Rules.propose, "proposing", (Param("bill", BILL, "법안"),)),
        Verb("vote", "투표", Rules.vote, "majority", (Param("vote", VOTE, "표"),)),
        Verb("pick", "선택", Rules.pick, "bill-table", (CHIP,)),
        Verb("tax", "지목", Rules.tax, "personal-table", (WHO,)),
        Verb("return", "반납", Rules.return_chip, "personal-table", (CHIP,)),
        Verb("give", "양도", Rules.give, "bill-table", (WHO, CHIP)),
        Verb("give-wildcard", "와일드카드양도", Rules.give_wildcard, "bill-table", (WHO,)),
        Verb("exchange", "교환", Rules.exchange, "bill-table", EXCHANGE),
        Verb("redeem", "와일드카드교환", Rules.redeem, "bill-table", (CHIP,)),
        Verb("time-up", "시간종료", Rules.time_up, "last-chance", by_dealer=True),
        Verb("pass", "패스", Rules.decline, "last-chance"),
    ),
    options=(
        Option("chips", Number(1, 9), 4),
        Option("blank-limit", Number(1, 9), 3, assumed=True),
        Option("ascetic-bonus", Number(0, 99), 10, assumed=True),
        Option("permanent", SetOf(BILL), PERMANENT, assumed=True),
    ),
    rulings=(
        RulingPoint("cards", ("spent", "reusable"), "card-reuse"),
        RulingPoint("no-wildcard", ("absolute", "ordinary"), "unbacked-vote"),
        RulingPoint("tied-vote", ("rejected", "passed"), "tied-vote"),
        RulingPoint("oldest", ("unless-permanent", "always"), "permanent"),
        RulingPoint("colour-choice", ("start", "end"), "colour-choice"),
    ),
    facts=(
        Fact("role", ROLE, lambda state, p: state.roles.get(p), (PLAYER,), Trend.ONCE),
        Fact("colour", COLOUR, lambda state, p: state.colours.get(p), (PLAYER,), Trend.ONCE),
        Fact("holds", SetOf(COLOUR), lambda state, p: state.chips[p].listed(), (PLAYER,)),
        Fact("chips", INTEGERS, lambda state, p: len(state.chips[p]), (PLAYER,)),
        Fact("wildcards", INTEGERS, lambda state, p: state.wildcards[p], (PLAYER,)),
        Fact("commandments", ListOf(BILL), lambda state: state.laws),
        Fact("passed", SetOf(BILL), passed_bills, trend=Trend.RISING),
        Fact("proposals", INTEGERS, proposals, (PLAYER,), Trend.RISING),
        Fact("stripped", INTEGERS, lambda state, p: state.stripped[p], (PLAYER,), Trend.RISING),
        Fact("garnets", INTEGERS, Rules.garnets, (PLAYER,), Trend.RISING),
        Fact("tokens", INTEGERS, Rules.tokens, (PLAYER,), Trend.RISING),
    ),
    strategies={"self-interest": self_interest},
    move_cap=3000,
)
