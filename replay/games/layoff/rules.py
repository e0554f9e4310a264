"""The characters, who fires whom, and the reckoning. The order of play is that of any hunt."""

from typing import ClassVar, NamedTuple

from replay.core import Setup
from replay.kit.hunt.rules import Hunt

STAFF = 1


class Character(NamedTuple):
    """Money is in millions of won. The salaries are assumed, and options can change them."""

    korean: str
    department: str | None
    salary: int
    rank: int = STAFF
    quota: int = 0


# Clause "characters".
CHARACTERS = {
    "president": Character("사장", None, 0, rank=5),
    "lee": Character("이상무", "production", 120, rank=4, quota=120),
    "park": Character("박부장", "hr", 70, rank=3, quota=70),
    "shim": Character("심차장", "sales", 60, rank=2),
    "prince": Character("세자", "production", 60),
    "mongryong": Character("몽룡", "sales", 40),
    "chunhyang": Character("춘향", "production", 40),
    "gildong": Character("길동", "hr", 30),
    "seondal": Character("선달", "sales", 30),
    "shimchung": Character("심청", "hr", 30),
    "intern": Character("인턴", None, 10),
}
# Pairs whose departments may be the other way round. The first of each names the option.
UNSETTLED = (("mongryong", "chunhyang"), ("gildong", "seondal"))
TARGET_SAVINGS, FEWEST_LEFT, GUEST_PRIZE = 220, 5, 1_000_000


