"""Odds in words, with their interval."""

from replay.analysis.questions.question import Json
from replay.language.phrases import percent, strategy_title
from replay.language.speaker import Speaker

__all__ = ["Chances"]

NOTABLE_TIES = 0.05


class Chances(Speaker):
    def sentence(self) -> str:
        answer = self.answer
        if answer["cut_off"] == answer["runs"] > 0:
            return self.say("answers.no-end")
        chance, shared = answer["probability"], self._shared(answer)
        said = self._chance(chance - shared * self.is_duel)
        if shared and self.is_duel:
            said += " " + self.say("odds.without-ties", ties=percent(shared))
        elif shared and shared == chance:
            said += " " + self.say("odds.always-shared")
        elif shared:
            alone, joint = percent(chance - shared), percent(shared)
            said += " " + self.say("odds.partly-shared", alone=alone, joint=joint)
        return said + self._unfinished(answer) + self._spread()

    def _spread(self) -> str:
        if not (ends := self.answer.get("spread")):
            return ""
        least, most = (percent(self.answer["by_strategy"][name]["probability"]) for name in ends)
        lowest, highest = (strategy_title(name, self.narrator) for name in ends)
        said = [self.say("odds.spread", least=least, most=most, lowest=lowest, highest=highest)]
        # Otherwise a strategy that always ties would seem always to lose.
        if (ties := self.answer["by_strategy"][ends[0]].get("ties", 0)) >= NOTABLE_TIES:
            said.append(self.say("odds.ties-by", title=lowest, ties=percent(ties)))
        return " " + " ".join(said)

    def _shared(self, odds: Json) -> float:
        """Who else won is beside the point unless the goal is about winning."""
        return float(odds["shared"]) if self.answer.get("goal_is_a_win") else 0.0

    def _chance(self, chance: float) -> str:
        exact, runs = self.answer["exact"], f"{self.answer['runs']:,}"
        if not exact and chance == 1:
            return self.say("odds.every-time", goal=self.goal, runs=runs)
        if not exact and chance == 0:
            return self.say("odds.never", goal=self.goal, runs=runs)
        return self.say("odds.chance", goal=self.goal, chance=self._figure(chance, exact))

    def _figure(self, chance: float, exact: bool) -> str:
        return percent(chance) if exact else self.say("odds.about", chance=percent(chance))

    def _unfinished(self, *odds: Json) -> str:
        if not (cut_off := sum(one["cut_off"] for one in odds)):
            return ""
        share = percent(cut_off / sum(one["runs"] for one in odds))
        return " " + self.say("odds.share-unfinished", share=share)

    def strength(self) -> str:
        answer = self.answer
        if answer["strength"] != "estimated":
            return self.say("answers.exact") + self.count_unfinished()
        if answer["cut_off"] == answer["runs"]:
            return self.say("odds.all-cut-off", runs=f"{answer['runs']:,}")
        low, high = answer["low"], answer["high"]
        if self.is_duel and self._shared(answer) and "outright" in answer:
            # The sentence leaves ties out, and so must its interval.
            _, low, high = answer["outright"]
        span = f"{percent(low)}–{percent(high)}"
        said = self.say("odds.estimated", runs=f"{answer['runs']:,}", span=span)
        return said + self._fewer_runs(answer)

    def _fewer_runs(self, *odds: Json) -> str:
        if (wanted := self.question.runs or 0) <= max(one["runs"] for one in odds):
            return ""
        return " " + self.say("odds.fewer-runs", wanted=f"{wanted:,}")
