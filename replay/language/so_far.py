"""A what-if whose search goes on. All that is not proved is said of the matches tried so far."""

from replay.language.reasons import Reasons

__all__ = ["SoFar"]


class SoFar(Reasons):
    def sentence(self) -> str:
        if self._is_unfinished:
            result = self.say("so-far.not-over")
        else:
            winners, losers = self._certain("winners", "won"), self._certain("losers", "lost")
            result = self._result(winners, losers)
        if self.answer["repeats_choices"]:
            result = self.say("so-far.if-repeated", result=result)
        tried = self.answer["completions"]
        key = "so-far.in-one" if tried == 1 else "so-far.in-several"
        return self.say(key, tried=f"{tried:,}", result=result) + self.count_unfinished()

    def strength(self) -> str:
        """Only what is proved, if anything is. No further search can change that."""
        return self._proof().strip()

    def sentences(self) -> list[str]:
        """Without the scores and the result, which a few matches may share by chance."""
        if not self.record or not self._has_a_change():
            return []
        supposed = list(self._supposed(self.record))
        return [*supposed, *self._chain(self.record, is_first=not supposed)]

    def _is_only_seen(self, people: list[str]) -> bool:
        """The sentence opens by saying so of everything in it."""
        return False
