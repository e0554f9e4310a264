"""The 27 pictures, written `red-circle-black`, which three of them make a hap, and the calls."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from replay.core import DEALER, History, Refusal, Setup, Word
from replay.core.rulebook import fault
from replay.kit import Choice, Duel, without

FEATURES = {
    "colour": {"red": "빨강", "yellow": "노랑", "blue": "파랑"},
    "shape": {"circle": "원", "triangle": "삼각형", "square": "사각형"},
    "background": {"black": "검정", "grey": "회색", "white": "하양"},
}
NEW_FEATURES = FEATURES | {
    "colour": {"orange": "주황", "green": "초록", "purple": "보라"},
    "shape": {"sun": "해", "moon": "달", "star": "별"},
}
PICTURE = Word(
    {
        "-".join(en for en, _ in looks): "-".join(ko for _, ko in looks)
        for features in (FEATURES, NEW_FEATURES)
        for looks in product(*(words.items() for words in features.values()))
    }
)
PICTURES, NEW_PICTURES = tuple(PICTURE.words)[:27], tuple(PICTURE.words)[27:]
LOOKS = {picture: dict(zip(FEATURES, picture.split("-"), strict=True)) for picture in PICTURE.words}
ITEMS = {"hap-count": "합 개수 공개", "double-score": "점수 2배"}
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
    for deck in (PICTURES, NEW_PICTURES)
    for one, other, third in product(deck, repeat=3)
    if one != other and flaw((one, other, third)) is None
}


def haps(board: Sequence[str]) -> tuple[Triple, ...]:
    """Every hap of a full board, by the pictures' numbers."""
    return tuple(
        (a, b, c) for a, b, c in TRIPLES if THIRD[board[a - 1], board[b - 1]] == board[c - 1]
    )


