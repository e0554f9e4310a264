"""The contestants place their marks, and then everyone votes the two pieces up the building."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from replay.core import History, Refusal, Setup
from replay.core.rulebook import fault
from replay.kit import Ballot, Bit, Choice, Rules

# Clause "teams".
TEAMS = ("genius", "revengers")
TOP = 100
# Ours: no source gives the show's.
ASSUMED_LINKS = (
    "5-25", "12-33", "21-42", "37-58", "47-66", "55-76", "69-88", "72-93",
    "29-8", "45-24", "62-43", "74-53", "86-67", "98-79",
)  # fmt: skip
MARKS = {1: 8, 2: 2}
MARKS_EACH = sum(MARKS.values())
PRIZE_GARNETS = 20
REVENGE_PRIZE = 2_000_000


class Mark(NamedTuple):
    player: str
    room: int
    points: int


class Turn(NamedTuple):
    team: str
    start: int
    steps: int
    votes: tuple[tuple[str, int], ...]
    scored: tuple[Mark, ...]


class Elevator(Rules):
    """`order` has the contestants richest first, and `used` the marks that have scored."""

    __slots__ = ("ballot", "links", "marks", "order", "points", "rooms", "turns", "used")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.links = read_links(setup.option("links"), MARKS_EACH * len(self.players))
        self.order = tuple(sorted(self.players, key=self.starting_garnets, reverse=True))
        self.marks: tuple[Mark, ...] = ()
        self.used: frozenset[Mark] = frozenset()
        self.rooms = dict.fromkeys(TEAMS, 1)
        self.points = dict.fromkeys(self.players, 0)
        # Nobody is called to vote until the marks are placed.
        self.ballot: Ballot[int] = Ballot()
        self.turns: History[Turn] = History()

    def is_placing(self) -> bool:
        return not self.ballot.waiting

    def team_to_move(self) -> str:
        return TEAMS[(TEAMS.index(self.setup.option("first")) + self.round) % 2]

    def movers(self) -> tuple[str, ...]:
        if not self.is_placing():
            return self.ballot.waiting
        placed = len(self.marks)
        by_one = self.setup.ruling("placing") == "one-each"
        return (self.order[placed % len(self.order) if by_one else placed // MARKS_EACH],)

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.is_placing():
            yield Choice("mark", self.free_rooms(actor), self.marks_left(actor))
        else:
            yield Choice("vote", Bit())

    # The marks are placed

    def free_rooms(self, player: str) -> list[int]:
        taken = self._marked_against(player) | self.links.keys()
        return [room for room in range(1, TOP + 1) if room not in taken]

    def marks_left(self, player: str) -> list[int]:
        placed = [mark.points for mark in self.marks if mark.player == player]
        return [points for points, count in MARKS.items() if placed.count(points) < count]

    def _marked_against(self, player: str) -> set[int]:
        shared = self.setup.ruling("shared-room") == "allowed"
        return {mark.room for mark in self.marks if mark.player == player or not shared}

    def mark(self, player: str, room: int, points: int) -> None:
        if not self.is_placing():
            raise Refusal("marks-placed", "placing")
        if points not in self.marks_left(player):
            raise Refusal("no-such-mark", "marks", player=player, points=points)
        if room in self.links:
            raise Refusal("boarding-room", "placing", room=room)
        if room in self._marked_against(player):
            raise Refusal("room-marked", "shared-room", room=room)
        if not self.marks:
            self._tell_order()
        self.marks += (Mark(player, room, points),)
        self.tell("marked", "placing", player=player, room=room, points=points)
        if len(self.marks) == MARKS_EACH * len(self.players):
            self.ballot = Ballot(self.setup.roster.people)
            clause = "turns" if "first" in self.setup.options else "first-turn"
            self.tell("opens", clause, team=self.team_to_move())

    def _tell_order(self) -> None:
        clause = "placing" if self._told_apart(self.order) else "level-garnets"
        self.tell("order", clause, players=self.order)
        self.tell(self.setup.ruling("placing"), "placing-turns")
        self.tell("in-sight", "shared-room")

    def _told_apart(self, players: tuple[str, ...]) -> bool:
        """Whether the record gives each of these players a different number of garnets."""
        given = self.setup.options
        garnets = {given.get(f"garnets.{player}", given.get("garnets")) for player in players}
        return None not in garnets and len(garnets) == len(players)

    # The race

    def vote(self, person: str, vote: int) -> None:
        if self.is_placing():
            raise Refusal("marks-first", "placing")
        team = self.team_to_move()
        self.ballot = self.ballot.plus(person, vote)
        self.tell("voted", "vote", player=person, team=team)
        self.confide((person,), "vote", "secrecy", vote=vote)
        if not self.ballot.waiting:
            self._move_piece(team, self.ballot.tally()[1])

    def _move_piece(self, team: str, steps: int) -> None:
        start = self.rooms[team]
        landing = start + steps
        end = self.links.get(landing, landing)
        if not steps:
            self.tell("stood", "standstill", room=start)
        elif landing <= TOP:
            self.tell("moved", "vote", steps=steps, room=landing)
        else:
            self.tell("passed-top", "past-top", steps=steps)
        if end != landing:
            clause = "elevators" if "links" in self.setup.options else "links"
            self.tell("up" if end > landing else "down", clause, room=end)
        scored = self._score_marks(scoring_rooms(self.setup, self.links, start, steps))
        self.rooms[team] = min(end, TOP)
        self.turns = self.turns.plus(Turn(team, start, steps, self.ballot.cast, scored))
        self.ballot = Ballot(self.setup.roster.people)
        self.round += 1
        if end >= TOP:
            self._close(team)

    def _score_marks(self, rooms: set[int]) -> tuple[Mark, ...]:
        scored = tuple([mark for mark in self.marks_in_play() if mark.room in rooms])
        for mark in scored:
            self.points[mark.player] += mark.points
            self.tell("scored", "used-mark" if mark in self.used else "scoring", **mark._asdict())
        self.used = self.used.union(scored)
        return scored

    def marks_in_play(self) -> tuple[Mark, ...]:
        if self.setup.ruling("used-mark") == "removed":
            return tuple([mark for mark in self.marks if mark not in self.used])
        return self.marks

    # The result

    def _close(self, team: str) -> None:
        self.tell("race-won", "race", team=team)
        first = self._top(self.order)
        self.finish(first, set(self.players).difference(first), "result")
        if team != "genius":
            self.tell("revenge", "prize")
        elif self.winners:
            self.tell("garnets", "prize", winners=self.winners, garnets=PRIZE_GARNETS)

    def _top(self, among: Iterable[str]) -> tuple[str, ...]:
        """The one top scorer among players who are given richest first."""
        level = self.best(among)
        if len(level) > 1:
            clause = "tie" if self._told_apart(level[:2]) else "level-garnets"
            self.tell("tie-break", clause, players=level)
        return level[:1]

    def best_placed(self) -> tuple[str, ...]:
        return self._top(player for player in self.order if player in self.contenders())

    def race_winner(self) -> str | None:
        return next((team for team, room in self.rooms.items() if room == TOP), None)

    def garnets(self, player: str) -> int:
        return PRIZE_GARNETS * (player in self.winners and self.race_winner() == "genius")


def read_links(words: tuple[str, ...], marks: int) -> dict[int, int]:
    """From each boarding room to where its elevator goes."""
    links = {int(start): int(end) for start, end in (word.split("-") for word in words)}
    if len(links) < len(words) or set(links) & set(links.values()):
        raise fault("elevator", "crossed-links")
    if TOP - len(links) < marks:
        raise fault("elevator", "too-many-links", marks=marks)
    return links


def scoring_rooms(setup: Setup, links: Mapping[int, int], start: int, steps: int) -> set[int]:
    """The rooms whose marks score when a piece makes this move."""
    if not steps:
        return {start} if setup.ruling("standstill") == "scores" else set()
    walked = range(start + 1, start + steps) if setup.ruling("scoring") == "pass" else ()
    end = links.get(start + steps, start + steps)
    return {*walked, min(end, TOP) if setup.ruling("past-top") == "scores" else end}
