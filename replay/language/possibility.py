"""Whether a goal is possible, or can be forced, in words."""

from replay.language.speaker import Speaker

__all__ = ["Possibility"]

_POSSIBLE = {
    "yes": "possibility.possible",
    "no": "possibility.impossible",
    "undecided": "possibility.not-ruled-out",
}
_FORCED = {
    "yes": "possibility.forced",
    "no": "possibility.not-forced",
    "only-with-all-seen": "possibility.only-with-all-seen",
    "works-with-all-seen": "possibility.works-with-all-seen",
    "unrecorded-moves": "possibility.unrecorded-moves",
    "too-large": "possibility.too-large",
}


class Possibility(Speaker):
    def sentence(self) -> str:
        is_tie = self.answer.get("may_be_a_tie")
        if self.question.kind == "possible":
            key = "possibility.possible-as-a-tie" if is_tie else _POSSIBLE[self.answer["answer"]]
            return self.say(key, goal=self.goal)
        key = _FORCED[self.answer["why"] or self.answer["answer"]]
        if is_tie:
            key = "possibility.forced-as-a-tie"
        if self.answer.get("works_in_all_tried"):
            key = "possibility.works-in-all-tried"
        return self.say(key, goal=self.goal, side=self.people(*self.question.by))

    def strength(self) -> str:
        answer = self.answer
        if answer["strength"] == "all-tried":
            return self.say("answers.held-in-all", tried=answer.get("completions"))
        if self.question.kind == "possible" and answer["answer"] == "yes":
            return self.say("possibility.proved-by-example")
        return self.say("answers.proved")
