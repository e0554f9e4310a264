"""What an answer rests on: the change asked about, the engine's guesses and the model's limits."""

from collections.abc import Iterator

from replay.analysis.questions.question import Json, Question
from replay.core import Text
from replay.language.korean import with_particle
from replay.language.narration import Narrator
from replay.language.phrases import describe_conditions, describe_moves, strategy_title
from replay.record import Check, MoveLine, Note, Record
from replay.record.words import fold

MOST_QUOTED = 3
NO_END = Text(
    "None of the simulated matches reached an end, so there is no result to give.",
    "끝까지 진행된 모의 매치가 하나도 없어 결과를 말할 수 없습니다.",
)


class Speaker:
    """An answer, with the means to word it. Answers stored earlier lack some of today's keys."""

    def __init__(
        self, question: Question, answer: Json, narrator: Narrator, record: Record | None
    ) -> None:
        self.question, self.answer, self.narrator, self.record = question, answer, narrator, record
        self.roster = record.roster if record else None

    @property
    def is_duel(self) -> bool:
        return self.narrator.stakes != "danger"

    def say(self, en: str, ko: str) -> str:
        return ko if self.narrator.language == "ko" else en

    def people(self, *typed: str) -> str:
        names = list(map(fold, typed))
        return self.narrator.term(list(map(self.roster.find, names)) if self.roster else names)

    def moves(self, text: str) -> str:
        return describe_moves(text, self.narrator, roster=self.roster)

    def conditions(self, text: str) -> str:
        return describe_conditions(text, self.narrator, self.roster)


