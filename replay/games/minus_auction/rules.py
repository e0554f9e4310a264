"""The cubes are drawn one by one, and each goes round the table until someone takes it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from replay.core import DEALER, Refusal, Setup
from replay.core.rulebook import fault
from replay.kit import Choice, MainMatch, first_and_last, without

CUBES = tuple(range(-3, -36, -1))
PRIZE_GARNETS = 5


class Sale(NamedTuple):
    player: str
    cube: int
    chips: int
    garnets: int


def runs(cubes: Collection[int]) -> list[list[int]]:
    """The cubes in groups of consecutive numbers, from nearest zero down."""
    found: list[list[int]] = []
    for cube in sorted(cubes, reverse=True):
        if found and found[-1][-1] == cube + 1:
            found[-1].append(cube)
        else:
            found.append([cube])
    return found


def counted(run: list[int], ruling: str) -> int:
    return run[0] if ruling == "nearest-zero" else run[-1]


class MinusAuction(MainMatch):
    """`lot` is the cube on offer, and `paid` the pile beside it."""

    __slots__ = (
        "bag", "chips", "cubes", "garnet_passes", "hidden", "last_pass", "lot", "paid", "purse",
        "sales", "turn",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.bag = CUBES
        self.hidden: tuple[int, ...] = ()
        self.lot: int | None = None
        self.turn = self.players[0]
        self.paid = {"chip": 0, "garnet": 0}
        self.last_pass: tuple[str, str] | None = None
        self.sales: tuple[Sale, ...] = ()
        self.chips: dict[str, int] = dict.fromkeys(self.players, setup.option("chips"))
        self.purse = {p: self.starting_garnets(p) for p in self.players}
        self.cubes: dict[str, frozenset[int]] = dict.fromkeys(self.players, frozenset())
        self.garnet_passes = dict.fromkeys(self.players, 0)
        brought, stated = sum(self.purse.values()), setup.option("all-garnets")
        if stated not in (None, brought):
            raise fault("minus-auction", "garnets-differ", brought=brought, stated=stated)

    def movers(self) -> tuple[str, ...]:
        return (DEALER if self.lot is None else self.turn,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if actor == DEALER:
            yield Choice(self._dealers_verb(), self.bag)
        else:
            yield Choice("take")
            yield Choice("pass", self.payments(actor))

    def _dealers_verb(self) -> str:
        return "hide" if len(self.hidden) < self.setup.option("hidden") else "draw"

    def hide(self, dealer: str, cube: int) -> None:
        if self._dealers_verb() != "hide":
            raise Refusal("enough-hidden", "hidden-cube")
        self._remove_from_bag(cube)
        self.hidden += (cube,)
        self.tell("hid", "hidden-cube")
        self.confide((), "hidden-is", "hidden-cube", cubes=(cube,))

    def draw(self, dealer: str, cube: int) -> None:
        if self._dealers_verb() != "draw":
            raise Refusal("hide-first", "hidden-cube")
        self._remove_from_bag(cube)
        self.lot = cube
        self.tell("drawn", "lot", lot=self.round + 1, cube=cube)

    def _remove_from_bag(self, cube: int) -> None:
        if cube not in self.bag:
            raise Refusal("cube-gone", "hidden-cube" if cube in self.hidden else "cubes", cube=cube)
        self.bag = without(self.bag, cube)

    def refuse(self, player: str, payment: str) -> None:
        if payment == "chip":
            if payment not in self.payments(player):
                raise Refusal("no-chip", "no-chips", player=player)
            self.chips[player] -= 1
        else:
            if bar := self._garnet_bar(player):
                raise Refusal(bar, "garnet-pass", player=player)
            self.purse[player] -= 1
            self.garnet_passes[player] += 1
        self.paid[payment] += 1
        self.last_pass = (player, payment)
        self.turn = self.players[(self.players.index(player) + 1) % len(self.players)]
        clause = "pass" if payment == "chip" else "garnet-pass"
        self.tell("passed", clause, player=player, payment=payment)
        if payment == "garnet" and not self.chips[player]:
            self.tell("no-chip-left", "last-resort", player=player)

    def payments(self, player: str) -> tuple[str, ...]:
        """What the player could refuse with."""
        chip = ("chip",) if self.chips[player] else ()
        return chip if self._garnet_bar(player) else (*chip, "garnet")

    def _garnet_bar(self, player: str) -> str | None:
        """Why the player may not pay a garnet, as the code of a refusal."""
        if not self.purse[player]:
            return "no-garnet"
        if self.setup.ruling("garnet-use") == "banned":
            return "garnets-banned"
        if not self.chips[player] and self.setup.ruling("garnet-pass") == "needs-chip":
            return "garnet-needs-chip"
        return None

    def take(self, player: str) -> None:
        assert self.lot is not None
        cube, chips, garnets = self.lot, self.pile("chip"), self.pile("garnet")
        if not self.payments(player):
            self.tell("must-take", "no-chips", player=player)
        self.cubes[player] |= {cube}
        self.chips[player] += chips
        self.purse[player] += garnets
        self.sales += (Sale(player, cube, chips, garnets),)
        self.lot, self.last_pass, self.paid = None, None, dict.fromkeys(self.paid, 0)
        self.round += 1
        self.tell("took", "take", player=player, cube=cube, chips=chips, score=self.score(player))
        if garnets:
            self.tell("took-garnets", "take", garnets=garnets)
        run = next(run for run in runs(self.cubes[player]) if cube in run)
        if len(run) > 1:
            self.tell("joined-run", "run", cube=counted(run, self.setup.ruling("run")))
        if not self.bag:
            self._close()

    def _close(self) -> None:
        if self.hidden:
            self.tell("hidden-is", "hidden-cube", cubes=self.hidden)
        # Clause "candidate".
        winners, losers = first_and_last(self)
        is_joint = len(set(winners).intersection(self.contenders())) > 1
        self.finish(winners, losers, "joint-win" if is_joint else "result")
        alone = len(self.winners) == 1
        for winner in self.winners:
            clause = "result" if alone else "joint-win"
            self.tell("prize", clause, player=winner, tokens=self.tokens(winner))
            clause = "result" if alone else "joint-prize"
            self.tell("prize-garnets", clause, player=winner, garnets=self.prize(winner))

    def pile(self, payment: str) -> int:
        return self.paid[payment]

    # Clause "score".
    def score(self, player: str) -> int:
        rule = self.setup.ruling("run")
        return self.chips[player] + sum(counted(run, rule) for run in runs(self.cubes[player]))

    def prize(self, player: str) -> int:
        if player not in self.winners:
            return 0
        is_split = self.setup.ruling("joint-prize") == "split"
        return PRIZE_GARNETS // len(self.winners) if is_split else PRIZE_GARNETS

    def garnets(self, player: str) -> int:
        return self.purse[player] + self.prize(player)

    def taker(self, lot: int) -> str | None:
        return self.sales[lot - 1].player if lot <= self.round else None
