"""A what-if's result in a sentence: who would win, and what becomes of the losers."""

from typing import NamedTuple

from replay.analysis.questions.question import Json
from replay.language.caveats import NO_END, Speaker
from replay.language.korean import with_particle
from replay.language.phrases import percent
from replay.record import MoveLine

MOST_FIGURES = 3


class _Named(NamedTuple):
    people: list[str]
    # The word for "as in the record", or nothing if the change made a difference.
    still: str
    perhaps_more: bool


class _Fate(NamedTuple):
    """What becomes of a loser."""

    would: str
    does: str
    ko: str


_FATES = {
    "danger": _Fate("be in danger", "is in danger", "탈락 위기"),
    "candidate": _Fate("be the elimination candidate", "is the elimination candidate", "탈락후보"),
    "elimination": _Fate("be eliminated", "is eliminated", "탈락자"),
    "title": _Fate("be the runner-up", "is the runner-up", "준우승자"),
    "plain": _Fate("lose", "loses", "패자"),
}


class Headline(Speaker):
    @property
    def fate(self) -> _Fate:
        is_candidate = self.narrator.book.facts["losers"].ko == "탈락후보"
        return _FATES["candidate" if is_candidate else self.narrator.stakes]

    def sentence(self) -> str:
        answer = self.answer
        if answer["strength"] == "none":
            return self.narrator.term(NO_END)
        if answer["facts"].get("over") is False:
            return self.say("The match would not be over yet.", "매치는 아직 끝나지 않습니다.")
        winners, losers = self._certain("winners", "won"), self._certain("losers", "lost")
        result = self._result(winners, losers)
        if answer.get("repeats_choices") and (winners or losers):
            result = self.say(
                f"If everyone repeated their later choices, {result}",
                f"만약 모두가 이후에도 같은 선택을 되풀이한다면 {result}",
            )
        elif result.startswith(("the ", "nobody ")):
            result = result[0].upper() + result[1:]
        named = [person for side in (losers, winners) if side for person in side.people]
        return result + self._lost_wins(winners) + self._played_on(named)

    def _lost_wins(self, winners: _Named | None) -> str:
        """Where the new winner is open, that the old one is not may be the whole point."""
        if winners and not winners.perhaps_more:
            return ""
        before, after = self.answer["baseline"], self.answer["facts"]
        lost = [p for p in before.get("winners", ()) if after.get(f"won.{p}") is False]
        if not lost:
            return ""
        who, repeats = self._listed(lost), self.answer.get("repeats_choices", False)
        given = self.say("With later choices repeated, ", "이후의 선택이 같다면 ") * repeats
        return self.say(
            f" {given}{who} would no longer win.",
            f" {given}{with_particle(who, '은/는')} 이기지 못하게 됩니다.",
        )

    def _result(self, winners: _Named | None, losers: _Named | None) -> str:
        cause = self.say("unrecorded moves", "기록되지 않은 수")
        if self.answer["improvised"]:
            cause = self.say("how play went on", "이후의 진행")
        if winners is None and losers is None:
            return self.say(f"the result depends on {cause}.", f"결과는 {cause}에 달려 있습니다.")
        if self.is_duel and winners and len(winners.people) > 1:
            return self.say(
                f"the match would {winners.still}end in a tie.",
                f"매치는 {winners.still}무승부로 끝납니다.",
            )
        if self.is_duel and winners and winners.perhaps_more:
            who = self._listed(winners.people)
            return self.say(
                f"{who} would win or tie.", f"{with_particle(who, '이/가')} 이기거나 비깁니다."
            )
        won, lost = self._who_wins(winners, cause), self._who_loses(losers, cause)
        first, second = (lost, won) if winners is None else (won, lost)
        return self.say(f"{first}, and {second}.", f"{won}, {lost}.")

    def _played_on(self, named: list[str]) -> str:
        """The figures for whoever made the changed move, and for those the sentence names."""
        if not (played := self.answer.get("played_on")):
            return ""
        chances = played["players"]
        people = [*(chances if self.is_duel else self._changers()), *named]
        people = [person for person in dict.fromkeys(people) if person in chances]
        people = people or sorted(chances, key=lambda person: -chances[person]["won"])
        figures = [self._figure(person, chances[person]) for person in people[:MOST_FIGURES]]
        if self.is_duel and (ties := chances[people[0]]["shared"]):
            figures.append(self.say(f"{percent(ties)} are ties", f"무승부 {percent(ties)}"))
        if played["cut_off"]:
            share = percent(played["cut_off"] / played["runs"])
            figures.append(self.say(f"{share} do not finish", f"끝나지 않음 {share}"))
        return self.say(
            f" In simulated matches played afresh from the change, {'; '.join(figures)}.",
            f" 바뀐 수부터 새로 두어 본 모의 매치에서는 {'; '.join(figures)}입니다.",
        )

    def _changers(self) -> list[str]:
        lines = self.record.lines if self.record else ()
        at_point = (x for x in lines if x.number == self.question.line and isinstance(x, MoveLine))
        return [str(actor) for line in at_point for actor in line.actor.choices or ()]

    def _figure(self, person: str, chances: Json) -> str:
        who, shared = self.narrator.term(person), chances["shared"]
        if self.is_duel:
            won = percent(chances["won"] - shared)
            return self.say(f"{who} wins {won}", f"{who} 승리 {won}")
        won, lost = percent(chances["won"]), percent(chances["lost"])
        if shared == chances["won"] > 0:
            won += self.say(" (always shared)", "(모두 공동 우승)")
        elif shared:
            won += self.say(f" ({percent(shared)} shared)", f"(공동 우승 {percent(shared)} 포함)")
        return self.say(
            f"{who} wins {won} and {self.fate.does} in {lost}",
            f"{who} 우승 {won}, {self.fate.ko} {lost}",
        )

    def _certain(self, whole: str, each: str) -> _Named | None:
        """The winners or the losers; if they vary, those who are among them every time."""
        facts, changed = self.answer["facts"], self.answer["changed"]
        still = self.say("still ", "그대로 ")
        if whole in facts:
            return _Named(facts[whole], still * (whole not in changed), perhaps_more=False)
        sure = [name for name, value in facts.items() if name.startswith(f"{each}.") and value]
        people = sorted(name.partition(".")[2] for name in sure)
        return _Named(people, still * set(sure).isdisjoint(changed), True) if sure else None

    def _listed(self, people: list[str]) -> str:
        if len(people) < 2 or self.narrator.language == "ko":
            return self.narrator.term(people) if people else "nobody"
        return f"{self.narrator.term(people[:-1])} and {self.narrator.term(people[-1])}"

    def _who_wins(self, named: _Named | None, cause: str) -> str:
        noun = "우승자" if self.narrator.stakes == "title" else "승자"
        if named is None:
            return self.say(f"the winner depends on {cause}", f"{noun}는 {cause}에 달려 있고")
        who, still = self._listed(named.people), named.still
        if named.perhaps_more:
            return self.say(
                f"{who} would {still}win, perhaps with others",
                f"{noun}에는 {still}{with_particle(who, '이/가')} 들고",
            )
        return self.say(
            f"{who} would {still}win",
            f"{noun}는 {still}{who}이고" if named.people else f"{noun}는 없고",
        )

    def _who_loses(self, named: _Named | None, cause: str) -> str:
        would, does, noun = self.fate
        topic = with_particle(noun.replace("위기", "위기에 놓이는 사람"), "은/는")
        if named is None:
            return self.say(f"who {does} depends on {cause}", f"{topic} {cause}에 달려 있습니다")
        who, still = self._listed(named.people), named.still
        would += "s" * (would.endswith("candidate") and len(named.people) > 1)
        if named.perhaps_more:
            return self.say(
                f"{who} would {still}{would}, perhaps with others",
                f"{topic} {still}{who}이며 더 있을 수도 있습니다",
            )
        return self.say(
            f"{who} would {still}{would}",
            f"{topic} {still}{who}입니다" if named.people else f"{topic} 없습니다",
        )
