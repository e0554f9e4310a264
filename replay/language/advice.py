"""A player's choices in words: how the move played compares with the others."""

from replay.analysis.questions.question import Json
from replay.language.odds import Chances
from replay.language.phrases import percent

__all__ = ["Advice"]


class Advice(Chances):
    def sentence(self) -> str:
        choices = self.answer["choices"]
        if all(choice["cut_off"] == choice["runs"] > 0 for choice in choices):
            return self.say("answers.no-end")
        played = next((choice for choice in choices if choice["played"]), None)
        said = self._played(played, choices) if played else self._best(choices)
        if any(_value(choice)[0] != choice["probability"] for choice in choices):
            said += " " + self.say("advice.tie-is-half")
        elif self.answer.get("goal_is_a_win") and any(choice["shared"] for choice in choices):
            said += " " + self.say("advice.shared-included")
        return said + self._unfinished(*choices)

    def _about(self, choice: Json) -> str:
        return self._figure(_value(choice)[0], choice["exact"])

    def _played(self, played: Json, choices: list[Json]) -> str:
        best, count, move = choices[0], len(choices), self.moves(played["move"])
        own = self._about(played)
        place = 1 + sum(_value(choice)[0] > _value(played)[0] for choice in choices)
        said = self.say("advice.played", move=move, goal=self.goal, chance=own)
        if count == 1:
            return said + " " + self.say("advice.no-other-choice")
        if place == 1:
            return said + " " + self.say("advice.none-better", count=count)
        move, chance = self.moves(best["move"]), self._about(best)
        return (
            said
            + " "
            + self.say("advice.played-ranks", count=count, place=place, move=move, chance=chance)
            + self._doubt(best, played)
        )

    def _best(self, choices: list[Json]) -> str:
        best, *rest = choices
        move, chance, count = self.moves(best["move"]), self._about(best), len(choices)
        said = self.say("advice.highest", count=count, move=move, goal=self.goal, chance=chance)
        return said + (self._doubt(best, rest[0]) if rest else "")

    def _doubt(self, best: Json, other: Json) -> str:
        if _value(other)[2] < _value(best)[1]:
            return ""
        is_level = best["exact"] and other["exact"]
        return " " + self.say("advice.level" if is_level else "advice.small-lead")

    def strength(self) -> str:
        choices = self.answer["choices"]
        if not (estimated := [choice for choice in choices if not choice["exact"]]):
            return self.say("answers.exact")
        one = next((choice for choice in estimated if choice["played"]), estimated[0])
        _, low, high = _value(one)
        runs, span = f"{one['runs']:,}", f"{percent(low)}–{percent(high)}"
        said = self.say("advice.estimated-for-each", runs=runs, span=span)
        return said + self._fewer_runs(*choices)


def _value(odds: Json) -> tuple[float, float, float]:
    """What a choice is ranked by, and its bounds."""
    keys = (
        ("value", "value_low", "value_high") if "value" in odds else ("probability", "low", "high")
    )
    return odds[keys[0]], odds[keys[1]], odds[keys[2]]