class GyulHap(Duel):
    """`calls` holds (player, outcome, numbers) for the board on show, which stays after its
    round until the next is dealt. `totals` holds both scores after each round.

    `deciding` have yet to say whether they use an item in the next round, and `used` holds
    (round, player, item). `guests` may still answer after a wrong gyul."""

    __slots__ = (
        "board", "calls", "deciding", "ended", "guest_haps", "guests", "items", "leaders", "left",
        "may_gyul", "passes", "points", "tally", "took_the_lead", "totals", "undealt", "used",
        "variant",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.variant: str = setup.option("variant")
        if setup.roster.helpers and self.variant != "season-1":
            raise fault("gyul-hap", "no-guests")
        self.board: tuple[str, ...] = ()
        self.undealt = self.deck()
        self.left: tuple[Triple, ...] = ()
        self.calls: History[tuple[str, str, Triple]] = History()
        self.ended = False
        self.passes = 0
        self.points = dict.fromkeys(self.players, 0)
        self.tally: dict[tuple[str, int], int] = {}
        self.totals: History[tuple[int, int]] = History()
        self.took_the_lead: str | None = None
        self.leaders: set[str] = set()
        self.may_gyul = False
        self.guests: tuple[str, ...] = ()
        self.guest_haps = dict.fromkeys(self.players, 0)
        self.items = {
            player: tuple(item for item in ITEMS for _ in range(setup.option(item, player)))
            for player in self.players
        }
        self.used: set[tuple[int, str, str]] = set()
        self.deciding = self._item_holders()

    def deck(self) -> tuple[str, ...]:
        return NEW_PICTURES if self.variant == "season-4" else PICTURES

    def in_play(self) -> tuple[str, ...]:
        return () if self.ended else self.board

    def movers(self) -> tuple[str, ...]:
        if self.deciding or self.guests:
            return self.deciding[:1] or self.guests
        return (DEALER if self.ended or len(self.board) < ON_SHOW else self.lead,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if actor == DEALER:
            yield Choice("deal", self.undealt)
        elif self.deciding:
            yield from (Choice("use", self.usable(actor)), Choice("save"))
        elif self.guests:
            yield from (Choice("pass"), Choice("hap", TRIPLES))
        elif self.may_gyul:
            yield from (Choice("gyul"), Choice("pass"))
        else:
            yield from (Choice("gyul"), Choice("pass"), Choice("late"), Choice("hap", TRIPLES))

    def _check_call(self, call: str) -> None:
        if self.deciding:
            raise Refusal("items-first", "item-timing")
        if self.guests and call not in ("hap", "pass"):
            raise Refusal("guests-name-haps", "guests")
        if self.may_gyul and call not in ("gyul", "pass"):
            raise Refusal("only-gyul", "quick-gyul")

    def deal(self, dealer: str, picture: str) -> None:
        board = self.in_play()
        if picture in board:
            raise Refusal("on-board", "pictures", place=board.index(picture) + 1)
        if picture not in self.undealt:
            raise Refusal("other-season", "new-pictures")
        self.board, self.undealt = (*board, picture), without(self.undealt, picture)
        if self.ended:
            self.ended, self.calls, self.left = False, History(), ()
        self.tell("dealt", "pictures", place=len(self.board), **LOOKS[picture])
        if len(self.board) == ON_SHOW:
            self.left = haps(self.board)
            clause = "opener" if self.round else "turns"
            self.tell("opens", clause, player=self.lead, round=self.round + 1)
            for player in self.players:
                if (self.round, player, "hap-count") in self.used:
                    self.tell("told-count", "hap-count", player=player)

    def hap(self, player: str, places: Triple) -> None:
        self._check_call("hap")
        if len(places) != 3 or len(set(places)) != 3:
            raise Refusal("three-pictures", "hap")
        if self.guests:
            self._guest_answers(player, places)
        elif places in self.left:
            self.left = without(self.left, places)
            self.tell("hap", "hap", player=player, places=places)
            self._end_turn(player, "hap", 1, places)
            if self.variant == "season-4":
                self.lead, self.may_gyul = player, True
        elif feature := flaw([self.board[place - 1] for place in places]):
            self.tell("not-a-hap", "set", player=player, places=places, feature=feature)
            self._end_turn(player, "not-a-hap", -1, places)
        else:
            self.tell("repeated", "repeat", player=player, places=places)
            if self.variant == "season-1":
                self.tell("as-in-season-2", "borrowed-rules")
            self._end_turn(player, "repeated", -1, places)

    def late(self, player: str) -> None:
        self._check_call("late")
        self.tell("late", "late", player=player)
        self._end_turn(player, "late", -1)

    def gyul(self, player: str) -> None:
        self._check_call("gyul")
        if self.left:
            self.tell("wrong-gyul", "wrong-gyul", player=player)
            self._end_turn(player, "wrong-gyul", -1)
            self.guests = self.setup.roster.helpers
            if self.guests:
                self.tell("guests-may-answer", "guests")
        else:
            self.tell("gyul", "gyul", player=player, round=self.round + 1)
            self._end_turn(player, "gyul", GYUL_POINTS)
            self._end_round()

    def keep_silent(self, player: str) -> None:
        self._check_call("pass")
        if self.guests:
            self.guests = without(self.guests, player)
            self.tell("guest-passed", "guest-tries", guest=player)
            return
        if self.may_gyul:
            self.may_gyul = False
            self.pass_lead()
            self.tell("no-gyul", "quick-gyul", player=player)
            return
        self.tell("passed", "pass", player=player)
        self._end_turn(player, "pass", 0)
        if self.passes == SILENT_TURNS[self.setup.ruling("passes")]:
            self.tell("abandoned", "six-passes", passes=self.passes, round=self.round + 1)
            if self.variant != "season-2":
                self.tell("as-in-season-2", "borrowed-rules")
            self._end_round()

    def _end_turn(self, player: str, outcome: str, points: int, places: Triple = ()) -> None:
        self._add(player, points)
        self.may_gyul = False
        self.tally[player, points] = self.calls_worth(player, points) + 1
        self.calls = self.calls.plus((player, outcome, places))
        self.passes = self.passes + 1 if outcome == "pass" else 0
        self.pass_lead()

    def _end_round(self) -> None:
        self.round += 1
        self.ended, self.passes, self.undealt = True, 0, self.deck()
        first, second = self.points.values()
        self.totals = self.totals.plus((first, second))
        if first != second and not self.took_the_lead:
            self.took_the_lead = max(self.players, key=self.score)
        if self.setup.ruling("opener") == "alternate":
            self.lead = self.players[self.round % 2]
        if self.round >= self.setup.option("rounds"):
            if first != second:
                self._close()
                return
            is_again = self.round > self.setup.option("rounds")
            self.tell("overtime", "level-again" if is_again else "overtime", score=first)
            if self.variant != "season-2":
                self.tell("as-in-season-2", "borrowed-rules")
        self.deciding = self._item_holders()

    def _close(self) -> None:
        is_death_match = self.variant == "season-2"
        self.win(max(self.players, key=self.score), "result" if is_death_match else "higher-score")
        if is_death_match:
            self.tell("garnets", "result", winner=self.winners, loser=self.losers)

    # The guests and the items of season 1's final

    def side_of(self, guest: str) -> str:
        in_turn = self.players[self.setup.roster.helpers.index(guest) % 2]
        return str(self.setup.option("backs", guest) or in_turn)

    def _guest_answers(self, guest: str, places: Triple) -> None:
        if places in self.left:
            player = self.side_of(guest)
            self.left, self.guests = without(self.left, places), ()
            self.calls = self.calls.plus((guest, "hap", places))
            self.guest_haps[player] += 1
            clause = "guests" if self.setup.option("backs", guest) else "guest-sides"
            self.tell("guest-hap", clause, guest=guest, places=places, player=player)
            self._add(player, 1)
        else:
            may_others_try = self.setup.ruling("guest-tries") == "each"
            self.guests = without(self.guests, guest) if may_others_try else ()
            self.calls = self.calls.plus((guest, "guest-miss", places))
            self.tell("guest-miss", "guest-tries", guest=guest, places=places)

    def _item_holders(self) -> tuple[str, ...]:
        return tuple(
            [player for player in (self.lead, self.rival(self.lead)) if self.items[player]]
        )

    def usable(self, player: str) -> list[str]:
        held = dict.fromkeys(self.items[player])
        return [item for item in held if (self.round, player, item) not in self.used]

    def use(self, player: str, item: str) -> None:
        if not self.deciding:
            raise Refusal("round-begun", "item-timing")
        if item not in self.usable(player):
            raise Refusal("no-item", "item-timing", player=player, item=item)
        self.items[player] = without(self.items[player], item)
        self.used.add((self.round, player, item))
        if not self.usable(player):
            self.deciding = self.deciding[1:]
        self.tell("used", "item-timing", player=player, item=item, round=self.round + 1)

    def save(self, player: str) -> None:
        if not self.deciding:
            raise Refusal("round-begun", "item-timing")
        self.deciding = self.deciding[1:]
        self.tell("saved", "item-timing", player=player)

    def factor(self, player: str, number: int) -> int:
        """Clause "double-score": what a player's points count for, after so many rounds."""
        holders = self.players if self.setup.ruling("double") == "both" else (player,)
        return 2 if any((number, holder, "double-score") in self.used for holder in holders) else 1

    def _add(self, player: str, points: int) -> None:
        if self.used and points and self.factor(player, self.round) > 1:
            points *= 2
            key = "doubled" if points > 0 else "doubled-loss"
            self.tell(key, "whose-double", player=player, points=abs(points))
        self.points[player] += points
        first, second = self.points.values()
        if first != second:
            self.leaders.add(self.players[second > first])

    # What a record may check

    def calls_worth(self, player: str, points: int) -> int:
        return self.tally.get((player, points), 0)

    def first_ahead(self) -> str | None:
        return self.took_the_lead

    def garnets(self, player: str) -> int | None:
        """None where the record does not say what was brought."""
        is_death_match = self.variant == "season-2"
        if is_death_match and player in self.losers:
            return 0
        owners = self.players if is_death_match and player in self.winners else (player,)
        brought = [self.setup.option("garnets", owner) for owner in owners]
        return None if None in brought else sum(brought)