class Caveats(Speaker):
    def __iter__(self) -> Iterator[str]:
        question, answer, narrator = self.question, self.answer, self.narrator
        for word in question.rulings:
            name, _, value = fold(word).replace(" ", "").partition("=")
            point = narrator.book.rulings[name]
            yield f"{narrator.term(point.question)} {narrator.term(point.values[value])}"
        yield from self._the_change()
        if question.assume:
            assumed = self.conditions(question.assume)
            yield self.say(f"Assumed at that point: {assumed}.", f"그 시점의 가정: {assumed}.")
        if answer["rests_on_filled"]:
            yield self.say(
                "Moves that are not on record were filled in by the engine.",
                "기록되지 않은 수는 엔진이 가상으로 채워 넣었습니다.",
            )
            if question.kind == "possible" and question.line and answer["answer"] == "yes":
                yield self.say(
                    "The example fits the record up to that point. Its earlier filled moves need "
                    "not fit what the record says of later moments.",
                    "예시는 그 시점까지의 기록에만 맞춘 것입니다. 그 앞에 채워 넣은 수는 기록의 "
                    "뒷부분과 맞지 않을 수도 있습니다.",
                )
        if question.kind == "whatif":
            yield from self._how_play_goes_on()
        if question.kind in ("odds", "advise"):
            yield from self._how_it_was_simulated()
            yield from self._what_was_tried()
        elif answer.get("improvised") or answer.get("played_on"):
            yield from self._how_it_was_simulated()
        yield from map(narrator.term, narrator.book.leaves_out)

    def _the_change(self) -> Iterator[str]:
        number, instead = self.question.line, self.question.instead
        new = self.moves(instead) if instead else ""
        lines = self.record.lines if self.record and number else ()
        later = (x for x in lines if x.number >= (number or 0) and not isinstance(x, Note))
        line = next(later, None)
        old = f"“{self.narrator.move(line)}”" if isinstance(line, MoveLine) else ""
        if number and old and new:
            yield self.say(f"In place of {old}: “{new}”.", f"만약 {old} 대신 “{new}”라면.")
        elif number and instead is not None and not new:
            old = old or self.say("The chosen move", "고른 수")
            yield self.say(f"{old} never happens.", f"없던 일로 하는 수: {old}.")
        else:
            if old:
                yield self.say(f"From just before {old}.", f"{old} 직전에서 시작합니다.")
            elif isinstance(line, Check):
                known = "; ".join(map(self.narrator.condition, line.conditions))
                yield self.say(
                    f"From where the record says “{known}”.",
                    f"기록에 “{known}” 내용이 적힌 시점에서 시작합니다.",
                )
            elif line:
                yield self.say(
                    "From the start of a stretch that is not on record.",
                    "기록되지 않은 구간의 첫머리에서 시작합니다.",
                )
            if new and number:
                yield self.say(f"At that point: “{new}”.", f"그 시점에 두는 수: “{new}”.")
            elif new:
                yield self.say(f"After the record: “{new}”.", f"기록에 이어서 두는 수: “{new}”.")
        if self.question.last:
            who = self.people(*self.question.last)
            yield self.say(f"Placed last: {who}.", f"최하위 처리: {who}.")

    def _how_play_goes_on(self) -> Iterator[str]:
        answer = self.answer
        if self.question.then == "follow":
            yield self.say(
                "Everyone keeps to the record wherever it is still legal.",
                "규칙에 어긋나지 않는 한 모두 기록대로 둡니다.",
            )
        if reactions := answer.get("not_replayed", []):
            moves = self._quoted(reactions)
            yield self.say(
                f"Not replayed, as it was a response to what really happened: {moves}.",
                f"실제 상황에 대한 반응이어서 되풀이하지 않은 행동: {moves}.",
            )
        if illegal := [number for number in answer["diverged"] if number not in reactions]:
            moves = self._quoted(illegal)
            yield self.say(
                f"In some or all tries, this could no longer be played: {moves}.",
                f"일부 또는 모든 시도에서 더는 둘 수 없게 된 수: {moves}.",
            )
        if answer["improvised"]:
            yield self.say(
                "Where the record no longer applies, a strategy and chance play on.",
                "기록을 따를 수 없는 곳은 전략과 운으로 이어 갑니다.",
            )
        if answer["some_ruled_out"]:
            yield self.say(
                "Tries in which the new move is illegal were left out.",
                "바꾼 수를 둘 수 없는 시도는 제외했습니다.",
            )

    def _quoted(self, numbers: list[int]) -> str:
        shown, lines = numbers[:MOST_QUOTED], self.record.lines if self.record else ()
        moves = [x for x in lines if x.number in shown and isinstance(x, MoveLine)]
        quoted = ", ".join(f"“{self.narrator.move(line)}”" for line in moves)
        if not (more := len(numbers) - len(moves)):
            return quoted
        if not quoted:
            return self.say(f"{more} of the recorded moves", f"기록된 수 {more}개")
        return self.say(f"{quoted} and {more} more", f"{quoted} 외 {more}개")

    def _how_it_was_simulated(self) -> Iterator[str]:
        narrator, strategies = self.narrator, self.answer.get("strategies", {})
        for name in sorted(set(strategies.values())):
            people = [person for person, own in strategies.items() if own == name]
            everyone = len(people) == len(strategies)
            who = self.say("everyone", "모두") if everyone else narrator.term(people)
            title = strategy_title(name, narrator)
            how = narrator.term(narrator.book.strategies[name])
            yield self.say(
                f"Strategy for {who}, “{title}”: {how}", f"{who}의 전략 “{title}”: {how}"
            )
        if narrator.book.pace:
            pace = narrator.term(narrator.book.pace)
            yield self.say(f"Assumed pace: {pace}", f"진행 속도에 대한 가정: {pace}")

    def _what_was_tried(self) -> Iterator[str]:
        if seat := self.answer.get("mover") or self.question.seat:
            who = self.people(seat)
            yield self.say(
                f"What {who} could not see was drawn again.",
                f"{with_particle(who, '이/가')} 볼 수 없던 것은 다시 뽑았습니다.",
            )
        elif self.answer.get("sees_secrets"):
            yield self.say(
                "These are an onlooker’s odds, with every secret as it lay. A player who could "
                "not see it all would reckon differently.",
                "숨겨진 정보를 모두 아는 관전자의 확률입니다. 그것을 볼 수 없던 플레이어가 보는 "
                "확률은 이와 다릅니다.",
            )
        if self.answer.get("sampled"):
            yield self.say(
                "Only some of the many choices were tried.", "선택지가 많아 일부만 살펴보았습니다."
            )
