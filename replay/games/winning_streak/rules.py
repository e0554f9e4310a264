"""The line, the throws, the streaks and the result."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.core import DEALER, History, Refusal, Setup
from replay.kit import Ballot, Choice, Duel, nth

THROWS = ("rock", "paper", "scissors")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Showing(NamedTuple):
    """Both hands, once they are open. A draw has no winner."""

    player: str
    opponent: str
    throws: tuple[str, str]
    winner: str | None


class WinningStreak(Duel):
    """`lead` is going down the line, and `met` counts how many of it they have finished with."""

    __slots__ = (
        "announced", "beaten_by", "bouts", "hands", "last_shown", "line", "longest", "met",
        "streak",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.line: tuple[str, ...] = ()
        self.met = self.streak = 0
        self.longest = dict.fromkeys(self.players, 0)
        self.announced: dict[str, str] = {}
        self.hands: Ballot[str] = Ballot()
        self.last_shown: Showing | None = None
        self.bouts: History[Showing] = History()
        self.beaten_by = dict.fromkeys(self.players, frozenset[str]())

    def movers(self) -> tuple[str, ...]:
        return self.hands.waiting or (DEALER,)

    def choices(self, actor: str) -> Iterator[Choice]:
        yield Choice("line-up", self.outside_line()) if actor == DEALER else Choice("throw", THROWS)

    def outside_line(self) -> list[str]:
        return [person for person in self.setup.roster.helpers if person not in self.line]

    def line_up(self, dealer: str, person: str) -> None:
        if person not in self.outside_line():
            raise Refusal("in-line", "line", person=person)
        self.line += (person,)
        self.tell("lined-up", "line", person=person, place=len(self.line))
        if not self.outside_line():
            self._start_run()

    def announce(self, player: str, throw: str) -> None:
        if player not in self.players:
            raise Refusal("wrong-actor", "talk", player=player)
        self.announced[player] = throw
        clause = "promises" if self.last_shown or self.hands.cast else "talk"
        self.tell("announced", clause, player=player, throw=throw)

    def _start_run(self) -> None:
        self.tell("starts", "turns", player=self.lead)
        self._raise_hands()

    def _raise_hands(self) -> None:
        self.hands = Ballot((self.lead, self.line[self.met]))

    def throw(self, person: str, throw: str) -> None:
        self.hands = self.hands.plus(person, throw)
        if self.hands.waiting:
            self.tell("ready", "bouts", person=person)
            self.confide((person,), "own-throw", "bouts", throw=throw)
        else:
            self._show_hands(self.lead, self.line[self.met])

    def _show_hands(self, player: str, opponent: str) -> None:
        thrown = dict(self.hands.cast)
        own, theirs = thrown[player], thrown[opponent]
        winner = None if own == theirs else player if BEATS[own] == theirs else opponent
        self.last_shown = Showing(player, opponent, (own, theirs), winner)
        self.tell("shown", "bouts", player=player, own=own, opponent=opponent, theirs=theirs)
        if self.announced.get(player, own) != own:
            self.tell("not-as-announced", "promises", player=player, throw=self.announced[player])
        if winner is None:
            self.tell("drawn", "draw")
            self._raise_hands()
            return
        if winner == player:
            self.streak += 1
            self.longest[player] = max(self.longest[player], self.streak)
            self.tell("streak", "streak", player=player, streak=self.streak)
        else:
            self.streak = 0
            self.beaten_by[player] |= {opponent}
            self.tell("broken", "streak", player=player, opponent=opponent)
        self.bouts = self.bouts.plus(self.last_shown)
        self.round += 1
        self.met += 1
        if self.met < len(self.line):
            self._raise_hands()
        else:
            self._end_run()

    def _end_run(self) -> None:
        self.tell("run-over", "result", player=self.lead, streak=self.longest[self.lead])
        self.hands, self.streak = Ballot(), 0
        if self.lead == self.players[1]:
            ahead = self.best(self.players)
            if len(ahead) == 1:
                self.win(ahead[0], "result")
                return
            if self.setup.ruling("tie") == "shared":
                self.finish(self.players, (), "tie")
                return
            self.longest = dict.fromkeys(self.players, 0)
            self.tell("again", "tie")
        self.pass_lead()
        self.met = 0
        if self.setup.ruling("second-line") == "redrawn":
            self.line = ()
            self.tell("new-line", "second-line")
        else:
            self.tell("same-line", "second-line")
            self._start_run()

    def score(self, player: str) -> int:
        return self.longest[player]

    def bout_winner(self, number: int) -> str | None:
        bout = nth(self.bouts, number)
        return bout.winner if bout else None