class Layoff(Hunt):
    """Without a `team guests` line, everyone is a contestant."""

    ROLES = tuple(CHARACTERS)
    AREAS = ("sales", "hr", "production")
    FLOCK = frozenset(("mongryong", "chunhyang", "gildong", "seondal"))
    FLOCK_RULING = "union"
    POWERS: ClassVar = {"seondal": "disguise"}
    ACQUAINTED = (("president", "prince"), ("mongryong", "chunhyang"))
    ATTACK = "fire"
    SECOND_PEEK = "intern"

    __slots__ = ("first_fired", "guests", "homes", "reinstated")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.guests = setup.roster.teams.get("guests", ())
        self.first_fired: str | None = None
        self.reinstated: str | None = None
        self.homes = {name: character.department for name, character in CHARACTERS.items()}
        for one, other in UNSETTLED:
            if setup.option(one) != self.homes[one]:
                self.homes[one], self.homes[other] = self.homes[other], self.homes[one]

    def home(self, role: str) -> str | None:
        return self.homes[role]

    def peeks_allowed(self, role: str) -> int:
        return 2 if role == "intern" else int(self.homes[role] == "hr")

    def can_lose(self, person: str) -> bool:
        return person in self.players and person not in self.guests

    def introduce(self) -> None:
        sales = tuple(role for role, home in self.homes.items() if home == "sales")
        self.tell("rooms-assumed", "departments", sales=sales)
        for role, other_role in self.ACQUAINTED:
            player, other = self.holders[role], self.holders[other_role]
            pair = {"player": player, "role": role, "other": other, "other_role": other_role}
            self.confide((player, other), "acquainted", "acquaintance", **pair)

    def armed(self, player: str) -> bool:
        return player not in [strike.by for strike in self.strikes]

    def resolve(self, player: str, target: str) -> str | None:
        role, other = self.roles[player], self.roles[target]
        rank = CHARACTERS[role].rank
        if role == "president":
            self.confide((), "figurehead", "figurehead")
        elif other == "president" or (other == "prince" and rank > STAFF):
            clause = "president" if other == "president" else "prince"
            self.confide((), "backfired", clause, target=target, role=other)
            return self.remove(player, "backfire")
        elif rank <= CHARACTERS[other].rank:
            self.confide((), "not-junior", "attack", target=target)
        elif self.sheltered(target):
            self.confide((), "sheltered", "union", target=target)
        else:
            if other in self.FLOCK and self.flock_together():
                self.confide((), "came-apart", "union-timing", target=target)
            return self.remove(target, "fired", player)
        return None

    def remove(self, player: str, cause: str, by: str | None = None) -> str:
        self.first_fired = self.first_fired or player
        return super().remove(player, cause, by)

    def conclude(self) -> None:
        self._enforce_quota("park")
        niece = self.holders["shimchung"]
        if self.wins("shim") and niece in self.exits and niece not in self.placed_last:
            self.reinstated = niece
            self.tell("reinstated", "reinstatement", player=niece)
        self._enforce_quota("lee")
        self.tell("reckoned", "reckoning", remaining=self.remaining())
        self.confide((), "savings", "salaries", savings=self.savings())
        if self.savings() == TARGET_SAVINGS:
            self.confide((), "on-target", "president-goal")
        if self.savings() >= TARGET_SAVINGS and self.remaining() < FEWEST_LEFT:
            self.confide((), "few-left", "president-goal")
        met = {player for player in self.players if self.wins(self.roles[player])}
        contestants = set(filter(self.can_lose, self.players))
        field = contestants.intersection(self.contenders())
        if field and (contestants <= met or contestants.isdisjoint(met)):
            met = (met - contestants) | self._richest(field, met)
        self.finish(met, contestants - met, "result")
        if self.beaten() == 1:
            self.tell("tokens-void", "few-losers")
        elif self.beaten() == 2:
            self.tell("immortality-barred", "few-losers")

    def _enforce_quota(self, role: str) -> None:
        player, quota = self.holders[role], CHARACTERS[role].quota
        if player not in self.exits and (cut := self.cut_by(player)) < quota:
            self.confide((player,), "missed-quota", "quota", player=player, cut=cut, quota=quota)
            self.remove(player, "quota")

    def _richest(self, contestants: set[str], met: set[str]) -> set[str]:
        """Garnets that single nobody out turn no defeat into a win."""
        self.tell("all-or-none", "all-or-none")
        richest = set(self.best(contestants, by=self.starting_garnets))
        if len(richest) > 1:
            self.tell("garnet-tie", "garnet-tie", players=tuple(sorted(richest)))
            if self.setup.ruling("garnet-tie") == "nobody":
                return set()
        return richest & met if richest == contestants else richest

    def beaten(self) -> int:
        """How many contestants did not win. With someone placed last, not all are in danger."""
        return sum(self.over and self.can_lose(p) and p not in self.winners for p in self.players)

    def salary(self, player: str) -> int:
        role = self.roles.get(player)
        if role is None:
            return 0
        given: int | None = self.setup.option("salary", role)
        return CHARACTERS[role].salary if given is None else given

    def cut_by(self, player: str) -> int:
        undone = self.reinstated if self.setup.ruling("reinstated") == "lowered" else None
        return sum(self.salary(victim) for victim in self.victims(player) if victim != undone)

    def savings(self) -> int:
        ignored = "quota" if self.setup.ruling("missed-quota") == "ignored" else None
        gone = [player for player, left in self.exits.items() if left.cause != ignored]
        return sum(self.salary(player) for player in gone if player != self.reinstated)

    def remaining(self) -> int:
        return len(self.players) - len(self.exits) + (self.reinstated is not None)

    # Clause "goals".
    def meets_goal(self, role: str) -> bool:
        if role == "president":
            return self._company_saved(self.savings(), self.remaining())
        if role == "prince":
            return self.wins("president")
        if role == "shim":
            return not self.wins("park")
        return self.survives(role) or self.holders[role] == self.reinstated

    def _company_saved(self, savings: int, remaining: int) -> bool:
        enough = savings >= TARGET_SAVINGS + (self.setup.ruling("target") == "over")
        return enough and (remaining >= FEWEST_LEFT or self.setup.ruling("head-count") == "any")

    def one_short(self, player: str) -> bool:
        savings, remaining = self.savings(), self.remaining()
        if player in self.exits or self._company_saved(savings, remaining):
            return False
        return self._company_saved(savings + self.salary(player), remaining - 1)

    def garnets(self, player: str) -> int:
        held = self.starting_garnets(player)
        return held + (player in self.winners and player not in self.guests)

    def tokens(self, player: str) -> int:
        return int(player in self.winners and player not in self.guests and self.beaten() != 1)

    def cash(self, player: str) -> int:
        return GUEST_PRIZE * (player in self.winners and player in self.guests)
