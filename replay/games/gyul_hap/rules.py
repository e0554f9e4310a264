"""The 27 pictures, written `red-circle-black`, which three of them make a hap, and the calls."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from replay.core import DEALER, History, Refusal, Setup, Word
from replay.kit import Choice, Duel, without

FEATURES = {
    "colour": {"red": "빨강", "yellow": "노랑", "blue": "파랑"},
    "shape": {"circle": "원", "triangle": "삼각형", "square": "사각형"},
    "background": {"black": "검정", "grey": "회색", "white": "하양"},
}
PICTURE = Word(
    {
        "-".join(en for en, _ in looks): "-".join(ko for _, ko in looks)
        for looks in product(*(words.items() for words in FEATURES.values()))
    }
)
PICTURES = tuple(PICTURE.words)
LOOKS = {picture: dict(zip(FEATURES, picture.split("-"), strict=True)) for picture in PICTURES}
ON_SHOW = 9
GYUL_POINTS = 3
SILENT_TURNS = {"six": 6, "five": 5}
TRIPLES = tuple(combinations(range(1, ON_SHOW + 1), 3))

Triple = tuple[int, ...]


def flaw(pictures: Sequence[str]) -> str | None:
    """A feature that exactly two of three pictures share. With none, they are a hap."""
    for feature in FEATURES:
        if len({LOOKS[picture][feature] for picture in pictures}) == 2:
            return feature
    return None


# Any two pictures make a hap with exactly one other.
THIRD = {
    (one, other): third
    for one, other in product(PICTURES, repeat=2)
    for third in PICTURES
    if one != other and flaw((one, other, third)) is None
}


def haps(board: Sequence[str]) -> tuple[Triple, ...]:
    """Every hap of a full board, by the pictures' numbers."""
    return tuple(
        (a, b, c) for a, b, c in TRIPLES if THIRD[board[a - 1], board[b - 1]] == board[c - 1]
    )


class GyulHap(Duel):
    """`calls` holds (player, outcome, numbers) for the board on show, which stays after its
    round until the next is dealt. `totals` holds both scores after each round."""

    __slots__ = (
        "board", "calls", "ended", "left", "passes", "points", "tally", "took_the_lead", "totals",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.board: tuple[str, ...] = ()
        self.left: tuple[Triple, ...] = ()
        self.calls: History[tuple[str, str, Triple]] = History()
        self.ended = False
        self.passes = 0
        self.points = dict.fromkeys(self.players, 0)
        self.tally: dict[tuple[str, int], int] = {}
        self.totals: History[tuple[int, int]] = History()
        self.took_the_lead: str | None = None

    def in_play(self) -> tuple[str, ...]:
        return () if self.ended else self.board

    def movers(self) -> tuple[str, ...]:
        return (DEALER if self.ended or len(self.board) < ON_SHOW else self.lead,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if actor == DEALER:
            board = self.in_play()
            yield Choice("deal", [picture for picture in PICTURES if picture not in board])
        else:
            yield from (Choice("gyul"), Choice("pass"), Choice("late"), Choice("hap", TRIPLES))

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
            clause = "opener" if self.round else "turns"
            self.tell("opens", clause, player=self.lead, round=self.round + 1)

    def hap(self, player: str, places: Triple) -> None:
        if len(places) != 3 or len(set(places)) != 3:
            raise Refusal("three-pictures", "hap")
        if places in self.left:
            self.left = without(self.left, places)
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
        self.pass_lead()

    def _end_round(self) -> None:
        self.round += 1
        self.ended, self.passes = True, 0
        first, second = self.points.values()
        self.totals = self.totals.plus((first, second))
        if first != second and not self.took_the_lead:
            self.took_the_lead = max(self.players, key=self.score)
        if self.setup.ruling("opener") == "alternate":
            self.lead = self.players[self.round % 2]
        if self.round < self.setup.option("rounds"):
            return
        if first == second:
            is_again = self.round > self.setup.option("rounds")
            self.tell("overtime", "level-again" if is_again else "overtime", score=first)
            return
        self.win(max(self.players, key=self.score), "result")
        self.tell("garnets", "result", winner=self.winners, loser=self.losers)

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
