"""A what-if's result in a sentence: who would win, and what becomes of the losers."""

from math import ceil
from typing import NamedTuple

from replay.analysis.questions.question import Json
from replay.language.phrases import percent
from replay.language.speaker import Speaker
from replay.record import MoveLine

MOST_FIGURES = 3


class _Named(NamedTuple):
    people: list[str]
    # The word for "as in the record", or nothing if the change made a difference.
    still: str
    perhaps_more: bool


class _Fate(NamedTuple):
    """The keys of the words for what becomes of a loser."""

    would: str
    who: str
    does: str


_FATES = {
    "danger": _Fate("headlines.danger-would", "headlines.danger-who", "headlines.danger-does"),
    "candidate": _Fate(
        "headlines.candidate-would", "headlines.candidate-who", "headlines.candidate-does"
    ),
    "elimination": _Fate(
        "headlines.elimination-would", "headlines.elimination-who", "headlines.elimination-does"
    ),
    "title": _Fate("headlines.title-would", "headlines.title-who", "headlines.title-does"),
    "plain": _Fate("headlines.plain-would", "headlines.plain-who", "headlines.plain-does"),
}


class Headline(Speaker):
    @property
    def fate(self) -> _Fate:
        return _FATES[self.narrator.book.losing or self.narrator.stakes]

    def sentence(self) -> str:
        answer = self.answer
        if answer["strength"] == "none":
            return self.say("answers.no-end")
        if self._is_unfinished:
            return self.say("headlines.not-over") + self._played_on()
        winners, losers = self._certain("winners", "won"), self._certain("losers", "lost")
        result = self._result(winners, losers)
        if answer.get("repeats_choices") and (winners or losers):
            result = self.say("headlines.if-repeated", result=result)
        elif not self._opens_with_a_name(winners, losers):
            result = result[0].upper() + result[1:]
        return result + self._lost_wins(winners) + self._played_on()

    def strength(self) -> str:
        answer, tried = self.answer, self.answer["completions"]
        proof = self._proof() if answer["strength"] == "all-tried" else ""
        if answer["strength"] != "all-tried":
            is_if = answer.get("repeats_choices") and answer["facts"].get("over")
            key = "answers.if-repeated" if is_if else "answers.proved"
        elif proof:
            key = "headlines.rest-seen-in"
        elif {"winners", "losers"} <= set(answer["varies"]):
            key = "headlines.seen-in"
        else:
            key = "answers.held-in-all"
        said = proof + self.say(key, tried=tried) + self.count_unfinished()
        if self._played_on():
            played = answer["played_on"]
            runs, margin = f"{played['runs']:,}", ceil(100 * played["margin"])
            said += " " + self.say("headlines.margin", runs=runs, margin=margin)
        return said

    def _proof(self) -> str:
        """What is proved of the result, for every completion and not only those tried."""
        proved, facts = self.answer.get("proved", ()), self.answer["facts"]
        if facts.get("over") is not True:
            return ""
        claims = []
        for whole, each in (("winners", "won"), ("losers", "lost")):
            sure = [name for name in proved if name.startswith(f"{each}.") and facts[name]]
            people = [name.partition(".")[2] for name in sure]
            would = self.would(whole, people)
            if people:
                key = "headlines.proved-all" if whole in proved else "headlines.proved-some"
                claims.append(self.say(key, who=self.narrator.listed(people), would=would))
            elif whole in proved:
                claims.append(self.say("headlines.proved-nobody", would=would))
        if not claims:
            return ""
        is_if = self.answer.get("repeats_choices")
        key = "headlines.proved-if-repeated" if is_if else "headlines.proved"
        return self.say(key, claims="; ".join(claims)) + " "

    def would(self, whole: str, people: list[str]) -> str:
        """What becomes of the winners, or of the losers."""
        if whole == "winners":
            is_title = self.narrator.stakes == "title"
            return self.say("headlines.champion-would" if is_title else "headlines.winner-would")
        if self.fate is _FATES["candidate"] and len(people) > 1:
            return self.say("headlines.candidates-would")
        return self.say(self.fate.would)

    def _is_tie(self, winners: _Named | None) -> bool:
        return bool(self.is_duel and winners and len(winners.people) > 1)

    def _opens_with_a_name(self, winners: _Named | None, losers: _Named | None) -> bool:
        first = winners or losers
        return bool(first and first.people) and not self._is_tie(winners)

    def _lost_wins(self, winners: _Named | None) -> str:
        """Where the new winner is open, that the old one is not may be the whole point."""
        if winners and not winners.perhaps_more:
            return ""
        before, after = self.answer["baseline"], self.answer["facts"]
        lost = [
            person
            for person in before.get("winners", ())
            # Of someone who is named as a loser, it goes without saying.
            if after.get(f"won.{person}") is False and not after.get(f"lost.{person}")
        ]
        if not lost:
            return ""
        who = self.narrator.listed(lost)
        if self._is_only_seen(lost):
            # They may have lost only by keeping to choices that the change has spoiled.
            return " " + self.say("headlines.no-longer-wins-seen", who=who)
        if self.answer.get("repeats_choices"):
            return " " + self.say("headlines.no-longer-wins-if-repeated", who=who)
        return " " + self.say("headlines.no-longer-wins", who=who)

    def _is_only_seen(self, people: list[str]) -> bool:
        """Whether their winning or not held in the matches tried, and is not proved."""
        is_proved = {f"won.{person}" for person in people} <= {*self.answer.get("proved", ())}
        return self.answer["strength"] == "all-tried" and not is_proved

    def _result(self, winners: _Named | None, losers: _Named | None) -> str:
        cause = self.say("headlines.unrecorded-moves")
        if self.answer["improvised"]:
            cause = self.say("headlines.later-play")
        if winners is None and losers is None:
            return self.say("headlines.result-depends", cause=cause)
        if winners and self._is_tie(winners):
            return self.say("headlines.tie", still=winners.still)
        if self.is_duel and winners and winners.perhaps_more:
            who = self.narrator.listed(winners.people)
            return self.say("headlines.wins-or-ties", who=who)
        if winners and losers and not winners.people and not losers.people:
            return self.say("headlines.no-result", still=winners.still and losers.still)
        won, lost = self._who_wins(winners, cause), self._who_loses(losers, cause)
        key = "headlines.won-and-lost" if winners else "headlines.lost-and-won"
        return self.say(key, won=won, lost=lost)

    def _played_on(self) -> str:
        """The figures for whoever made the changed move, and for those the sentence names."""
        played = self.answer.get("played_on")
        # Where the change altered nothing, they would be taken for its effect.
        if not played or not (self.is_duel or self.answer["changed"] or self._is_unfinished):
            return ""
        chances = played["players"]
        sides = self._certain("losers", "lost"), self._certain("winners", "won")
        named = [person for side in sides if side for person in side.people]
        people = [*(chances if self.is_duel else self._changers()), *named]
        people = [person for person in dict.fromkeys(people) if person in chances]
        people = people or sorted(chances, key=lambda person: -chances[person]["won"])
        if not (people := [p for p in people if self.is_duel or self._is_news(p, chances[p])]):
            return ""
        figures = [self._figure(person, chances[person]) for person in people[:MOST_FIGURES]]
        if self.is_duel and (ties := chances[people[0]]["shared"]):
            figures.append(self.say("headlines.ties", ties=percent(ties)))
        if played["cut_off"]:
            share = percent(played["cut_off"] / played["runs"])
            figures.append(self.say("headlines.unfinished", share=share))
        between = ", " if self.is_duel and self.narrator.language == "ko" else "; "
        return " " + self.say("headlines.played-on", figures=between.join(figures))

    @property
    def _is_unfinished(self) -> bool:
        return self.answer["facts"].get("over") is False

    def _is_news(self, person: str, chances: Json) -> bool:
        """Not if they never win, and their danger is just what the sentence has said."""
        lost = self.answer["facts"].get(f"lost.{person}")
        return self._is_unfinished or chances["won"] > 0 or chances["lost"] != lost

    def _changers(self) -> list[str]:
        lines = self.record.lines if self.record else ()
        at_point = (x for x in lines if x.number == self.question.line and isinstance(x, MoveLine))
        return [str(actor) for line in at_point for actor in line.actor.choices or ()]

    def _figure(self, person: str, chances: Json) -> str:
        who, shared = self.narrator.term(person), chances["shared"]
        if self.is_duel:
            won = percent(chances["won"] - shared)
            return self.say("headlines.duel-figure", who=who, won=won)
        won, lost = percent(chances["won"]), percent(chances["lost"])
        if shared == chances["won"] > 0:
            won = self.say("headlines.always-shared", won=won)
        elif shared:
            won = self.say("headlines.partly-shared", won=won, shared=percent(shared))
        return self.say(
            "headlines.figure", who=who, won=won, does=self.say(self.fate.does), lost=lost
        )

    def _certain(self, whole: str, each: str) -> _Named | None:
        """The winners or the losers; if they vary, those who are among them every time."""
        facts, changed = self.answer["facts"], self.answer["changed"]
        still = self.say("headlines.still")
        if whole in facts:
            return _Named(facts[whole], still * (whole not in changed), perhaps_more=False)
        sure = [name for name, value in facts.items() if name.startswith(f"{each}.") and value]
        people = sorted(name.partition(".")[2] for name in sure)
        return _Named(people, still * set(sure).isdisjoint(changed), True) if sure else None

    def _who_wins(self, named: _Named | None, cause: str) -> str:
        is_title = self.narrator.stakes == "title"
        if named is None:
            who = self.say("headlines.champion-who" if is_title else "headlines.winner-who")
            return self.say("headlines.winner-depends", who=who, cause=cause)
        would = self.would("winners", named.people)
        if not named.people:
            key = "headlines.still-no-winner" if named.still else "headlines.no-winner"
            return self.say(key, would=would)
        key = "headlines.winners-and-more" if named.perhaps_more else "headlines.winners"
        if named.perhaps_more and self._is_only_seen(named.people):
            # Others have drawn level in some completion, so one that was not tried may pass them.
            key = "headlines.winners-and-more-seen"
        return self.say(key, who=self.narrator.listed(named.people), still=named.still, would=would)

    def _who_loses(self, named: _Named | None, cause: str) -> str:
        if named is None:
            return self.say("headlines.loser-depends", who=self.say(self.fate.who), cause=cause)
        would = self.would("losers", named.people)
        if not named.people:
            key = "headlines.still-no-loser" if named.still else "headlines.no-loser"
            return self.say(key, would=would)
        key = "headlines.losers-and-more" if named.perhaps_more else "headlines.losers"
        return self.say(key, who=self.narrator.listed(named.people), still=named.still, would=would)
