"""The rules of Gyul Hap."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from replay.core import DEALER, Condition, History, Move, Refusal, Setup, State
from replay.games.gyul_hap.calls import closing_call, human_call, paced_call, rich_picture
from replay.games.gyul_hap.pictures import (
    GYUL_POINTS,
    LOOKS,
    ON_SHOW,
    PICTURES,
    TRIPLES,
    Triple,
    flaw,
    haps,
)

SILENT_TURNS = {"six": 6, "five": 5}
# Of the calls and the rounds, neither of which has a limit.
MOST_SHOWN = 100


class GyulHap(State):
    """`calls` holds (player, outcome, numbers) for the board on show, which stays after its
    round until the next is dealt. `totals` holds both scores after each round."""

    __slots__ = (
        "board", "calls", "ended", "left", "passes", "points", "seat", "tally", "took_the_lead",
        "totals",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.board: tuple[str, ...] = ()
        self.left: tuple[Triple, ...] = ()
        self.calls: History[tuple[str, str, Triple]] = History()
        self.ended = False
        self.seat = self.passes = 0
        self.points = dict.fromkeys(self.players, 0)
        self.tally: dict[tuple[str, int], int] = {}
        self.totals: History[tuple[int, int]] = History()
        self.took_the_lead: str | None = None

    def in_play(self) -> tuple[str, ...]:
        return () if self.ended else self.board

    def movers(self) -> tuple[str, ...]:
        return (DEALER if self.ended or len(self.board) < ON_SHOW else self.players[self.seat],)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if actor == DEALER:
            yield from (Move(DEALER, "deal", (p,)) for p in PICTURES if p not in self.in_play())
            return
        yield from (Move(actor, verb) for verb in ("gyul", "pass", "late"))
        yield from (Move(actor, "hap", (triple,)) for triple in TRIPLES)

    def random_move(self, actor: str, rng: Random) -> Move:
        if actor == DEALER:
            while (picture := rng.choice(PICTURES)) in self.in_play():
                pass
            return Move(DEALER, "deal", (picture,))
        drawn = rng.randrange(-3, len(TRIPLES))
        if drawn < 0:
            return Move(actor, ("gyul", "pass", "late")[drawn])
        return Move(actor, "hap", (TRIPLES[drawn],))

    def hint(self, actor: str, rng: Random) -> Move:
        if actor == DEALER:
            return self.random_move(actor, rng)
        return human_call(actor, self.left, rng)

    def aim(self, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
        """Scores can fall, so no trend leads to a recorded one: the players pace themselves."""
        exact: dict[str, Any] = {str(c.ref): c.values[0] for c in wanted if c.op == "="}
        scores = [exact.get(f"score.{player}") for player in self.players]
        rounds = (exact.get("round") or self.setup.option("rounds")) - self.round
        if None in scores or rounds < 1:
            return self.hint(actor, rng)
        needs = [exact[f"score.{player}"] - self.points[player] for player in self.players]
        if actor == DEALER:
            return Move(DEALER, "deal", (rich_picture(self.in_play(), sum(needs) / rounds, rng),))
        if rounds > 1:
            return paced_call(actor, self.left, needs[self.seat], needs[1 - self.seat], rounds, rng)
        return closing_call(actor, self.left, needs[self.seat], needs[1 - self.seat], rng)

    def deal(self, dealer: str, picture: str) -> None:
        board = self.in_play()
        if picture in board:
            raise Refusal("on-board", "pictures", place=board.index(picture) + 1)
        self.board = (*board, picture)
        if self.ended:
            self.ended, self.calls, self.left = False, History(), ()
        self.tell("dealt", "pictures", place=len(self.board), **LOOKS[picture])
        if len(self.board) == ON_SHOW:
            self.left = haps(self.board)
            self.tell(
                "opens",
                "opener" if self.round else "turns",
                player=self.players[self.seat],
                round=self.round + 1,
            )

    def hap(self, player: str, places: Triple) -> None:
        if len(places) != 3 or len(set(places)) != 3:
            raise Refusal("three-pictures", "hap")
        if places in self.left:
            self.left = tuple(triple for triple in self.left if triple != places)
            self.tell("hap", "hap", player=player, places=places)
            self._end_turn(player, "hap", 1, places)
        elif feature := flaw([self.board[place - 1] for place in places]):
            self.tell("not-a-hap", "set", player=player, places=places, feature=feature)
            self._end_turn(player, "not-a-hap", -1, places)
        else:
            self.tell("repeated", "repeat", player=player, places=places)
            self._end_turn(player, "repeated", -1, places)

    def late(self, player: str) -> None:
        self.tell("late", "late", player=player)
        self._end_turn(player, "late", -1)

    def gyul(self, player: str) -> None:
        if self.left:
            self.tell("wrong-gyul", "wrong-gyul", player=player)
            self._end_turn(player, "wrong-gyul", -1)
        else:
            self.tell("gyul", "gyul", player=player, round=self.round + 1)
            self._end_turn(player, "gyul", GYUL_POINTS)
            self._end_round()

    def keep_silent(self, player: str) -> None:
        self.tell("passed", "pass", player=player)
        self._end_turn(player, "pass", 0)
        if self.passes == SILENT_TURNS[self.setup.ruling("passes")]:
            self.tell("abandoned", "six-passes", passes=self.passes, round=self.round + 1)
            self._end_round()

    def _end_turn(self, player: str, outcome: str, points: int, places: Triple = ()) -> None:
        self.points[player] += points
        self.tally[player, points] = self.calls_worth(player, points) + 1
        self.calls = self.calls.plus((player, outcome, places))
        self.passes = self.passes + 1 if outcome == "pass" else 0
        self.seat = 1 - self.seat

    def _end_round(self) -> None:
        self.round += 1
        self.ended, self.passes = True, 0
        first, second = self.points.values()
        self.totals = self.totals.plus((first, second))
        if first != second and not self.took_the_lead:
            self.took_the_lead = self.players[second > first]
        if self.setup.ruling("opener") == "alternate":
            self.seat = self.round % 2
        if self.round < self.setup.option("rounds"):
            return
        if first == second:
            is_again = self.round > self.setup.option("rounds")
            self.tell("overtime", "level-again" if is_again else "overtime", score=first)
            return
        self.finish(self.best(self.players), self.worst(self.players), "result")
        self.tell("garnets", "result", winner=self.winners, loser=self.losers)

    def score(self, player: str) -> int:
        return self.points[player]

    def calls_worth(self, player: str, points: int) -> int:
        return self.tally.get((player, points), 0)

    def first_ahead(self) -> str | None:
        return self.took_the_lead

    def garnets(self, player: str) -> int | None:
        """None where the record does not say what was brought."""
        if player in self.losers:
            return 0
        owners = self.players if player in self.winners else (player,)
        brought = [self.setup.option("garnets", owner) for owner in owners]
        return None if None in brought else sum(brought)

    def view(self, viewer: str | None) -> dict[str, Any]:
        mover = self.movers()[0]
        return {
            "scores": dict(self.points),
            "round": self.round + (not self.ended),
            "rounds": self.setup.option("rounds"),
            "ended": self.ended,
            "turn": None if self.over or mover == DEALER else mover,
            "board": [dict(LOOKS[picture]) for picture in self.board],
            "calls": [
                {"player": player, "outcome": outcome, "places": list(places)}
                for player, outcome, places in self.calls.latest(MOST_SHOWN)
            ],
            # No secret: anyone can work these out from the board.
            "left": [list(triple) for triple in self.left],
            "passes": self.passes,
            "most_passes": SILENT_TURNS[self.setup.ruling("passes")],
            "totals": [
                dict(zip(self.players, pair, strict=True))
                for pair in self.totals.latest(MOST_SHOWN)
            ],
            "earlier_totals": max(0, self.round - MOST_SHOWN),
        }
