"""Layoff (정리해고): Food Chain in an office, where the executives have quotas to fire."""

from typing import Any, ClassVar, NamedTuple

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
    Cast,
    Fact,
    Game,
    Number,
    Option,
    Param,
    RulingPoint,
    Setup,
    Text,
    Trend,
    Verb,
    Word,
)
from replay.games import _hunt as hunt

STAFF = 1


class Character(NamedTuple):
    """Money is in millions of won. The salaries are assumed, and options can change them."""

    korean: str
    department: str | None
    salary: int
    rank: int = STAFF
    quota: int = 0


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
ACQUAINTED = (("president", "prince"), ("mongryong", "chunhyang"))
# Pairs whose departments may be the other way round. The first of each names the option.
UNSETTLED = (("mongryong", "chunhyang"), ("gildong", "seondal"))
TARGET_SAVINGS, FEWEST_LEFT, GUEST_PRIZE = 220, 5, 1_000_000

CHARACTER = Word({name: character.korean for name, character in CHARACTERS.items()})
DEPARTMENT = Word({"sales": "영업팀", "hr": "인사팀", "production": "생산팀"})


def won(millions: int) -> Text:
    """Korean counts money in ten thousands and hundred millions."""
    units = zip(divmod(millions * 100, 10_000), "억만", strict=True)
    return Text(f"₩{millions}M", f"{' '.join(f'{n}{unit}' for n, unit in units if n) or 0} 원")


class Layoff(hunt.ObservedHunt):
    """Without a `team guests` line, everyone is a contestant."""

    ROLES = tuple(CHARACTERS)
    AREAS = tuple(DEPARTMENT.words)
    FLOCK = frozenset(("mongryong", "chunhyang", "gildong", "seondal"))
    FLOCK_RULING = "union"
    POWERS: ClassVar = {"seondal": "disguise"}
    ATTACK = "fire"
    KILLER_FACT = "fired-by"
    PRESENCE_FACT = "fired"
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
        for role, other_role in ACQUAINTED:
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
            if other in self.FLOCK and self._flock_together():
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
        self.confide((), "savings", "salaries", savings=won(self.savings()))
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
            sums = {"cut": won(cut), "quota": won(quota)}
            self.confide((player,), "missed-quota", "quota", player=player, **sums)
            self.remove(player, "quota")

    def _richest(self, contestants: set[str], met: set[str]) -> set[str]:
        """Garnets that single nobody out turn no defeat into a win."""
        self.tell("all-or-none", "all-or-none")
        most = max(self.setup.option("garnets", player) for player in contestants)
        richest = {p for p in contestants if self.setup.option("garnets", p) == most}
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
        return sum(
            self.salary(player)
            for player, left in self.exits.items()
            if player != self.reinstated and left.cause != ignored
        )

    def remaining(self) -> int:
        return len(self.players) - len(self.exits) + (self.reinstated is not None)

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

    def standing(self, player: str) -> float:
        if self.roles.get(player) in ("president", "prince") and not self.score(player):
            return min(0.9, self.savings() / TARGET_SAVINGS)
        return self.score(player)

    def garnets(self, player: str) -> int:
        held: int = self.setup.option("garnets", player)
        return held + (player in self.winners and player not in self.guests)

    def tokens(self, player: str) -> int:
        return int(player in self.winners and player not in self.guests and self.beaten() != 1)

    def cash(self, player: str) -> int:
        return GUEST_PRIZE * (player in self.winners and player in self.guests)

    def known_roles(self, player: str) -> dict[str, str]:
        known = super().known_roles(player)
        for pair in ACQUAINTED if self.stage != hunt.DRAW else ():
            if self.roles[player] in pair:
                known.update({self.holders[r]: r for r in pair if r != self.roles[player]})
        return known

    def hungry(self, player: str) -> bool:
        role = self.roles[player]
        return role == "shim" or self.cut_by(player) < CHARACTERS[role].quota

    def worth_attacking(self, player: str, seen_as: str | None) -> bool:
        role = self.roles[player]
        if role == "president" or seen_as == "prince":
            return False
        return CHARACTERS[role].rank > (CHARACTERS[seen_as].rank if seen_as else STAFF)

    def particulars(self, player: str) -> dict[str, Any]:
        salary = self.salary(player)
        return {"salary": won(salary)._asdict() if salary else None}

    def view(self, viewer: str | None) -> dict[str, Any]:
        everything = viewer is None and self.stage != hunt.DRAW
        return {
            **super().view(viewer),
            "guests": list(self.guests),
            "reinstated": self.reinstated,
            "remaining": self.remaining(),
            "savings": self.savings() if everything else None,
            "target": TARGET_SAVINGS,
            "quotas": [
                {"role": role, "cut": self.cut_by(self.holders[role]), "quota": character.quota}
                for role, character in CHARACTERS.items()
                if character.quota and everything
            ],
        }


