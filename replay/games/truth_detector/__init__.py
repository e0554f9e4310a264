"""Truth Detector (진실 탐지기): find a password from answers that must all be lies."""

import re
from collections.abc import Sequence

from replay.core import (
    INTEGERS,
    PLAYER,
    YES_NO,
    Code,
    Fact,
    Game,
    Kind,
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
from replay.core.rulebook import fault
from replay.games.truth_detector import play, view
from replay.games.truth_detector.rules.pools import PASSWORDS
from replay.games.truth_detector.rules.questions import TOPICS, read_question
from replay.games.truth_detector.rules.state import TruthDetector
from replay.games.truth_detector.view import forms
from replay.games.truth_detector.view.wording import in_words, said
from replay.kit import EACH, tally

YES_OR_NO = {"yes": "yes", "예": "yes", "네": "yes", "no": "no", "아니오": "no", "아니요": "no"}


class Password(Kind):
    """Kept as text, since it may begin with 0."""

    label = "0000..9999"

    @property
    def in_words(self) -> Text:
        return said("a-password")

    def parse(self, word: str, roster: Roster) -> str:
        if not re.fullmatch("[0-9]{4}", word):
            raise fault("truth-detector", "bad-password", word=quoted(word))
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
        raise fault("truth-detector", "bad-answer", word=quoted(word))
    return YES_OR_NO[word]


def read_words(word: str) -> str:
    if not re.fullmatch(r"[\w-]{1,80}", word):
        raise fault("truth-detector", "bad-words", word=quoted(word))
    return word


DIGIT = Number(0, 9)
PASSWORD = Param("password", Password(), "패스워드")
QUESTION = Param("question", _Asked("question", read_question, said("question")), "질문")
WORDS = Param("words", Code("words-with-hyphens", read_words, said("words-with-hyphens")), "내용")
ANSWER = Param("answer", Code("yes|no|number", read_answer, said("yes-no-number")), "대답")
VERDICT = Param("verdict", Word({"lie": "거짓", "truth": "진실", "unrelated": "무관"}), "판정")
ABSENT = Param("digit", DIGIT, "숫자")
RISING, FALLING = Trend.RISING, Trend.FALLING

GAME = Game(
    slug="truth-detector",
    version=1,
    state=TruthDetector,
    view=view.view,
    guide=play.GUIDE,
    verbs=(
        Verb(
            "set", "설정", TruthDetector.set_password, "password", (PASSWORD,), form=forms.password
        ),
        Verb(
            "ask",
            "질문",
            TruthDetector.ask,
            "turns",
            (QUESTION,),
            open_ended=True,
            form=forms.question,
        ),
        Verb(
            "ask-other",
            "기타질문",
            TruthDetector.ask_other,
            "other-questions",
            (WORDS,),
            regular=False,
            form=forms.other_question,
        ),
        Verb(
            "ask-unanswerable",
            "답못할질문",
            TruthDetector.ask_unanswerable,
            "unanswerable",
            regular=False,
        ),
        # Open-ended because an impossible answer can be given too, and is never listed.
        Verb(
            "answer",
            "대답",
            TruthDetector.answer,
            "lie",
            (ANSWER,),
            open_ended=True,
            form=forms.answer,
        ),
        Verb("evade", "회피", TruthDetector.evade, "evasion", regular=False),
        Verb("judge", "판정", TruthDetector.judge, "other-questions", (VERDICT,), by_dealer=True),
        Verb("disclose", "공개", TruthDetector.disclose, "truth-penalty", (ABSENT,)),
        Verb("exempt", "페널티면제", TruthDetector.exempt, "exemption"),
        Verb("double-turn", "더블턴", TruthDetector.double_turn, "double-turn"),
        Verb("guess", "정답", TruthDetector.guess, "guess", (PASSWORD,), form=forms.password),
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
        Fact(
            "password", PASSWORD.kind, lambda state, p: state.passwords[p] or None, EACH, Trend.ONCE
        ),
        Fact("possible", INTEGERS, TruthDetector.possible, EACH, FALLING),
        Fact("digits-known", YES_NO, TruthDetector.digits_known, EACH, RISING),
        Fact("present", SetOf(DIGIT), TruthDetector.present, EACH, RISING),
        tally("turns", lambda state, p: state.turns[p]),
        tally("misses", lambda state, p: state.misses[p]),
        tally("slips", lambda state, p: state.slips[p]),
        Fact("exemptions", INTEGERS, lambda state, p: state.exemptions[p], EACH, FALLING),
        Fact("double-turns", INTEGERS, lambda state, p: state.double_turns[p], EACH, FALLING),
        Fact("topics", SetOf(Word(TOPICS)), TruthDetector.topics, EACH, RISING),
    ),
    in_words={"question": in_words, "words": lambda typed: Text(typed, typed)},
    strategies={**play.STRATEGIES, "strong": play.strong},
    score_trend=RISING,
    move_cap=600,
    effort={"digit-sets": 6, "strong": 3},
)
