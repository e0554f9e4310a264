"""The two bets, the payout and the result."""

from collections.abc import Iterator

from replay.core import DEALER, History, Refusal, Setup
from replay.kit import Choice, Duel, Splits

SYMBOLS = ("sun", "moon", "star")
PAYOUT = 3

Bet = tuple[int, int, int]


class SunMoonStar(Duel):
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
        return (self.rival(self.lead) if self.bets else self.lead,)

    def limits(self, player: str) -> tuple[int, int]:
        """The least and the most that the player whose turn it is may stake."""
        rival = self.rival(player)
        if rival in self.bets:
            return 2 * sum(self.bets[rival]), self.chips[player]
        return 0, min(self.chips[player], self.chips[rival] // 2)

    def choices(self, actor: str) -> Iterator[Choice]:
        if actor == DEALER:
            yield Choice("reveal", SYMBOLS)
        else:
            yield Choice("bet", rows=Splits(*self.limits(actor), len(SYMBOLS)))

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
        # Clause "split".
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
                key = "paid" if won else "missed"
                self.tell(key, "payout", player=player, won=won, chips=self.chips[player])
        self.past = self.past.plus((symbol, self.bets[self.players[0]], self.bets[self.players[1]]))
        self.bets = {}
        self.pass_lead()
        self._finish_if_decided()

    def _finish_if_decided(self) -> None:
        first, second = self.chips.values()
        if not first and not second:
            self.finish((), self.players, "both-broke")
        elif not first or not second:
            self.win(max(self.players, key=self.score), "broke")
        elif self.round < self.setup.option("rounds"):
            return
        elif first != second:
            self.win(max(self.players, key=self.score), "result")
        elif self.setup.ruling("tie") == "shared":
            self.finish(self.players, (), "tie")
        else:
            self.tell("extra-round", "tie")

    def score(self, player: str) -> int:
        return self.chips[player]

    def symbol(self, round_number: int) -> str | None:
        return self.past[round_number - 1][0] if round_number <= self.round else None
