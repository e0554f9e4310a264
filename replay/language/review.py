"""A match review in words: the whole, and each decision."""

from collections.abc import Iterator

from replay.analysis.questions.question import Json
from replay.language.best_play import BestPlay
from replay.language.phrases import percent

__all__ = ["Review"]

_VERDICTS = {
    "only-move": "review.only-move",
    "best": "review.best",
    "lost": "review.lost",
    "sound": "review.sound",
    "inaccuracy": "review.inaccuracy",
    "mistake": "review.mistake",
    "blunder": "review.blunder",
}
_UNJUDGED = {
    "filled": "review.filled",
    "unknown-part": "review.unknown-part",
    "unknown-position": "review.unknown-position",
    "irregular": "review.irregular",
    "past-the-budget": "review.past-the-budget",
}


class Review(BestPlay):
    def sentence(self) -> str:
        decisions = self.answer["decisions"]
        if not decisions:
            return self.say("review.nothing-to-judge")
        faults = [one for one in decisions if one["loss"]]
        if not faults:
            return self.say("review.no-fault", count=len(decisions))
        worst = max(faults, key=lambda one: one["loss"])
        move = self.moves(worst["played"])
        said = self.say("review.faults", count=len(decisions), faults=len(faults))
        if worst["round"]:
            costliest = self.say("review.costliest-in-round", move=move, round=worst["round"])
        else:
            costliest = self.say("review.costliest", move=move)
        doubt = [self.say("review.by-the-rules-alone")] if self.narrator.book.leaves_out else []
        return " ".join([said, costliest, self.comment(worst), *doubt])

    def verdict(self, decision: Json) -> str:
        """A word or two, for a label."""
        return self.say(_VERDICTS[decision["verdict"]])

    def comment(self, decision: Json) -> str:
        """What one of `decisions` cost, and what was better."""
        is_solved = decision["strength"] == "solved"
        if decision["verdict"] == "only-move":
            return self.say("review.no-choice")
        chance = self.figure(decision["value"], is_solved)
        if decision["loss"]:
            left = self.figure(decision["played_value"], is_solved)
            key = "review.best-was" if is_solved else "review.better-was"
            said = self.say(key, move=self.moves(decision["best"]), chance=chance, left=left)
            return f"{said} {self.say('review.no-read')}" if decision["assumes_beliefs"] else said
        if decision["verdict"] == "lost":
            return self.say("review.already-lost")
        if is_solved:
            return self.say("review.loses-nothing", chance=percent(decision["value"]))
        return self.say("review.none-clearly-better", chance=chance)

    def why_unjudged(self, entry: Json) -> str:
        """For one of `unjudged`."""
        return self.say(_UNJUDGED[entry["why"]])

    def strength(self) -> str:
        decisions = self.answer["decisions"]
        searched = [one for one in decisions if one["strength"] != "solved"]
        if not searched:
            return self.say("review.all-solved")
        said = self.say(
            "review.mixed", solved=len(decisions) - len(searched), searched=len(searched)
        )
        if runs := [one["runs"] for one in searched if one["runs"]]:
            said += " " + self.say("review.runs", fewest=f"{min(runs):,}", most=f"{max(runs):,}")
        return said

    def caveats(self) -> Iterator[str]:
        answer, decisions = self.answer, self.answer["decisions"]
        if answer["rests_on_filled"]:
            yield self.say("review.only-recorded")
        if answer["unjudged"]:
            yield self.say("review.unjudged", count=len(answer["unjudged"]))
        if not decisions:
            return
        if any(one["position"] == "agreed" for one in decisions):
            yield self.say("review.agreed")
        yield self.say("review.not-by-results")
        yield self.say("advice.tie-is-half")
        if self.narrator.game.has_secrets:
            yield self.say("review.two-viewpoints")
        if any(one["assumes_beliefs"] for one in decisions):
            yield self.say("solving.beliefs")
        if any(one["meets_overtime"] for one in decisions):
            yield self.say("solving.overtime")
        if any(one["strength"] == "searched" for one in (*decisions, *answer["chances"])):
            yield self.say("review.noise")
            yield from self.strategies()
