"""An answer as one plain sentence, then what it assumes and how strong it is."""

from math import ceil
from typing import NamedTuple

from replay.analysis.questions.question import Json, Question
from replay.language.caveats import NO_END, Caveats, Speaker
from replay.language.headlines import Headline
from replay.language.korean import with_particle
from replay.language.narration import Narrator
from replay.language.phrases import percent
from replay.record import Record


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
        goal = self.goal
        return {
            "yes": self.say(
                f"Yes, “{goal}” could happen if the others and chance helped.",
                f"네. 다른 사람과 운이 도와준다면 “{goal}” 결과가 나올 수 있습니다.",
            ),
            "no": self.say(
                f"No, “{goal}” could not happen, whatever anyone played.",
                f"아니요. 누가 어떻게 두어도 “{goal}” 결과는 나올 수 없습니다.",
            ),
            "undecided": self.say(
                f"No way to “{goal}” was found, but it is not ruled out.",
                f"“{goal}” 결과에 이르는 길을 찾지 못했지만 불가능하다고 할 수도 없습니다.",
            ),
        }[self.answer["answer"]]

    def forced(self) -> str:
        goal, side = self.goal, self.people(*self.question.by)
        topic = with_particle(side, "은/는")
        return {
            "yes": self.say(
                f"Yes, {side} can force “{goal}”, whatever the others and chance do.",
                f"네. {topic} 상대와 운이 어떻든 “{goal}” 결과를 강제할 수 있습니다.",
            ),
            "no": self.say(
                f"No, {side} cannot force “{goal}”: the others or chance can prevent it.",
                f"아니요. 상대나 운이 막을 수 있어 {topic} “{goal}” 결과를 강제할 수 없습니다.",
            ),
            "only-with-all-seen": self.say(
                f"{side} can force “{goal}” only with all cards seen, or by getting in first.",
                f"{topic} 모든 패를 보거나 남보다 먼저 움직여야만 “{goal}” 결과를 강제할 수 있습니다.",  # noqa: E501
            ),
            "works-with-all-seen": self.say(
                f"With all cards seen {side} can force “{goal}”; without, it is undecided.",
                f"모든 패를 본다면 {topic} “{goal}” 결과를 강제할 수 있지만, 그렇지 않을 때는 모릅니다.",  # noqa: E501
            ),
            "unrecorded-moves": self.say(
                f"Whether {side} can force “{goal}” depends on moves that are not on record.",
                f"“{goal}” 결과를 강제할 수 있는지는 기록되지 않은 수에 달려 있습니다.",
            ),
            "too-large": self.say(
                f"There are too many lines of play to say whether {side} can force “{goal}”.",
                f"경우의 수가 너무 많아 “{goal}” 결과를 강제할 수 있는지 판단하지 못했습니다.",
            ),
        }[self.answer["why"] or self.answer["answer"]]

    def odds(self) -> str:
        answer = self.answer
        if answer["cut_off"] == answer["runs"] > 0:
            return self.narrator.term(NO_END)
        chance, shared = answer["probability"], self._shared(answer)
        said = self._chance(chance - shared * self.is_duel)
        if shared and self.is_duel:
            said += self.say(
                f" That leaves out ties, which come to {percent(shared)}.",
                f" 무승부({percent(shared)})는 빼고 센 것입니다.",
            )
        elif shared and shared == chance:
            said += self.say(" It is always a shared win.", " 모두 공동 우승입니다.")
        elif shared:
            alone, joint = percent(chance - shared), percent(shared)
            said += self.say(
                f" That is {alone} as the only winner and {joint} as a shared win.",
                f" 단독 우승 {alone}, 공동 우승 {joint}를 합한 것입니다.",
            )
        return said + self._unfinished(answer)

    def _shared(self, odds: Json) -> float:
        """Who else won is beside the point unless the goal is about winning."""
        return float(odds["shared"]) if self.answer.get("goal_is_a_win") else 0.0

    def _chance(self, chance: float) -> str:
        about = "" if self.answer["exact"] else self.say("about ", "약 ")
        if about and chance in (0, 1):
            runs = f"{self.answer['runs']:,}"
            en, ko = ("all", "매번 나왔습니다") if chance else ("none of", "나온 적이 없습니다")
            return self.say(
                f"“{self.goal}” came about in {en} {runs} simulated matches.",
                f"“{self.goal}” 결과는 모의 매치 {runs}번에서 {ko}.",
            )
        return self.say(
            f"The chance of “{self.goal}” is {about}{percent(chance)}.",
            f"“{self.goal}” 결과가 나올 확률은 {about}{percent(chance)}입니다.",
        )

    def _unfinished(self, *odds: Json) -> str:
        if not (cut_off := sum(one["cut_off"] for one in odds)):
            return ""
        share = percent(cut_off / sum(one["runs"] for one in odds))
        return self.say(
            f" {share} of the simulated matches did not finish, and have no result.",
            f" 모의 매치의 {share}는 끝나지 않아 결과가 없습니다.",
        )

    def advise(self) -> str:
        choices = self.answer["choices"]
        if all(choice["cut_off"] == choice["runs"] > 0 for choice in choices):
            return self.narrator.term(NO_END)
        played = next((choice for choice in choices if choice["played"]), None)
        said = self._played(played, choices) if played else self._best(choices)
        if any(_value(choice)[0] != choice["probability"] for choice in choices):
            said += self.say(" A tie counts as half.", " 무승부는 절반으로 셉니다.")
        elif self.answer.get("goal_is_a_win") and any(choice["shared"] for choice in choices):
            said += self.say(" Shared wins are included.", " 공동 우승도 포함한 수치입니다.")
        return said + self._unfinished(*choices)

    def _about(self, choice: Json) -> str:
        return self.say("about ", "약 ") * (not choice["exact"]) + percent(_value(choice)[0])

    def _played(self, played: Json, choices: list[Json]) -> str:
        best, count, move = choices[0], len(choices), self.moves(played["move"])
        own = self._about(played)
        place = 1 + sum(_value(choice)[0] > _value(played)[0] for choice in choices)
        said = self.say(
            f"The move played, “{move}”, gives “{self.goal}” a chance of {own}.",
            f"실제로 둔 수(“{move}”)로 “{self.goal}” 결과가 나올 확률은 {own}입니다.",
        )
        if count == 1:
            return said + self.say(" There was no other choice.", " 다른 선택은 없었습니다.")
        if place == 1:
            return said + self.say(
                f" None of the {count} choices tried did better.",
                f" 살펴본 {count}가지 선택 가운데 이보다 나은 것은 없었습니다.",
            )
        move, chance = self.moves(best["move"]), self._about(best)
        return (
            said
            + self.say(
                f" It ranks {place} of the {count} choices tried. “{move}” did best, at {chance}.",
                f" 살펴본 {count}가지 선택 가운데 {place}위이고, 1위는 “{move}”({chance})입니다.",
            )
            + self._doubt(best, played)
        )

    def _best(self, choices: list[Json]) -> str:
        best, *rest = choices
        move, chance, count = self.moves(best["move"]), self._about(best), len(choices)
        said = self.say(
            f"Of {count} tried, “{move}” did best: it gives “{self.goal}” a chance of {chance}.",
            f"살펴본 {count}가지 선택 가운데 1위는 “{move}”이며, 이때 “{self.goal}” 결과가 나올 "
            f"확률은 {chance}입니다.",
        )
        return said + (self._doubt(best, rest[0]) if rest else "")

    def _doubt(self, best: Json, other: Json) -> str:
        if _value(other)[2] < _value(best)[1]:
            return ""
        return self.say(
            " Its lead is too small to be sure of.", " 다만 차이가 뚜렷하지는 않습니다."
        )

    def strength(self) -> str:
        answer, strength = self.answer, self.answer["strength"]
        if strength == "none":
            return self.say("Undecided.", "판단하지 못했습니다.")
        if strength == "estimated":
            return self._estimate()
        tried = answer.get("completions")
        if strength == "all-tried" and {"winners", "losers"} <= set(answer.get("varies", ())):
            said = self.say(f"Seen in {tried} tries.", f"{tried}가지 시도에서 살펴본 결과입니다.")
        elif strength == "all-tried":
            said = self.say(
                f"Held in all {tried} tried.", f"시도한 {tried}가지 모두에서 성립했습니다."
            )
        elif self.question.kind == "possible" and answer["answer"] == "yes":
            said = self.say("Proved by an example.", "예시로 증명했습니다.")
        elif answer.get("repeats_choices"):
            said = self.say(
                "Certain only if those choices are repeated.",
                "같은 선택을 되풀이할 때에만 확실한 결과입니다.",
            )
        elif self.question.kind in ("odds", "advise"):
            said = self.say(
                "Exact for these strategies: every case was examined.",
                "이 전략대로 둘 때의 모든 경우를 따진 정확한 값입니다.",
            )
        else:
            said = self.say("Proved: every case was examined.", "모든 경우를 따져 증명했습니다.")
        if cut_off := answer.get("cut_off"):
            said += self.say(
                f" Another {cut_off} did not finish, and have no result.",
                f" 그 밖의 {cut_off}가지는 끝나지 않아 결과가 없습니다.",
            )
        if played := answer.get("played_on"):
            runs, margin = f"{played['runs']:,}", ceil(100 * played["margin"])
            said += self.say(
                f" The percentages come from {runs} simulated matches, and are good to about "
                f"{margin} points either way.",
                f" 백분율은 모의 매치 {runs}번으로 추정했으며 오차는 약 {margin}%p 이내입니다.",
            )
        return said

    def _estimate(self) -> str:
        choices = self.answer.get("choices", [self.answer])
        estimated = [choice for choice in choices if not choice["exact"]]
        one = next((choice for choice in estimated if choice.get("played")), estimated[0])
        _, low, high = _value(one)
        runs, span = f"{one['runs']:,}", f"{percent(low)}–{percent(high)}"
        each = self.say(" for each choice", "선택마다 ") * ("choices" in self.answer)
        if "choices" not in self.answer and self.is_duel and self._shared(one):
            span += self.say(", ties included", "(무승부 포함)")
        said = self.say(
            f"Estimated from {runs} simulated matches{each}; 95% interval {span}.",
            f"{each}모의 매치 {runs}번으로 추정했습니다. 95% 구간은 {span}입니다.",
        )
        if (wanted := self.question.runs or 0) > max(choice["runs"] for choice in choices):
            said += self.say(
                f" Not all the {wanted:,} asked for could be played: the work for one question "
                "is limited, and a match in which the move is illegal is left out.",
                f" 요청한 {wanted:,}번을 모두 두지는 못했습니다. 질문 하나에 쓰는 계산량에는 "
                "한도가 있고, 그 수를 둘 수 없는 매치는 제외합니다.",
            )
        return said


def _value(odds: Json) -> tuple[float, float, float]:
    """What a choice is ranked by, and its bounds."""
    keys = (
        ("value", "value_low", "value_high") if "value" in odds else ("probability", "low", "high")
    )
    return odds[keys[0]], odds[keys[1]], odds[keys[2]]
