"""The rules of Elevator."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from replay.core import History, Move, Refusal, Setup, State, knows
from replay.games.elevator.building import TOP, read_links

TEAMS = ("genius", "revengers")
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


class Elevator(State):
    """`order` has the contestants richest first, and `used` the marks that have scored."""

    __slots__ = ("links", "marks", "order", "points", "rooms", "turns", "used", "voters", "votes")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.links = read_links(setup.option("links"), MARKS_EACH * len(self.players))
        self.order = tuple(sorted(self.players, key=lambda p: -setup.option("garnets", p)))
        self.marks: tuple[Mark, ...] = ()
        self.used: frozenset[Mark] = frozenset()
        self.rooms = dict.fromkeys(TEAMS, 1)
        self.points = dict.fromkeys(self.players, 0)
        # Who has yet to vote in this turn: nobody until the marks are placed.
        self.voters: tuple[str, ...] = ()
        self.votes: dict[str, int] = {}
        self.turns: History[Turn] = History()

    def is_placing(self) -> bool:
        return not self.voters

    def team_to_move(self) -> str:
        return TEAMS[(TEAMS.index(self.setup.option("first")) + self.round) % 2]

    def movers(self) -> tuple[str, ...]:
        if self.voters:
            return self.voters
        placed = len(self.marks)
        by_one = self.setup.ruling("placing") == "one-each"
        return (self.order[placed % len(self.order) if by_one else placed // MARKS_EACH],)

    def _marks_left(self, player: str) -> list[int]:
        placed = [mark.points for mark in self.marks if mark.player == player]
        return [points for points, count in MARKS.items() if placed.count(points) < count]

    def _marked_against(self, player: str) -> set[int]:
        shared = self.setup.ruling("shared-room") == "allowed"
        return {mark.room for mark in self.marks if mark.player == player or not shared}

    def _free_rooms(self, player: str) -> list[int]:
        taken = self._marked_against(player) | self.links.keys()
        return [room for room in range(1, TOP + 1) if room not in taken]

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if not self.is_placing():
            return (Move(actor, "vote", (vote,)) for vote in (0, 1))
        left = self._marks_left(actor)
        return (Move(actor, "mark", (room, n)) for room in self._free_rooms(actor) for n in left)

    def random_move(self, actor: str, rng: Random) -> Move:
        if not self.is_placing():
            return Move(actor, "vote", (rng.getrandbits(1),))
        room = rng.choice(self._free_rooms(actor))
        return Move(actor, "mark", (room, rng.choice(self._marks_left(actor))))

    def hint(self, actor: str, rng: Random) -> Move:
        """Marks lean to the upper floors. Most push their own piece and hold the other back."""
        if self.is_placing():
            moves = (self.random_move(actor, rng), self.random_move(actor, rng))
            return max(moves, key=lambda move: move.args)
        is_own = (actor in self.players) == (self.team_to_move() == "genius")
        return Move(actor, "vote", (int(rng.random() < (0.85 if is_own else 0.3)),))

    def mark(self, player: str, room: int, points: int) -> None:
        if not self.is_placing():
            raise Refusal("marks-placed", "placing")
        if points not in self._marks_left(player):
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
            self.voters = self.setup.roster.people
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

    def vote(self, person: str, vote: int) -> None:
        if self.is_placing():
            raise Refusal("marks-first", "placing")
        self.votes[person] = vote
        place = self.voters.index(person)
        self.voters = self.voters[:place] + self.voters[place + 1 :]
        if self.events is not None:
            self.tell("voted", "vote", player=person, team=self.team_to_move())
            self.confide((person,), "vote", "secrecy", vote=vote)
        if not self.voters:
            self._move_piece(self.team_to_move(), sum(self.votes.values()))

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
        votes = tuple(sorted(self.votes.items()))
        self.turns = self.turns.plus(Turn(team, start, steps, votes, scored))
        self.votes, self.voters = {}, self.setup.roster.people
        self.round += 1
        if end >= TOP:
            self._close(team)

    def _score_marks(self, rooms: set[int]) -> tuple[Mark, ...]:
        scored = tuple([m for m in self.marks if m.room in rooms and not self._is_removed(m)])
        for mark in scored:
            self.points[mark.player] += mark.points
            if self.events is not None:
                clause = "used-mark" if mark in self.used else "scoring"
                self.tell("scored", clause, **mark._asdict())
        self.used = self.used.union(scored)
        return scored

    def _is_removed(self, mark: Mark) -> bool:
        return mark in self.used and self.setup.ruling("used-mark") == "removed"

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

    def score(self, player: str) -> int:
        return self.points[player]

    def race_winner(self) -> str | None:
        return next((team for team, room in self.rooms.items() if room == TOP), None)

    def garnets(self, player: str) -> int:
        return PRIZE_GARNETS * (player in self.winners and self.race_winner() == "genius")

    def view(self, viewer: str | None) -> dict[str, Any]:
        """Until the next vote is cast, it shows the turn just played."""
        last = self.turns[-1] if self.turns and not self.votes else None
        votes = dict(last.votes) if last else self.votes
        landing = last.start + last.steps if last else 0
        rosters = (self.players, self.setup.roster.helpers)
        return {
            "scores": dict(self.points),
            "placing": self.is_placing(),
            "next": self.team_to_move(),
            "moving": last.team if last else None if self.is_placing() else self.team_to_move(),
            "rooms": dict(self.rooms),
            "links": [list(link) for link in self.links.items()],
            "marks": self._shown_marks(last.scored if last else ()),
            "voters": {team: list(people) for team, people in zip(TEAMS, rosters, strict=True)},
            "votes": {p: vote if knows(viewer, p) else None for p, vote in votes.items()},
            "steps": last.steps if last else None,
            "walked": list(range(last.start, min(landing, TOP) + 1)) if last else [],
            "ridden": landing if landing in self.links else None,
        }

    def _shown_marks(self, scored: tuple[Mark, ...]) -> list[dict[str, Any]]:
        shown: list[dict[str, Any]] = []
        in_room: dict[int, int] = {}
        for mark in self.marks:
            if mark in scored or not self._is_removed(mark):
                in_room[mark.room] = in_room.get(mark.room, -1) + 1
                shown.append(
                    {
                        "player": mark.player,
                        "room": mark.room,
                        "points": mark.points,
                        "seat": self.players.index(mark.player),
                        "beside": in_room[mark.room],
                        "scored": mark in scored,
                    }
                )
        return shown


def scoring_rooms(setup: Setup, links: Mapping[int, int], start: int, steps: int) -> set[int]:
    """The rooms whose marks score when a piece makes this move."""
    if not steps:
        return {start} if setup.ruling("standstill") == "scores" else set()
    walked = range(start + 1, start + steps) if setup.ruling("scoring") == "pass" else ()
    end = links.get(start + steps, start + steps)
    return {*walked, min(end, TOP) if setup.ruling("past-top") == "scores" else end}
