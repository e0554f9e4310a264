"""The rules of Minus Auction."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from replay.core import DEALER, Condition, Malformed, Move, Refusal, Setup, State
from replay.games.minus_auction.cubes import CUBES, added_cost, counted, is_worth_taking, runs
from replay.kit import first_and_last

PRIZE_GARNETS = 5
# In filling a gap, how far behind the recorded winners the others try to stay.
LEEWAY = 10


class MinusAuction(State):
    """`sales` holds (taker, cube, chips, garnets); `passes` holds this lot's (player, payment)."""

    __slots__ = (
        "bag", "chips", "cubes", "garnet_passes", "hidden", "lot", "passes", "purse", "sales",
        "seat",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.bag = CUBES
        self.hidden: tuple[int, ...] = ()
        self.lot: int | None = None
        self.seat = 0
        self.passes: tuple[tuple[str, str], ...] = ()
        self.sales: tuple[tuple[str, int, int, int], ...] = ()
        self.chips: dict[str, int] = dict.fromkeys(self.players, setup.option("chips"))
        self.purse: dict[str, int] = {p: setup.option("garnets", p) for p in self.players}
        self.cubes: dict[str, frozenset[int]] = dict.fromkeys(self.players, frozenset())
        self.garnet_passes = dict.fromkeys(self.players, 0)
        brought, stated = sum(self.purse.values()), setup.option("all-garnets")
        if stated not in (None, brought):
            raise Malformed(
                "garnets-differ",
                f"The players’ garnets add up to {brought}, but all-garnets is {stated}.",
                f"플레이어들의 가넷을 더하면 {brought}개인데 all-garnets는 {stated}개입니다.",
            )

    def movers(self) -> tuple[str, ...]:
        return (DEALER if self.lot is None else self.players[self.seat],)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if actor == DEALER:
            yield from (Move(DEALER, self._dealers_verb(), (cube,)) for cube in self.bag)
            return
        yield Move(actor, "take")
        yield from (Move(actor, "pass", (payment,)) for payment in self.payments(actor))

    def random_move(self, actor: str, rng: Random) -> Move:
        if actor == DEALER:
            return Move(DEALER, self._dealers_verb(), (rng.choice(self.bag),))
        payment = rng.choice((None, *self.payments(actor)))
        return Move(actor, "pass", (payment,)) if payment else Move(actor, "take")

    def hint(self, actor: str, rng: Random) -> Move:
        if self.lot is None:
            return self.random_move(actor, rng)
        payments = self.payments(actor)
        cost = added_cost(self.cubes[actor], self.lot, self.setup.ruling("run"))
        means = self.chips[actor] + self.purse[actor]
        if not payments or is_worth_taking(cost, self.pile("chip"), means, rng):
            return Move(actor, "take")
        return Move(actor, "pass", (rng.choice(payments),))

    def aim(self, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
        """Leans towards the recorded result. A joint win needs scores that are exactly level."""
        if self.lot is None:
            return self.random_move(actor, rng)
        named: dict[str, Any] = {str(c.ref): c.values[0] for c in wanted if c.op == "="}
        winners = named.get("winners", ())
        rivals = [self.score(winner) for winner in winners if winner != actor]
        payments, take = self.payments(actor), Move(actor, "take")
        if not payments or named.get(f"taker.{self.round + 2}") == actor:
            return take
        if not rivals:
            return self.hint(actor, rng)
        lead = self.score(actor) - min(rivals)
        loss = added_cost(self.cubes[actor], self.lot, self.setup.ruling("run")) - self.pile("chip")
        if actor not in winners:
            must_sink = actor in named.get("losers", ()) and actor not in self.worst(self.players)
            is_too_high = must_sink or lead > -LEEWAY
            return take if is_too_high and rng.random() < 0.25 else self.hint(actor, rng)
        if abs(lead - loss) < abs(lead) - 1:
            return take
        if self.chips[actor] + self.purse[actor] < len(self.bag) // 4:
            return self.hint(actor, rng)
        return Move(actor, "pass", (payments[0 if lead > 0 else -1],))

    def _dealers_verb(self) -> str:
        return "hide" if len(self.hidden) < self.setup.option("hidden") else "draw"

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

    def pile(self, payment: str) -> int:
        return [paid for _, paid in self.passes].count(payment)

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
        place = self.bag.index(cube)
        self.bag = self.bag[:place] + self.bag[place + 1 :]

    def refuse(self, player: str, payment: str) -> None:
        if payment == "chip":
            if not self.chips[player]:
                raise Refusal("no-chip", "no-chips", player=player)
            self.chips[player] -= 1
        else:
            if bar := self._garnet_bar(player):
                raise Refusal(bar, "garnet-pass", player=player)
            self.purse[player] -= 1
            self.garnet_passes[player] += 1
        self.passes += ((player, payment),)
        self.seat = (self.seat + 1) % len(self.players)
        if self.events is not None:
            clause = "pass" if payment == "chip" else "garnet-pass"
            self.tell("passed", clause, player=player, payment=payment)
            if payment == "garnet" and not self.chips[player]:
                self.tell("no-chip-left", "last-resort", player=player)

    def take(self, player: str) -> None:
        assert self.lot is not None
        cube, chips, garnets = self.lot, self.pile("chip"), self.pile("garnet")
        if self.events is not None and not self.payments(player):
            self.tell("must-take", "no-chips", player=player)
        self.cubes[player] |= {cube}
        self.chips[player] += chips
        self.purse[player] += garnets
        self.sales += ((player, cube, chips, garnets),)
        self.lot, self.passes = None, ()
        self.round += 1
        if self.events is not None:
            self._tell_sale(player, cube, chips, garnets)
        if not self.bag:
            self._close()

    def _tell_sale(self, player: str, cube: int, chips: int, garnets: int) -> None:
        self.tell("took", "take", player=player, cube=cube, chips=chips, score=self.score(player))
        if garnets:
            self.tell("took-garnets", "take", garnets=garnets)
        run = next(run for run in runs(self.cubes[player]) if cube in run)
        if len(run) > 1:
            self.tell("joined-run", "run", cube=counted(run, self.setup.ruling("run")))

    def _close(self) -> None:
        if self.hidden:
            self.tell("hidden-is", "hidden-cube", cubes=self.hidden)
        winners, losers = first_and_last(self)
        is_joint = len(set(winners).intersection(self.contenders())) > 1
        self.finish(winners, losers, "joint-win" if is_joint else "result")
        alone = len(self.winners) == 1
        for winner in self.winners:
            tokens, garnets = self.tokens(winner), self.prize(winner)
            self.tell("prize", "result" if alone else "joint-win", player=winner, tokens=tokens)
            self.tell(
                "prize-garnets",
                "result" if alone else "joint-prize",
                player=winner,
                garnets=garnets,
            )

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

    def tokens(self, player: str) -> int:
        return 0 if player not in self.winners else 2 if len(self.winners) == 1 else 1

    def taker(self, lot: int) -> str | None:
        return self.sales[lot - 1][0] if lot <= self.round else None

    def view(self, viewer: str | None) -> dict[str, Any]:
        rule = self.setup.ruling("run")
        sold = self.sales[-1] if self.sales and self.lot is None else None
        return {
            "scores": {player: self.score(player) for player in self.players},
            "turn": None if self.over else self.players[self.seat],
            "lot": self.lot,
            "number": self.round + (self.lot is not None),
            "lots": len(CUBES) - self.setup.option("hidden"),
            "pile": {"chips": self.pile("chip"), "garnets": self.pile("garnet")},
            "last_pass": dict(zip(("player", "payment"), self.passes[-1], strict=True))
            if self.passes
            else None,
            "sold": sold and dict(zip(("player", "cube", "chips", "garnets"), sold, strict=True)),
            "unseen": sorted(self.bag + self.hidden, reverse=True),
            "hidden": [cube if viewer is None or self.over else None for cube in self.hidden],
            "seats": {
                player: {
                    "chips": self.chips[player],
                    "garnets": self.garnets(player),
                    "runs": [
                        {"cubes": run, "counts": counted(run, rule)}
                        for run in runs(self.cubes[player])
                    ],
                }
                for player in self.players
            },
        }
