"""Truth Detector (진실 탐지기): find a password from answers that must all be lies."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
    Cast,
    Code,
    Fact,
    Game,
    Kind,
    Malformed,
    Number,
    Option,
    Param,
    Roster,
    RulingPoint,
    SetOf,
    Text,
    Trend,
    Value,
    Verb,
    Word,
)
from replay.core.errors import quoted
from replay.games.truth_detector.duel import TruthDetector
from replay.games.truth_detector.pools import DIGITS, PASSWORDS, only_order_unknown, true_for
from replay.games.truth_detector.questions import TOPICS, in_words, read_question
from replay.games.truth_detector.strategies import STRATEGIES

YES_OR_NO = {"yes": "yes", "예": "yes", "네": "yes", "no": "no", "아니오": "no", "아니요": "no"}


class Password(Kind):
    """Kept as text, since it may begin with 0."""

    label = "0000..9999"

    @property
    def in_words(self) -> Text:
        return Text("four digits", "네 자리 숫자")

    def parse(self, word: str, roster: Roster) -> str:
        if not re.fullmatch("[0-9]{4}", word):
            raise Malformed(
                "bad-password",
                f"{quoted(word)} is not a password. It has exactly four digits, such as 0427.",
                f"패스워드가 아닙니다: {quoted(word)}. 0427처럼 꼭 네 자리로 적습니다.",
            )
        return word

    def values(self, roster: Roster) -> Sequence[str]:
        return PASSWORDS


class _Asked(Code):
    def worded(self, value: Value) -> Text:
        return in_words(str(value))


def read_answer(word: str) -> str:
    if re.fullmatch("[0-9]{1,40}", word):
        return str(int(word))
    if word not in YES_OR_NO:
        raise Malformed(
            "bad-answer",
            f"{quoted(word)} is not an answer. Write yes, no or a number.",
            f"대답이 아닙니다: {quoted(word)}. 예, 아니오 또는 숫자를 적습니다.",
        )
    return YES_OR_NO[word]


def read_words(word: str) -> str:
    if not re.fullmatch(r"[\w-]{1,80}", word):
        raise Malformed(
            "bad-question",
            f"{quoted(word)} must be at most 80 letters, digits and hyphens, as is-it-a-year.",
            f"{quoted(word)}: 연도-입니까처럼 글자, 숫자, 붙임표로 80자까지 적습니다.",
        )
    return word


def of_seat(name: str, kind: Kind, trend: Trend, read: Callable[[TruthDetector, int], Any]) -> Fact:
    return Fact(
        name, kind, lambda duel, player: read(duel, duel.players.index(player)), (PLAYER,), trend
    )


def present(duel: TruthDetector, seat: int) -> list[int]:
    return [digit for digit in DIGITS if not duel.pools[seat] & true_for(f"has({digit})", "no")]


def misses(duel: TruthDetector, seat: int) -> int:
    return duel.misses[seat]


DIGIT = Number(0, 9)
PASSWORD = Param("password", Password(), "패스워드")
_A_QUESTION = Text("a question, such as d1<5 or odd(sum)", "질문. 예: 첫째<5, 홀수(합)")
_SOME_WORDS = Text("words joined by hyphens", "붙임표로 이은 낱말")
_AN_ANSWER = Text("yes, no or a number", "예, 아니요 또는 숫자")
QUESTION = Param("question", _Asked("question", read_question, _A_QUESTION), "질문")
WORDS = Param("words", Code("words-with-hyphens", read_words, _SOME_WORDS), "내용")
ANSWER = Param("answer", Code("yes|no|number", read_answer, _AN_ANSWER), "대답")
VERDICT = Param("verdict", Word({"lie": "거짓", "truth": "진실", "unrelated": "무관"}), "판정")
RISING, FALLING = Trend.RISING, Trend.FALLING

GAME = Game(
    slug="truth-detector",
    version=1,
    state=TruthDetector,
    cast=Cast(),
    verbs=(
        Verb("set", "설정", TruthDetector.set_password, "password", (PASSWORD,)),
        Verb("ask", "질문", TruthDetector.ask, "turns", (QUESTION,), open_ended=True),
        Verb(
            "ask-other",
            "기타질문",
            TruthDetector.ask_other,
            "other-questions",
            (WORDS,),
            regular=False,
        ),
        Verb(
            "ask-unanswerable",
            "답못할질문",
            TruthDetector.ask_unanswerable,
            "unanswerable",
            regular=False,
        ),
        # Open-ended because an impossible answer can be given too, and is never listed.
        Verb("answer", "대답", TruthDetector.answer, "lie", (ANSWER,), open_ended=True),
        Verb("evade", "회피", TruthDetector.evade, "evasion", regular=False),
        Verb("judge", "판정", TruthDetector.judge, "other-questions", (VERDICT,), by_dealer=True),
        Verb(
            "disclose",
            "공개",
            TruthDetector.disclose,
            "truth-penalty",
            (Param("digit", DIGIT, "숫자"),),
        ),
        Verb("exempt", "페널티면제", TruthDetector.exempt, "exemption"),
        Verb("double-turn", "더블턴", TruthDetector.double_turn, "double-turn"),
        Verb("guess", "정답", TruthDetector.guess, "guess", (PASSWORD,)),
    ),
    options=(
        Option("first-player", Number(0, 2), 0, PLAYER),
        Option("exemption", Number(0, 2), 0, PLAYER),
        Option("double-turn", Number(0, 2), 0, PLAYER),
    ),
    rulings=(
        RulingPoint("unanswerable", ("stands", "penalty", "excused", "void"), "unanswerable"),
    ),
    facts=(
        of_seat("password", PASSWORD.kind, Trend.ONCE, lambda d, seat: d.passwords[seat] or None),
        of_seat("possible", INTEGERS, FALLING, lambda d, seat: d.possible[seat]),
        of_seat("digits-known", YES_NO, RISING, lambda d, seat: only_order_unknown(d.pools[seat])),
        of_seat("present", SetOf(DIGIT), RISING, present),
        of_seat("turns", INTEGERS, RISING, lambda d, seat: d.turns[seat]),
        of_seat("misses", INTEGERS, RISING, misses),
        of_seat("slips", INTEGERS, RISING, lambda d, seat: d.slips[seat]),
        of_seat("exemptions", INTEGERS, FALLING, lambda d, seat: d.exemptions[seat]),
        of_seat("double-turns", INTEGERS, FALLING, lambda d, seat: d.double_turns[seat]),
        Fact("topics", SetOf(Word(TOPICS)), TruthDetector.topics, (PLAYER,), RISING),
    ),
    strategies=STRATEGIES,
    score_trend=RISING,
    move_cap=600,
    effort={"digit-sets": 12},
)
