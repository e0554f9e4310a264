"""An answer as one plain sentence, then what it assumes and how strong it is."""

from math import ceil
from typing import NamedTuple

from replay.analysis.questions.question import Json, Question
from replay.language.caveats import Caveats, Speaker
from replay.language.headlines import Headline
from replay.language.narration import Narrator
from replay.language.phrases import percent
from replay.record import Record

__all__ = ["Wording", "put_in_words"]

_POSSIBLE = {
    "yes": "answers.possible",
    "no": "answers.impossible",
    "undecided": "answers.not-ruled-out",
}
_FORCED = {
    "yes": "answers.forced",
    "no": "answers.not-forced",
    "only-with-all-seen": "answers.only-with-all-seen",
    "works-with-all-seen": "answers.works-with-all-seen",
    "unrecorded-moves": "answers.unrecorded-moves",
    "too-large": "answers.too-large",
}


class Wording(NamedTuple):
    sentence: str
    assumptions: list[str]
    strength: str


def put_in_words(
    question: Question, answer: Json, narrator: Narrator, record: Record | None = None
) -> Wording:
    """Without the `record`, its moves are counted and not quoted."""
    words = _Words(question, answer, narrator, record)
    caveats = list(Caveats(question, answer, narrator, record))
    return Wording(getattr(words, question.kind)(), caveats, words.strength())


class _Words(Speaker):
    @property
    def goal(self) -> str:
        return self.conditions(self.answer.get("goal") or self.question.goal)

    def whatif(self) -> str:
        return Headline(self.question, self.answer, self.narrator, self.record).sentence()

    def possible(self) -> str:
        return self.say(_POSSIBLE[self.answer["answer"]], goal=self.goal)

    def forced(self) -> str:
        key = _FORCED[self.answer["why"] or self.answer["answer"]]
        return self.say(key, goal=self.goal, side=self.people(*self.question.by))

    def odds(self) -> str:
        answer = self.answer
        if answer["cut_off"] == answer["runs"] > 0:
            return self.say("answers.no-end")
        chance, shared = answer["probability"], self._shared(answer)
        said = self._chance(chance - shared * self.is_duel)
        if shared and self.is_duel:
            said += " " + self.say("answers.without-ties", ties=percent(shared))
        elif shared and shared == chance:
            said += " " + self.say("answers.always-shared")
        elif shared:
            alone, joint = percent(chance - shared), percent(shared)
            said += " " + self.say("answers.partly-shared", alone=alone, joint=joint)
        return said + self._unfinished(answer)

    def _shared(self, odds: Json) -> float:
        """Who else won is beside the point unless the goal is about winning."""
        return float(odds["shared"]) if self.answer.get("goal_is_a_win") else 0.0

    def _chance(self, chance: float) -> str:
        exact, runs = self.answer["exact"], f"{self.answer['runs']:,}"
        if not exact and chance == 1:
            return self.say("answers.every-time", goal=self.goal, runs=runs)
        if not exact and chance == 0:
            return self.say("answers.never", goal=self.goal, runs=runs)
        return self.say("answers.chance", goal=self.goal, chance=self._figure(chance, exact))

    def _figure(self, chance: float, exact: bool) -> str:
        return percent(chance) if exact else self.say("answers.about", chance=percent(chance))

    def _unfinished(self, *odds: Json) -> str:
        if not (cut_off := sum(one["cut_off"] for one in odds)):
            return ""
        share = percent(cut_off / sum(one["runs"] for one in odds))
        return " " + self.say("answers.share-unfinished", share=share)

    def advise(self) -> str:
        choices = self.answer["choices"]
        if all(choice["cut_off"] == choice["runs"] > 0 for choice in choices):
            return self.say("answers.no-end")
        played = next((choice for choice in choices if choice["played"]), None)
        said = self._played(played, choices) if played else self._best(choices)
        if any(_value(choice)[0] != choice["probability"] for choice in choices):
            said += " " + self.say("answers.tie-is-half")
        elif self.answer.get("goal_is_a_win") and any(choice["shared"] for choice in choices):
            said += " " + self.say("answers.shared-included")
        return said + self._unfinished(*choices)

    def _about(self, choice: Json) -> str:
        return self._figure(_value(choice)[0], choice["exact"])

    def _played(self, played: Json, choices: list[Json]) -> str:
        best, count, move = choices[0], len(choices), self.moves(played["move"])
        own = self._about(played)
        place = 1 + sum(_value(choice)[0] > _value(played)[0] for choice in choices)
        said = self.say("answers.played", move=move, goal=self.goal, chance=own)
        if count == 1:
            return said + " " + self.say("answers.no-other-choice")
        if place == 1:
            return said + " " + self.say("answers.none-better", count=count)
        move, chance = self.moves(best["move"]), self._about(best)
        return (
            said
            + " "
            + self.say("answers.played-ranks", count=count, place=place, move=move, chance=chance)
            + self._doubt(best, played)
        )

    def _best(self, choices: list[Json]) -> str:
        best, *rest = choices
        move, chance, count = self.moves(best["move"]), self._about(best), len(choices)
        said = self.say("answers.best", count=count, move=move, goal=self.goal, chance=chance)
        return said + (self._doubt(best, rest[0]) if rest else "")

    def _doubt(self, best: Json, other: Json) -> str:
        if _value(other)[2] < _value(best)[1]:
            return ""
        return " " + self.say("answers.small-lead")

    def strength(self) -> str:
        answer, strength = self.answer, self.answer["strength"]
        if strength == "none":
            return self.say("answers.undecided")
        if strength == "estimated":
            return self._estimate()
        tried = answer.get("completions")
        if strength == "all-tried" and {"winners", "losers"} <= set(answer.get("varies", ())):
            said = self.say("answers.seen-in", tried=tried)
        elif strength == "all-tried":
            said = self.say("answers.held-in-all", tried=tried)
        elif self.question.kind == "possible" and answer["answer"] == "yes":
            said = self.say("answers.proved-by-example")
        elif answer.get("repeats_choices"):
            said = self.say("answers.if-repeated")
        elif self.question.kind in ("odds", "advise"):
            said = self.say("answers.exact")
        else:
            said = self.say("answers.proved")
        if cut_off := answer.get("cut_off"):
            said += " " + self.say("answers.count-unfinished", cut_off=cut_off)
        if played := answer.get("played_on"):
            runs, margin = f"{played['runs']:,}", ceil(100 * played["margin"])
            said += " " + self.say("answers.margin", runs=runs, margin=margin)
        return said

    def _estimate(self) -> str:
        choices = self.answer.get("choices", [self.answer])
        estimated = [choice for choice in choices if not choice["exact"]]
        one = next((choice for choice in estimated if choice.get("played")), estimated[0])
        _, low, high = _value(one)
        runs, span = f"{one['runs']:,}", f"{percent(low)}–{percent(high)}"
        if "choices" in self.answer:
            said = self.say("answers.estimated-for-each", runs=runs, span=span)
        else:
            if self.is_duel and self._shared(one):
                span = self.say("answers.ties-included", span=span)
            said = self.say("answers.estimated", runs=runs, span=span)
        if (wanted := self.question.runs or 0) > max(choice["runs"] for choice in choices):
            said += " " + self.say("answers.fewer-runs", wanted=f"{wanted:,}")
        return said


def _value(odds: Json) -> tuple[float, float, float]:
    """What a choice is ranked by, and its bounds."""
    keys = (
        ("value", "value_low", "value_high") if "value" in odds else ("probability", "low", "high")
    )
    return odds[keys[0]], odds[keys[1]], odds[keys[2]]
