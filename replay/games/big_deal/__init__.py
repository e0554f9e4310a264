"""Big Deal (빅딜 게임): four secret pairs bargain over 24 pots of points."""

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
    Word,
)
from replay.games.big_deal.table import BigDeal
from replay.games.big_deal.terms import COLOURS, going_rate, members, offer, parties, supplied

COLOUR = Word(COLOURS)
POINTS = Number(0, 50)
ROUND = Number(1, 6)
WHO = Param("player", PLAYER, "플레이어")
WHICH = Param("colour", COLOUR, "색")
EACH = (PLAYER,)


def broker(seat: Seat, rng: Random) -> Move:
    """Pay the going rates to the party that leaves most for one's own pair."""
    view, master = seat.view, seat.player
    held = {one["player"]: one["colours"] for side in view["sides"] for one in side["people"]}
    hands = tuple((player, tuple(held[player])) for player in seat.setup.roster.players)
    known = (side for side in view["sides"] if side["score"] is not None)
    allies = {master, *(one["player"] for side in known for one in side["people"])}
    rates = {colour: going_rate(hands, colour, view["base"]) for colour in view["required"]}
    may_keep = seat.setup.ruling("master-share") == "always"
    required = tuple(view["required"])
    groups = parties(hands, required)
    best, most = Move(master, "cancel"), view["base"]
    for group in rng.sample(groups, min(len(groups), 12)):
        party = members(hands, group)
        colours = supplied(hands, party, required)
        keeps = may_keep and master not in party
        move = offer(master, party, [rates[colour] for colour in colours], view["pot"], keeps)
        gain = view["pot"] - sum(n for p, n in zip(*move.args, strict=True) if p not in allies)
        if gain >= most:
            best, most = move, gain
    return best


def holders(state: BigDeal, colour: str) -> list[str]:
    return [player for player, held in state.colours.items() if colour in held]


def master(state: BigDeal, number: int) -> str | None:
    return state.masters[number - 1] if number <= len(state.masters) else None


def leaders(state: BigDeal, round_number: int) -> frozenset[str]:
    return state.leaders[round_number - 1] if round_number <= state.round else frozenset()


GAME = Game(
    slug="big-deal",
    version=2,
    state=BigDeal,
    cast=Cast(players=(4, 8, 12), teams=("contestants", "guests")),
    verbs=(
        Verb(
            "pair",
            "짝",
            BigDeal.pair,
            "teams",
            (WHO, Param("guest", PLAYER, "게스트")),
            by_dealer=True,
        ),
        Verb("colour", "색깔", BigDeal.colour, "colours", (WHO, WHICH), by_dealer=True),
        Verb("master", "마스터", BigDeal.master, "master", (WHO,), by_dealer=True),
        Verb(
            "require",
            "참가조건",
            BigDeal.require,
            "requirement",
            (Param("colours", SetOf(COLOUR), "색"),),
            by_dealer=True,
        ),
        # Talk changes nothing, so it is replayed where it is on record and never invented.
        Verb(
            "ask",
            "호가",
            BigDeal.ask,
            "asking",
            (WHICH, Param("price", POINTS, "값")),
            regular=False,
        ),
        Verb(
            "deal",
            "거래",
            BigDeal.deal,
            "deal",
            (
                Param("party", ListOf(PLAYER), "참가자", consents=True),
                Param("points", ListOf(POINTS), "승점"),
            ),
        ),
        Verb("cancel", "취소", BigDeal.cancel, "cancel"),
    ),
    options=(Option("rounds", ROUND, 3),),
    rulings=(
        RulingPoint("master-share", ("always", "with-colour"), "master-share"),
        RulingPoint("joint-win", ("higher-contestant", "both"), "joint-win"),
        RulingPoint("triple-garnets", ("paid", "withheld"), "triple-win"),
        RulingPoint("last-tie", ("all", "lower-contestant"), "other-ties"),
    ),
    facts=(
        Fact("partner", PLAYER, lambda state, p: state.partners.get(p), EACH, Trend.ONCE),
        Fact("colours", SetOf(COLOUR), lambda state, p: state.colours[p], EACH, Trend.RISING),
        Fact("holders", SetOf(PLAYER), holders, (COLOUR,), Trend.RISING),
        Fact("team-score", INTEGERS, BigDeal.team_score, EACH, Trend.RISING),
        Fact("negotiations", INTEGERS, BigDeal.negotiations, trend=Trend.RISING, clock=True),
        Fact("master", PLAYER, master, (Number(1, 72),), Trend.ONCE),
        Fact("required", SetOf(COLOUR), lambda state: state.required),
        Fact("leaders", SetOf(PLAYER), leaders, (ROUND,), Trend.ONCE),
        Fact("garnets", INTEGERS, BigDeal.garnets, EACH, Trend.RISING),
        Fact("tokens", INTEGERS, BigDeal.tokens, EACH, Trend.RISING),
        Fact("cash", INTEGERS, BigDeal.cash, EACH, Trend.RISING),
    ),
    strategies={"broker": broker},
    score_trend=Trend.RISING,
    move_cap=300,
)
