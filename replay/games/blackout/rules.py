"""Each team attacks for a half, in which every member of the other team defends one round."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.core import DEALER, History, Refusal, Roster, Setup
from replay.core.rulebook import fault
from replay.kit import Ballot, Choice, Rules, bag_of

Team = tuple[str, ...]
# Who scored, and how much.
Scored = tuple[tuple[str, int], ...]

VERBS_OF = {
    "defend": ("defend",),
    "dark": ("cross", "stay"),
    "press": ("press",),
    "penalty": ("advance",),
}


class Round(NamedTuple):
    half: int
    defender: str
    crossed: Team
    button: str
    scored: Scored = ()


class Blackout(Rules):
    """`half` counts from 0, and side `half % 2` attacks. `dark` holds this round's choices."""

    __slots__ = (
        "dark", "defended", "defender", "half", "informants", "out", "past", "phase", "points",
        "reds", "starts", "successes", "teams",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.teams = opening_teams(setup.roster)
        self.phase = "assign" if self.unassigned() else "defend"
        self.half = 0
        self.defender: str | None = None
        self.dark: Ballot[bool] = Ballot()
        # These four start afresh with each half.
        self.defended: set[str] = set()
        self.reds = 0
        self.out: Team = ()
        self.successes: dict[str, int] = {}
        self.points = dict.fromkeys(setup.roster.people, 0)
        self.past: History[Round] = History()
        # Where in `past` each half begins.
        self.starts = History(last_page=(0,))
        self.informants: Team = ()

    def size(self) -> int:
        return len(self.setup.roster.people) // 2

    def side(self, person: str) -> int | None:
        return next((side for side, team in enumerate(self.teams) if person in team), None)

    def unassigned(self) -> Team:
        return tuple(p for p in self.setup.roster.people if self.side(p) is None)

    def attack(self) -> Team:
        return self.teams[self.half % 2]

    def defence(self) -> Team:
        return self.teams[1 - self.half % 2]

    def _still_in(self) -> Team:
        return tuple(p for p in self.attack() if p not in self.out)

    def crossed(self) -> Team:
        return tuple(p for p in self.attack() if (p, True) in self.dark.cast)

    def most_reds(self) -> int:
        reds: int | None = self.setup.option("reds")
        return self.size() - 1 if reds is None else reds

    def reds_left(self) -> int:
        return self.most_reds() - self.reds

    def tip(self) -> bool | None:
        """Whether anyone has crossed, if the defence has an informant and all have chosen."""
        if self.phase != "press" or not set(self.informants) & set(self.attack()):
            return None
        return bool(self.crossed())

    def movers(self) -> tuple[str, ...]:
        if self.phase == "assign":
            return (DEALER,)
        if self.phase == "defend":
            return tuple(p for p in self.defence() if p not in self.defended)
        if self.phase == "press":
            assert self.defender
            return (self.defender,)
        return self.dark.waiting or self._still_in()

    def choices(self, actor: str) -> Iterator[Choice]:
        if actor == DEALER:
            # By the places left, so that every way to fill the teams is equally likely.
            places = bag_of({team[0]: self.size() - len(team) for team in self.teams})
            yield Choice("assign", self.unassigned(), places)
        elif self.phase == "press":
            yield Choice("press", ("green", "red") if self.reds_left() else ("green",))
        else:
            yield from map(Choice, VERBS_OF[self.phase])

    def _expect(self, phase: str, player: str, clause: str) -> None:
        if self.phase != phase:
            raise Refusal("wrong-moment", clause, player=player, verbs=VERBS_OF[self.phase])

    def assign(self, dealer: str, person: str, captain: str) -> None:
        side = self.side(captain)
        if self.side(person) is not None:
            raise Refusal("has-team", "teams", person=person)
        if side is None or self.teams[side][0] != captain:
            raise Refusal("not-a-captain", "teams", person=captain)
        if len(self.teams[side]) == self.size():
            raise Refusal("team-full", "teams", captain=captain)
        self.teams[side] += (person,)
        self.tell("assigned", "teams", person=person, captain=captain)
        if not self.unassigned():
            self.phase = "defend"

    # A round

    def defend(self, player: str) -> None:
        self._expect("defend", player, "defenders")
        self.defender, self.phase = player, "dark"
        self.defended.add(player)
        self.dark = Ballot(self._still_in())
        self.tell("defends", "defenders", player=player, captain=self.attack()[0])

    def choose(self, player: str, crosses: bool) -> None:
        self._expect("dark", player, "crossing")
        self.dark = self.dark.plus(player, crosses)
        self.tell("chose", "crossing", player=player)
        self.confide(self.attack(), "crosses" if crosses else "stays", "crossing", player=player)
        if not self.dark.waiting:
            self.phase = "press"
            self._signal()

    def _signal(self) -> None:
        if (tip := self.tip()) is not None:
            self.confide(self.defence(), "tip-crossed" if tip else "tip-stayed", "informant")

    def press(self, player: str, button: str) -> None:
        self._expect("press", player, "red")
        if button == "red" and not self.reds_left():
            raise Refusal("no-reds", "red-limit", reds=self.most_reds())
        crossed, self.dark = self.crossed(), Ballot()
        self.reds += button == "red"
        self.tell("pressed", button, player=player, button=button)
        scored = self._score(crossed) if button == "green" else ()
        self.past = self.past.plus(Round(self.half, player, crossed, button, scored))
        if button == "green":
            if not crossed:
                self.tell("nobody-crossed", "green")
        elif crossed:
            self.out += crossed
            self.tell("caught", "red", people=crossed)
        else:
            self.phase = "penalty"
            self.tell("penalty-due", "penalty")
            return
        self._end_round()

    def advance(self, player: str) -> None:
        self._expect("penalty", player, "penalty")
        self.tell("advanced", "penalty", player=player)
        assert self.defender
        played = Round(self.half, self.defender, (), "red", self._score((player,)))
        self.past = self.past.with_last(played)
        self._end_round()

    def _score(self, scorers: Team) -> Scored:
        for player in scorers:
            worth = self.successes[player] = self.successes.get(player, 0) + 1
            self.points[player] += worth
            self.tell("scored", "rising", player=player, points=worth)
        return tuple((player, self.successes[player]) for player in scorers)

    def _end_round(self) -> None:
        self.round += 1
        self.defender, self.phase = None, "defend"
        captain = self.attack()[0]
        if len(self.defended) < self.size():
            is_ahead = self.half % 2 and self.total(1) > self.total(0)
            if len(self.out) == self.size():
                self.tell("all-out", "all-out")
            elif is_ahead and self.setup.ruling("finish") == "clinch":
                self.tell("clinched", "early-finish", captain=captain)
            else:
                return
        self.tell("half-over", "teams", captain=captain, points=self.scored_in(self.half))
        self.half += 1
        self.starts = self.starts.plus(len(self.past))
        self.defended, self.reds, self.out, self.successes = set(), 0, (), {}
        if self.half % 2:
            return
        if self.total(0) == self.total(1) and self.setup.ruling("tie") == "replay":
            self.tell("replay", "tie")
        else:
            self._decide_on_points()

    # The result

    def _decide_on_points(self) -> None:
        if self.total(0) == self.total(1):
            self.finish((), (), "tie")
        else:
            self._award(winning=int(self.total(1) > self.total(0)))

    def _award(self, winning: int, clause: str | None = None) -> None:
        winners = [player for player in self.players if player in self.teams[winning]]
        losers = [player for player in self.players if player not in winners]
        self.finish(winners, losers, clause or ("captains" if self.is_duel() else "result"))
        if self.winners and not self.is_duel():
            self.tell("prizes", "result")

    def best_placed(self) -> tuple[str, ...]:
        """A penalty for one player does not hand a drawn main match to both teams."""
        best = super().best_placed()
        return best if len(set(map(self.side, best))) == 1 else ()

    # Outside the announced rules

    def forfeit(self, player: str) -> None:
        side = self.side(player)
        if side is None:
            raise Refusal("no-team", "teams", person=player)
        ruling = self.setup.ruling("unplayed-half") if self.is_duel() else "forfeit"
        self.tell("gave-up", "unplayed-half", player=player)
        if ruling == "played":
            self.tell("plays-on", "unplayed-half")
        elif ruling == "as-it-stands":
            self._decide_on_points()
        else:
            self.bar(player)
            self._award(1 - side, "unplayed-half")

    def inform(self, player: str) -> None:
        side, ruling = self.side(player), self.setup.ruling("informant")
        if side is None:
            raise Refusal("no-team", "teams", person=player)
        if player in self.informants:
            raise Refusal("already-informant", "informant", player=player)
        insiders = (player, *self.teams[1 - side])
        self.confide(insiders, "informs", "informant", player=player)
        if ruling == "allowed":
            self.informants += (player,)
            # A defender has nothing to signal, and a repeated tip would give them away.
            if player in self.attack():
                self._signal()
        elif ruling == "foul" and player in self.players:
            self.place_last(DEALER, player)
        else:
            self.confide(insiders, "unheard", "informant")

    # Points and prizes

    def is_duel(self) -> bool:
        return bool(self.setup.roster.helpers)

    def total(self, side: int) -> int:
        return sum(self.points[person] for person in self.teams[side])

    def rounds_of(self, half: int) -> list[Round]:
        if half >= self.half:
            return self.past.latest(len(self.past) - self.starts[-1]) if half == self.half else []
        return [self.past[index] for index in range(self.starts[half], self.starts[half + 1])]

    def scored_in(self, half: int) -> int:
        return sum(worth for played in self.rounds_of(half) for _, worth in played.scored)

    def score(self, player: str) -> int:
        side = self.side(player)
        return 0 if side is None else self.total(side)

    def prize(self, player: str) -> int:
        """One token of life, and one garnet."""
        return int(player in self.winners and not self.is_duel())


def captain(state: Blackout, person: str) -> str | None:
    side = state.side(person)
    return None if side is None else state.teams[side][0]


def role(state: Blackout, player: str) -> str | None:
    side = state.side(player)
    return None if side is None else ("first", "second")[side]


def opening_teams(roster: Roster) -> list[Team]:
    """The known members of each team, captain first, and the first player's team first."""
    teams = [team for team in roster.teams.values() if team]
    size, odd = divmod(len(roster.people), 2)
    if odd or size < 2 or any(len(team) > size for team in teams):
        raise fault("blackout", "uneven-teams")
    if roster.helpers:
        teams = _led_by_duellists(roster, teams)
    if len(teams) != 2 or not any(roster.players[0] in team for team in teams):
        raise fault("blackout", "no-teams")
    return sorted(teams, key=lambda team: roster.players[0] not in team)


def _led_by_duellists(roster: Roster, teams: list[Team]) -> list[Team]:
    players = roster.players
    if len(players) != 2 or any(len(set(team) & set(players)) != 1 for team in teams):
        raise fault("blackout", "no-captains")
    return [
        (captain, *(p for team in teams if captain in team for p in team if p != captain))
        for captain in players
    ]
