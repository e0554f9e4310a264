"""Sun Moon Star (해 달 별): two players bet on the symbols that onlookers have hidden."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import ceil, floor
from random import Random
from typing import Any

from replay.core import (
    DEALER,
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    History,
    Move,
    Number,
    Option,
    Param,
    Refusal,
    RulingPoint,
    Seat,
    Setup,
    State,
    Trend,
    Verb,
    Word,
)

SYMBOL = Word({"sun": "해", "moon": "달", "star": "별"})
SYMBOLS = tuple(SYMBOL.words)
STAKE = Number(0, INTEGERS.high)
ROUND = Number(1, 40)
PAYOUT = 3
# How many rounds from the end `overtake` starts to plan its bets.
_HORIZON = 3

Bet = tuple[int, int, int]


class SunMoonStar(State):
    """`past` holds, for each round, the symbol and then each seat's bet."""

    __slots__ = ("bets", "chips", "past")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.chips: dict[str, int] = dict.fromkeys(self.players, setup.option("chips"))
        self.bets: dict[str, Bet] = {}
        self.past: History[tuple[str, Bet, Bet]] = History()

    def movers(self) -> tuple[str, ...]:
        if len(self.bets) == 2:
            return (DEALER,)
        return (self.players[(self.round + len(self.bets)) % 2],)

    def rival(self, player: str) -> str:
        return self.players[player == self.players[0]]

    def limits(self, player: str) -> tuple[int, int]:
        """The least and the most that the player whose turn it is may stake."""
        rival = self.rival(player)
        if rival in self.bets:
            return 2 * sum(self.bets[rival]), self.chips[player]
        return 0, min(self.chips[player], self.chips[rival] // 2)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if actor == DEALER:
            yield from (Move(DEALER, "reveal", (symbol,)) for symbol in SYMBOLS)
            return
        least, most = self.limits(actor)
        for total in range(least, most + 1):
            for sun in range(total + 1):
                for moon in range(total - sun + 1):
                    yield Move(actor, "bet", (sun, moon, total - sun - moon))

    def random_move(self, actor: str, rng: Random) -> Move:
        if actor == DEALER:
            return Move(DEALER, "reveal", (rng.choice(SYMBOLS),))
        least, most = self.limits(actor)
        # Number the bets by their total, draw one, then split that total evenly at random.
        drawn = rng.randrange(_bets_under(least), _bets_under(most + 1))
        total = bisect_right(range(most + 1), drawn, key=_bets_under) - 1
        low, high = sorted(rng.sample(range(total + 2), 2))
        return Move(actor, "bet", (low, high - low - 1, total + 1 - high))

    def hint(self, actor: str, rng: Random) -> Move:
        """Mostly the least, the most or something between on one symbol, as people bet."""
        if actor == DEALER or rng.random() < 0.25:
            return self.random_move(actor, rng)
        least, most = self.limits(actor)
        return _all_on(
            actor, rng.choice(SYMBOLS), rng.choice((least, most, rng.randint(least, most)))
        )

    def bet(self, player: str, sun: int, moon: int, star: int) -> None:
        total = sun + moon + star
        least, most = self.limits(player)
        is_first = not self.bets
        if total > self.chips[player]:
            raise Refusal("short", "chips", player=player, total=total, chips=self.chips[player])
        if total > most:
            raise Refusal("over-half", "first-bet", player=player, total=total, most=most)
        if total < least:
            raise Refusal("under-double", "second-bet", player=player, total=total, least=least)
        self.bets[player] = (sun, moon, star)
        clause = "first-bet" if is_first else "second-bet"
        if not total:
            self.tell("no-bet", clause, player=player)
        elif total in (sun, moon, star):
            symbol = SYMBOLS[(sun, moon, star).index(total)]
            self.tell("bet", clause, player=player, total=total, symbol=symbol)
        else:
            self.tell("split-bet", clause, player=player, sun=sun, moon=moon, star=star)

    def reveal(self, dealer: str, symbol: str) -> None:
        self.round += 1
        self.tell("revealed", "symbols", symbol=symbol, round=self.round)
        for player, bet in self.bets.items():
            won = PAYOUT * bet[SYMBOLS.index(symbol)]
            self.chips[player] += won - sum(bet)
            if any(bet):
                self.tell(
                    "paid" if won else "missed",
                    "payout",
                    player=player,
                    won=won,
                    chips=self.chips[player],
                )
        self.past = self.past.plus((symbol, self.bets[self.players[0]], self.bets[self.players[1]]))
        self.bets = {}
        self._finish_if_decided()

    def _finish_if_decided(self) -> None:
        first, second = self.chips.values()
        if not first and not second:
            self.finish((), self.players, "both-broke")
        elif not first or not second:
            self.finish(self.best(self.players), self.worst(self.players), "broke")
        elif self.round < self.setup.option("rounds"):
            return
        elif first != second:
            self.finish(self.best(self.players), self.worst(self.players), "result")
        elif self.setup.ruling("tie") == "shared":
            self.finish(self.players, (), "tie")
        else:
            self.tell("extra-round", "tie")

    def score(self, player: str) -> int:
        return self.chips[player]

    def symbol(self, round_number: int) -> str | None:
        return self.past[round_number - 1][0] if round_number <= self.round else None

    def view(self, viewer: str | None) -> dict[str, Any]:
        def stakes(bet: Bet) -> dict[str, int]:
            return dict(zip(SYMBOLS, bet, strict=True))

        mover = self.movers()[0]
        rounds = max(self.setup.option("rounds"), self.round + (not self.over))
        return {
            "scores": dict(self.chips),
            "rounds": rounds,
            "to_come": list(range(self.round + 1, rounds + 1)),
            "first": self.players[self.round % 2],
            "limits": None if self.over or mover == DEALER else list(self.limits(mover)),
            "bets": {player: stakes(bet) for player, bet in self.bets.items()},
            "past": [
                {
                    "symbol": symbol,
                    "bets": {self.players[0]: stakes(one), self.players[1]: stakes(other)},
                }
                for symbol, one, other in self.past.latest(ROUND.high)
            ],
        }


def _bets_under(total: int) -> int:
    """How many different bets stake less than `total`."""
    return total * (total + 1) * (total + 2) // 6


def _all_on(player: str, symbol: str, stake: int) -> Move:
    return Move(player, "bet", tuple(stake * (other == symbol) for other in SYMBOLS))


def hedge(seat: Seat, rng: Random) -> Move:
    """An even spread returns its stake, so risk nothing; but when behind at the end, gamble."""
    least, most = seat.view["limits"]
    chips = seat.view["scores"]
    behind = max(chips.values()) - chips[seat.player]
    if behind and len(seat.view["to_come"]) <= 2:
        return _all_on(seat.player, rng.choice(SYMBOLS), min(most, max(least, behind // 2 + 1)))
    return _spread(seat.player, least, most, rng)


def _spread(player: str, least: int, most: int, rng: Random) -> Move:
    total = min(most, least + -least % len(SYMBOLS))
    stakes = [(total + extra) // len(SYMBOLS) for extra in range(len(SYMBOLS))]
    rng.shuffle(stakes)
    return Move(player, "bet", tuple(stakes))


def _overtake(seat: Seat, rng: Random) -> Move:
    """Stakes nothing first, since the rival could copy it. Second, bets to finish ahead."""
    view, player = seat.view, seat.player
    if not view["bets"]:
        return Move(player, "bet", (0, 0, 0))
    ((rival, bet),) = view["bets"].items()
    least, chips = view["limits"]
    kept = view["scores"][rival] - sum(bet.values())
    # Cheapest symbol to beat first, and equal ones by lot.
    order = sorted(rng.sample(SYMBOLS, len(SYMBOLS)), key=bet.get)
    left = len(view["to_come"])
    if left <= _HORIZON:
        stakes = _best_stakes(chips, least, tuple(kept + PAYOUT * bet[s] for s in order), left - 1)
        return Move(player, "bet", tuple(stakes[order.index(symbol)] for symbol in SYMBOLS))
    if PAYOUT * chips <= view["scores"][rival]:
        return _all_on(player, order[0], chips)
    return _spread(player, least, chips, rng)


@cache
def _ladder(rounds: int) -> tuple[Fraction, ...]:
    """Item k is the share of the rival's stack that wins in k of the ways that the last `rounds`
    cups can fall, for whoever bets first next. It treats chips as divisible."""
    if not rounds:
        return Fraction(0), Fraction(1)
    cheapest: dict[int, Fraction] = {}
    for rungs in product(enumerate(_ladder(rounds - 1)), repeat=len(SYMBOLS)):
        ways, cost = sum(k for k, _ in rungs), sum(share for _, share in rungs) / Fraction(PAYOUT)
        cheapest[ways] = min(cost, cheapest.get(ways, cost))
    # The ways that one wins are those that the rival cannot afford.
    return Fraction(0), *(1 / cheapest[ways] for ways in range(max(cheapest), 0, -1))


@lru_cache(maxsize=4096)
def _best_stakes(chips: int, least: int, rival: tuple[int, ...], rounds: int) -> tuple[int, ...]:
    """The bet that climbs the most rungs, given the rival's stack after each symbol."""
    # Whoever has the match's last bet must pass a rung; the other need only reach it.
    enough = ceil if rounds % 2 else lambda stack: floor(stack) + 1
    targets = [[0, *(max(1, enough(r * stack)) for r in _ladder(rounds)[1:])] for stack in rival]
    plans = []
    # A chip on every symbol is as good as three kept back, so only the remainder matters.
    for kept in range(min(PAYOUT, chips - least + 1)):
        prices = [
            {max(0, -((kept - t) // PAYOUT)): k for k, t in enumerate(row)} for row in targets
        ]
        for stakes in product(*prices):
            if (spare := chips - kept - sum(stakes)) >= 0:
                rungs = sum(price[stake] for price, stake in zip(prices, stakes, strict=True))
                plans.append((rungs, min(stakes) * PAYOUT + kept + spare, spare, stakes))
    *_, spare, stakes = max(plans)
    padded = [stake + (spare + extra) // len(SYMBOLS) for extra, stake in enumerate(stakes)]
    needless = min(*padded, (sum(padded) - least) // len(SYMBOLS))
    return tuple(stake - needless for stake in padded)


GAME = Game(
    slug="sun-moon-star",
    version=1,
    state=SunMoonStar,
    cast=Cast(),
    verbs=(
        Verb(
            "bet",
            "베팅",
            SunMoonStar.bet,
            "turns",
            tuple(Param(en, STAKE, ko, default=0, named=True) for en, ko in SYMBOL.words.items()),
        ),
        Verb(
            "reveal",
            "공개",
            SunMoonStar.reveal,
            "payout",
            (Param("symbol", SYMBOL, "표식"),),
            by_dealer=True,
        ),
    ),
    options=(Option("rounds", Number(1, 12), 10), Option("chips", Number(1, 100), 4)),
    rulings=(RulingPoint("tie", ("shared", "extra-round"), "tie"),),
    facts=(
        Fact("symbol", SYMBOL, SunMoonStar.symbol, (ROUND,), Trend.ONCE),
        Fact("staked", INTEGERS, lambda state, player: sum(state.bets.get(player, ())), (PLAYER,)),
    ),
    strategies={"overtake": _overtake, "hedge": hedge},
    move_cap=300,
)