def haunt(role: str) -> str | None:
    return "sales" if role in Layoff.FLOCK else None


def departments(*names: str) -> Word:
    return Word({name: DEPARTMENT.words[name] for name in names})


EACH = (PLAYER,)

GAME = Game(
    slug="layoff",
    version=2,
    state=Layoff,
    cast=Cast(players=(11, 11, 11), teams=("guests", "contestants")),
    verbs=(
        *hunt.shared_verbs(
            Layoff, Param("character", CHARACTER, "캐릭터"), Param("department", DEPARTMENT, "부서")
        ),
        Verb("fire", "해고", Layoff.attack, "attack", (hunt.TARGET,)),
    ),
    options=(
        hunt.ROUNDS,
        Option("salary", Number(0, 500), None, per=CHARACTER, assumed=True),
        Option("mongryong", departments("sales", "production"), "sales", assumed=True),
        Option("gildong", departments("hr", "sales"), "hr", assumed=True),
        Option("garnets", Number(0, 200), 0, per=PLAYER, assumed=True),
    ),
    rulings=(
        RulingPoint("union", hunt.FLOCK_TIMINGS, "union-timing"),
        RulingPoint("missed-quota", ("saved", "ignored"), "reckoning"),
        RulingPoint("reinstated", ("kept", "lowered"), "reckoning"),
        RulingPoint("target", ("at-least", "over"), "president-goal"),
        RulingPoint("head-count", ("five", "any"), "president-goal"),
        RulingPoint("garnet-tie", ("shared", "nobody"), "garnet-tie"),
    ),
    facts=(
        *hunt.shared_facts(CHARACTER, DEPARTMENT),
        Fact("fired", YES_NO, lambda state, p: p in state.exits, EACH, Trend.RISING),
        Fact("fired-in", hunt.ROUND, lambda s, p: s.exit_detail(p, "round"), EACH, Trend.ONCE),
        Fact("fired-by", PLAYER, lambda state, p: state.exit_detail(p, "by"), EACH, Trend.ONCE),
        Fact("first-fired", PLAYER, lambda state: state.first_fired, trend=Trend.ONCE),
        Fact("reinstated", PLAYER, lambda state: state.reinstated, trend=Trend.ONCE),
        Fact("savings", INTEGERS, Layoff.savings),
        Fact("remaining", INTEGERS, Layoff.remaining),
        Fact("one-short", YES_NO, Layoff.one_short, EACH),
        Fact("immortality-barred", YES_NO, lambda s: s.beaten() == 2, trend=Trend.RISING),
        Fact("garnets", INTEGERS, Layoff.garnets, EACH, Trend.RISING),
        Fact("tokens", INTEGERS, Layoff.tokens, EACH, Trend.RISING),
        Fact("cash", INTEGERS, Layoff.cash, EACH, Trend.RISING),
    ),
    strategies={
        "careerist": hunt.by_habit(haunt, {"disguise": "president"}),
        "homebody": hunt.by_habit(None, {"disguise": "president"}),
    },
    move_cap=300,
)
