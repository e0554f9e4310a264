"""The cubes are drawn one by one, and each goes round the table until someone takes it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from replay.core import DEALER, Refusal, Setup
from replay.core.rulebook import fault
from replay.kit import Ballot, Choice, MainMatch, first_and_last, without

CUBES = tuple(range(-3, -36, -1))
PRIZE_GARNETS = 5
# Minus Auction II. No source gives the garnets that its players brought.
LOTS_BEFORE_BIDDING, CONSOLATION_GARNETS, ASSUMED_GARNETS = 17, 2, 10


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
    """`lot` is the cube on offer, and `paid` the pile beside it.

    In Minus Auction II the last of the `hidden` cubes is sold for garnets, so the `stage` goes
    from lots to bidding, to choosing, and back. `bids` has each player's latest bid."""

    __slots__ = (
        "bag", "bids", "buyer", "chips", "cubes", "garnet_passes", "hidden", "is_second",
        "last_pass", "lot", "paid", "purse", "put_back", "sales", "sold_after", "spent", "stage",
        "turn",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.is_second: bool = setup.option("variant") == "season-4"
        self.stage = "lots"
        self.bids: Ballot[int] = Ballot()
        self.buyer: str | None = None
        self.put_back: int | None = None
        # How many cubes had gone when the bidding began, and the garnets that it cost in all.
        self.sold_after: int | None = None
        self.spent = 0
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
        if self.to_hide() == len(CUBES):
            raise fault("minus-auction", "all-hidden")

    def starting_garnets(self, player: str) -> int:
        garnets = super().starting_garnets(player)
        is_given = {"garnets", f"garnets.{player}"} & self.setup.options.keys()
        return garnets if is_given or not self.is_second else ASSUMED_GARNETS

    def to_hide(self) -> int:
        return int(self.setup.option("hidden")) + self.is_second

    def movers(self) -> tuple[str, ...]:
        if self.stage == "bidding":
            return self.bids.waiting if self.is_sealed() else self.bids.waiting[:1]
        if self.stage == "choosing":
            return (str(self.buyer),)
        return (DEALER if self.lot is None else self.turn,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if actor == DEALER:
            yield Choice(self._dealers_verb(), self._drawable())
        elif self.stage == "bidding":
            yield Choice("bid", (0, *range(self.least_bid(), self.purse[actor] + 1)))
        elif self.stage == "choosing":
            yield from (Choice("put-back"), Choice("remove"))
        else:
            yield Choice("take")
            yield Choice("pass", self.payments(actor))

    def _dealers_verb(self) -> str:
        return "hide" if len(self.hidden) < self.to_hide() else "draw"

    def _drawable(self) -> tuple[int, ...]:
        if self.put_back in self.bag and self.setup.ruling("put-back") == "next":
            return self.hidden[-1:]
        return self.bag

    def hide(self, dealer: str, cube: int) -> None:
        if self._dealers_verb() != "hide":
            raise Refusal("enough-hidden", "hidden-cube")
        self._remove_from_bag(cube)
        self.hidden += (cube,)
        self.tell("hid", "two-hidden" if self.is_second else "hidden-cube")
        self.confide((), "hidden-is", "hidden-cube", cubes=(cube,))

    def draw(self, dealer: str, cube: int) -> None:
        if self._dealers_verb() != "draw":
            raise Refusal("hide-first", "hidden-cube")
        if cube in self.bag and cube not in self._drawable():
            raise Refusal("put-back-first", "put-back")
        self._remove_from_bag(cube)
        self.lot = cube
        self.tell("drawn", "lot", lot=self.round + 1, cube=cube)

    def _remove_from_bag(self, cube: int) -> None:
        if cube not in self.bag:
            raise Refusal("cube-gone", "hidden-cube" if cube in self.hidden else "cubes", cube=cube)
        self.bag = without(self.bag, cube)

    def refuse(self, player: str, payment: str) -> None:
        self.require_stage("lots", "garnet-auction")
        if payment == "chip":
            if not self.chips[player]:
                raise Refusal("no-chip", "no-chips", player=player)
            self.chips[player] -= 1
        else:
            if bar := self._garnet_bar(player):
                raise Refusal(bar, self._garnet_clause(), player=player)
            self.purse[player] -= 1
            self.garnet_passes[player] += 1
        self.paid[payment] += 1
        self.last_pass = (player, payment)
        self.turn = self.players[(self.players.index(player) + 1) % len(self.players)]
        clause = "pass" if payment == "chip" else self._garnet_clause()
        self.tell("passed", clause, player=player, payment=payment)
        if payment == "garnet" and not self.chips[player] and not self.is_second:
            self.tell("no-chip-left", "last-resort", player=player)

    def payments(self, player: str) -> tuple[str, ...]:
        """What the player could refuse with."""
        chip = ("chip",) if self.chips[player] else ()
        return chip if self._garnet_bar(player) else (*chip, "garnet")

    def _garnet_clause(self) -> str:
        return "chips-first" if self.is_second else "garnet-pass"

    def _garnet_bar(self, player: str) -> str | None:
        """Why the player may not pay a garnet, as the code of a refusal."""
        if not self.purse[player]:
            return "no-garnet"
        if self.setup.ruling("garnet-use") == "banned":
            return "garnets-banned"
        if self.is_second:
            return "chips-first" if self.chips[player] else None
        if not self.chips[player] and self.setup.ruling("garnet-pass") == "needs-chip":
            return "garnet-needs-chip"
        return None

    def take(self, player: str) -> None:
        self.require_stage("lots", "garnet-auction")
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
        if cube - 1 in self.cubes[player] or cube + 1 in self.cubes[player]:
            (run,) = [run for run in runs(self.cubes[player]) if cube in run]
            self.tell("joined-run", "run", cube=counted(run, self.setup.ruling("run")))
        is_due = self.round == LOTS_BEFORE_BIDDING or not self.bag
        if self.is_second and self.sold_after is None and is_due:
            self._open_bidding()
        elif not self.bag:
            self._close()

    # Minus Auction II: garnets change hands, and buy the second hidden cube

    def give(self, player: str, other: str, garnets: int) -> None:
        if not self.is_second:
            raise Refusal("no-gifts", "garnet-gifts")
        self.require_two(player, other, "garnet-gifts")
        self.require_stage("lots", "garnet-gifts")
        if garnets > self.purse[player]:
            raise Refusal("too-few-garnets", "garnet-gifts", player=player)
        self.purse[player] -= garnets
        self.purse[other] += garnets
        self.tell("gave", "garnet-gifts", player=player, other=other, garnets=garnets)

    def is_sealed(self) -> bool:
        return self.setup.ruling("bidding") == "sealed"

    def least_bid(self) -> int:
        return 1 if self.is_sealed() else 1 + max(dict(self.bids.cast).values(), default=0)

    def _from_turn(self) -> tuple[str, ...]:
        first = self.players.index(self.turn)
        return self.players[first:] + self.players[:first]

    def _open_bidding(self) -> None:
        self.stage, self.sold_after = "bidding", self.round
        self.bids = Ballot(tuple(player for player in self._from_turn() if self.purse[player]))
        self.tell("bidding", "garnet-auction")
        if not self.bids.waiting:
            self._sell()

    def bid(self, player: str, garnets: int) -> None:
        self.require_stage("bidding", "garnet-auction")
        if garnets > self.purse[player]:
            raise Refusal("too-few-garnets", "garnet-auction", player=player)
        if 0 < garnets < self.least_bid():
            raise Refusal("bid-too-low", "bidding", least=self.least_bid())
        if self.is_sealed():
            self.bids = self.bids.plus(player, garnets)
            self.tell("sealed", "bidding", player=player)
            self.confide((player,), "own-bid", "bidding", garnets=garnets)
        else:
            self._call_out(player, garnets)
        if not self.bids.waiting:
            self._sell()

    def _call_out(self, player: str, garnets: int) -> None:
        """A bidder goes to the back of the queue, and has won on reaching its front again."""
        waiting, bids = self.bids.waiting[1:], dict(self.bids.cast)
        if garnets:
            waiting, bids[player] = (*waiting, player), garnets
        self.tell("bid" if garnets else "dropped-out", "bidding", player=player, garnets=garnets)
        has_won = len(waiting) == 1 and waiting[0] in bids
        self.bids = Ballot(() if has_won else waiting, tuple(sorted(bids.items())))

    def _sell(self) -> None:
        bids = {player: garnets for player, garnets in self.bids.cast if garnets}
        if not bids:
            self.tell("unsold", "bidding")
            self._resume()
            return
        if self.is_sealed():
            for player, garnets in bids.items():
                self.tell("bid", "bidding", player=player, garnets=garnets)
        buyer = max(self._from_turn(), key=lambda player: bids.get(player, 0))
        self.stage, self.buyer = "choosing", buyer
        self.tell("bought", "garnet-auction", player=buyer, garnets=bids[buyer])
        self.confide((buyer,), "sees", "garnet-auction", player=buyer, cube=self.hidden[-1])
        do_all_pay = self.setup.ruling("losing-bids") == "paid"
        for player in bids if do_all_pay else (buyer,):
            self.purse[player] -= bids[player]
            self.spent += bids[player]
        if len(bids) > 1:
            self.tell("bids-paid" if do_all_pay else "bids-kept", "losing-bids")

    def put_into_play(self, player: str) -> None:
        self.require_stage("choosing", "garnet-auction")
        self.put_back = self.hidden[-1]
        self.bag = tuple(sorted((*self.bag, self.put_back), reverse=True))
        self._chosen(player, "put-back")

    def remove(self, player: str) -> None:
        self.require_stage("choosing", "garnet-auction")
        self._chosen(player, "removed")

    def _chosen(self, player: str, choice: str) -> None:
        self.tell("chose", "secret-choice", player=player)
        if self.setup.ruling("choice") == "announced":
            self.tell(choice, "put-back", player=player)
        else:
            self.confide((player,), choice, "put-back", player=player)
        self._resume()

    def _resume(self) -> None:
        self.stage = "lots"
        if not self.bag:
            self._close()

    # The result

    def never_offered(self) -> tuple[int, ...]:
        """Once it is over. Which of two was the one for sale stays a secret."""
        cubes = tuple(cube for cube in self.hidden if cube != self.put_back)
        return tuple(sorted(cubes, reverse=True)) if self.is_second else cubes

    def _close(self) -> None:
        if cubes := self.never_offered():
            self.tell("hidden-is", "hidden-cube", cubes=cubes)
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
        if self.is_second and (others := self._between()):
            self.tell("consolation", "consolation", players=others, garnets=CONSOLATION_GARNETS)

    def _between(self) -> list[str]:
        return [player for player in self.players if player not in self.winners + self.losers]

    def pile(self, payment: str) -> int:
        return self.paid[payment]

    # Clause "score".
    def score(self, player: str) -> int:
        rule = self.setup.ruling("run")
        return self.chips[player] + sum([counted(run, rule) for run in runs(self.cubes[player])])

    def prize(self, player: str) -> int:
        if player not in self.winners:
            return CONSOLATION_GARNETS * (
                self.is_second and self.over and player in self._between()
            )
        is_split = self.setup.ruling("joint-prize") == "split"
        return PRIZE_GARNETS // len(self.winners) if is_split else PRIZE_GARNETS

    def garnets(self, player: str) -> int:
        return self.purse[player] + self.prize(player)

    def taker(self, lot: int) -> str | None:
        return self.sales[lot - 1].player if lot <= self.round else None
