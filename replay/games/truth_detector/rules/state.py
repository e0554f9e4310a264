"""The turns: a question, its false answer, and the penalty when it is not false."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from replay.core import DEALER, History, Refusal, Setup
from replay.games.truth_detector.rules.pools import (
    DIGITS,
    EVERY,
    PASSWORDS,
    is_about_password,
    only_order_unknown,
    open_digits,
    proper_answers,
    true_for,
)
from replay.games.truth_detector.rules.questions import LISTED_QUESTIONS, topics_of
from replay.kit import Choice, Duel, Many

# Each new question is tried on all 10,000 passwords, so an upload must not hold endless ones.
MOST_QUESTIONS = 300


class Entry(NamedTuple):
    """A question or a guess by one seat, and what came of it."""

    seat: int
    turn: int
    kind: str
    text: str
    doubled: bool
    outcome: str | None = None
    left: int | None = None
    answer: str | None = None
    disclosed: int | None = None
    exempted: bool = False


class _Verdicts(Many):
    """The dealer may give any of three, but they are not equally likely. A blind answer is true
    half the time, and any other is taken to be the lie that it should be."""

    size = 3

    def __init__(self, is_blind: bool) -> None:
        self.likely = ("lie", "truth") if is_blind else ("lie",)
        self.count = self.likely.count

    def __iter__(self) -> Iterator[str]:
        return iter(("lie", "truth", "unrelated"))

    def draw(self, rng: Random) -> str:
        return rng.choice(self.likely)


class TruthDetector(Duel):
    """The `lead` asks. `pools` holds the passwords that each player could still have, and `entry`
    is the last one of the `log`. A question `is_blind` if the answerer cannot work it out."""

    __slots__ = (
        "actions", "asked_about", "disclosed", "double_turns", "entry", "exemptions", "is_blind",
        "log", "may_guess", "misses", "passwords", "phase", "pools", "question", "questions",
        "slips", "turn_begun", "turns",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.phase = "setting"
        self.lead = max(self.players, key=self._first_items)
        self.passwords = dict.fromkeys(self.players, "")
        self.pools = dict.fromkeys(self.players, EVERY)
        self.exemptions = {p: setup.option("exemption", p) for p in self.players}
        self.double_turns = {p: setup.option("double-turn", p) for p in self.players}
        self.disclosed: dict[str, tuple[int, ...]] = dict.fromkeys(self.players, ())
        self.actions, self.may_guess, self.turn_begun = 1, True, False
        self.question: str | None = None
        self.is_blind, self.questions = False, 0
        self.entry = Entry(0, 0, "", "", False)
        self.log: History[Entry] = History()
        self.asked_about = dict.fromkeys(self.players, frozenset[str]())
        self.turns, self.slips, self.misses = (dict.fromkeys(self.players, 0) for _ in range(3))

    @property
    def answerer(self) -> str:
        return self.rival(self.lead)

    def movers(self) -> tuple[str, ...]:
        if self.phase == "setting":
            return tuple(player for player in self.players if not self.passwords[player])
        if self.phase == "judging":
            return (DEALER,)
        return (self.lead if self.phase == "asking" else self.answerer,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.phase == "setting":
            yield Choice("set", PASSWORDS)
        elif self.phase == "asking":
            if self.may_double():
                yield Choice("double-turn")
            if self.may_ask():
                yield Choice("ask", LISTED_QUESTIONS)
            if self.may_guess:
                yield Choice("guess", PASSWORDS)
        elif self.phase == "answering":
            answers = proper_answers(self.question) if self.question else ("yes", "no")
            yield Choice("answer", answers)
        elif self.phase == "judging":
            yield Choice("judge", _Verdicts(self.is_blind))
        else:
            yield Choice("disclose", self._undisclosed())
            if self.exemptions[actor]:
                yield Choice("exempt")

    def _expect(self, phase: str, clause: str) -> None:
        if self.phase != phase:
            raise Refusal("wrong-moment", clause, due=self.phase)

    def _expect_from(self, player: str, phase: str, clause: str) -> None:
        self._expect(phase, clause)
        if player not in self.movers():
            raise Refusal("out-of-turn", clause, player=player, movers=self.movers())

    def set_password(self, player: str, password: str) -> None:
        self._expect("setting", "password")
        self.passwords[player] = password
        self.tell("set", "password", player=player)
        self.confide((player,), "password", "password", password=password)
        if all(self.passwords.values()):
            self.phase = "asking"
            if self._first_items(self.lead):
                is_level = self._first_items(self.lead) == self._first_items(self.answerer)
                clause = "both-first" if is_level else "first-player"
                self.tell("goes-first", clause, player=self.lead)

    def _first_items(self, player: str) -> int:
        return int(self.setup.option("first-player", player))

    # The asker's turn

    def may_ask(self) -> bool:
        return self.questions < MOST_QUESTIONS

    def may_double(self) -> bool:
        return bool(self.double_turns[self.lead]) and not self.turn_begun and self.may_ask()

    def double_turn(self, player: str) -> None:
        self._expect("asking", "double-turn")
        if not self.double_turns[self.lead]:
            raise Refusal("no-item", "double-turn", player=player)
        if not self.may_double():
            raise Refusal("turn-begun", "double-turn")
        self.double_turns[self.lead] -= 1
        self.actions, self.turn_begun = 2, True
        self.tell("doubled", "double-turn", player=player)

    def _put(self, player: str, kind: str, text: str) -> None:
        self._expect_from(player, "asking", "turns")
        if not self.may_ask():
            raise Refusal("too-many-questions", "turns", most=MOST_QUESTIONS)
        self.questions += 1
        self.phase = "answering"
        self.question = text if kind == "question" else None
        self.is_blind = kind == "unanswerable"
        self._note(kind, text)

    def _note(self, kind: str, text: str, outcome: str | None = None) -> None:
        seat, turn = self.players.index(self.lead), self.turns[self.lead] + 1
        self.entry = Entry(seat, turn, kind, text, self.turn_begun, outcome)
        self.log = self.log.plus(self.entry)

    def ask(self, player: str, question: str) -> None:
        if not is_about_password(question):
            raise Refusal("unrelated", "relevance")
        self._put(player, "question", question)
        self.asked_about[player] |= topics_of(question)
        self.tell("asked", "turns", player=player, question=question)

    def ask_other(self, player: str, words: str) -> None:
        text = words.replace("-", " ") + "?"
        self._put(player, "other", text)
        self.tell("asked-other", "other-questions", player=player, words=text)

    def ask_unanswerable(self, player: str) -> None:
        self._put(player, "unanswerable", "")
        rival, ruling = self.answerer, self.setup.ruling("unanswerable")
        self.tell("asked-unanswerable", "unanswerable", player=player, rival=rival)
        if ruling == "void":
            self._strike_out("unanswerable")
        elif ruling == "penalty":
            self.evade(rival)
        elif ruling == "excused":
            self.tell("excused", "unanswerable", player=rival)
            self._amend(outcome="excused")
            self._end_action()

    def guess(self, player: str, password: str) -> None:
        self._expect("asking", "guess")
        if not self.may_guess:
            raise Refusal("second-guess", "double-turn")
        is_right, guessed = password == self.passwords[self.answerer], 1 << int(password)
        self._note("guess", password, "right" if is_right else "wrong")
        self._narrow(guessed if is_right else EVERY ^ guessed)
        if is_right:
            self._count_turn()
            self.tell("guessed", "guess", player=player, password=password)
            self.win(player, "guess")
        else:
            self.tell("missed", "guess-turn", player=player, password=password)
            self.misses[player] += 1
            self.may_guess = False
            self._end_action()

    def _count_turn(self) -> None:
        self.turns[self.lead] += 1
        self.round = min(self.turns.values())

    def _end_action(self) -> None:
        self.phase, self.question, self.is_blind = "asking", None, False
        self.actions -= 1
        if not self.actions or not (self.may_guess or self.may_ask()):
            self._count_turn()
            self.pass_lead()
            self.actions, self.may_guess, self.turn_begun = 1, True, False

    # The answer

    def pending(self) -> str | None:
        """The question that waits for an answer, if the engine can judge it."""
        return self.question if self.phase == "answering" else None

    def answer(self, player: str, answer: str) -> None:
        self._expect("answering", "lie")
        question = self.pending()
        self._amend(answer=answer)
        self.tell("answered", "lie", player=player, answer=answer)
        if question is None:
            self.phase = "judging"
        elif answer not in proper_answers(question):
            self.tell("impossible", "relevance")
            self._penalise("impossible")
        else:
            fitting = true_for(question, answer)
            is_true = bool(fitting >> int(self.passwords[self.answerer]) & 1)
            self._detect(is_true, fitting if is_true else EVERY ^ fitting)

    def evade(self, player: str) -> None:
        self._expect_from(player, "answering", "evasion")
        self.tell("evaded", "evasion", player=player)
        self._penalise("evaded")

    def judge(self, dealer: str, verdict: str) -> None:
        if verdict == "unrelated":
            self._strike_out("other-questions")
        else:
            self._detect(verdict == "truth", EVERY)

    def _strike_out(self, clause: str) -> None:
        self.phase = "asking"
        self._amend(outcome="void")
        self.tell("struck-out", clause, player=self.lead)

    def _detect(self, is_true: bool, still_possible: int) -> None:
        self.tell("told-truth" if is_true else "lied", "truth-penalty" if is_true else "lie")
        if self._narrow(still_possible):
            self._tell_count("lie")
        if is_true:
            self._penalise("truth")
        else:
            self._amend(outcome="lie")
            self._end_action()

    # The penalty

    def _undisclosed(self) -> list[int]:
        password, named = self.passwords[self.answerer], self.disclosed[self.answerer]
        return [digit for digit in DIGITS if str(digit) not in password and digit not in named]

    def _penalise(self, outcome: str) -> None:
        player = self.answerer
        self._amend(outcome=outcome)
        self.slips[player] += 1
        self.phase = "paying"
        if not self._undisclosed():
            self.tell("nothing-to-disclose", "new-digit", player=player)
            for digit in set(DIGITS) - set(self.disclosed[player]):
                self._narrow(true_for(f"has({digit})"))
            self._end_action()

    def disclose(self, player: str, digit: int) -> None:
        self._expect("paying", "truth-penalty")
        if digit in self.disclosed[player]:
            raise Refusal("digit-named", "new-digit", player=player, digit=digit)
        if str(digit) in self.passwords[player]:
            raise Refusal("digit-present", "truth-penalty", player=player, digit=digit)
        self.disclosed[player] += (digit,)
        self._amend(disclosed=digit)
        self.tell("disclosed", "truth-penalty", player=player, digit=digit)
        self._narrow(true_for(f"has({digit})", "no"))
        self._tell_count("truth-penalty")
        self._end_action()

    def exempt(self, player: str) -> None:
        self._expect("paying", "exemption")
        if not self.exemptions[player]:
            raise Refusal("no-item", "exemption", player=player)
        self.exemptions[player] -= 1
        self._amend(exempted=True)
        clause = "exemption" if self.entry.outcome == "truth" else "exempt-evasion"
        self.tell("exempted", clause, player=player)
        self._end_action()

    # What is known

    def _amend(self, **changes: Any) -> None:
        self.entry = self.entry._replace(**changes)
        self.log = self.log.with_last(self.entry)

    def _narrow(self, still_possible: int) -> bool:
        before = self.pools[self.answerer]
        self.pools[self.answerer] = after = before & still_possible
        self._amend(left=after.bit_count())
        return after != before

    def _tell_count(self, clause: str) -> None:
        self.tell("narrowed", clause, player=self.answerer, count=self.entry.left)

    def possible(self, player: str) -> int:
        return self.pools[player].bit_count()

    def present(self, player: str) -> list[int]:
        """The digits that are known to be in the player's password."""
        return [d for d in DIGITS if not self.pools[player] & true_for(f"has({d})", "no")]

    def digits_known(self, player: str) -> bool:
        return only_order_unknown(self.pools[player])

    def topics(self, player: str) -> set[str]:
        return set(self.asked_about[player])

    def score(self, player: str) -> int:
        return sum(len(digits) == 1 for digits in open_digits(self.pools[self.rival(player)]))
