"""The turns: a question, its false answer, and the penalty when it is not false."""

from collections.abc import Iterator
from random import Random
from typing import Any

from replay.core import DEALER, History, Move, Refusal, Seat, Setup, State, Text
from replay.games.truth_detector.pools import (
    DIGITS,
    EVERY,
    PASSWORDS,
    is_about_password,
    members,
    open_digits,
    proper_answers,
    true_for,
)
from replay.games.truth_detector.questions import in_words, topics_of
from replay.games.truth_detector.strategies import STRATEGIES
from replay.games.truth_detector.view import Entry, duel_view

# The language has endless questions. These are offered wherever moves are listed.
LISTED_QUESTIONS = (
    *(f"d{place}<{digit}" for digit in (5, 3, 7, 2, 4, 6, 8, 1, 9) for place in range(1, 5)),
    *(f"odd(d{place})" for place in range(1, 5)),
    *(f"has({digit})" for digit in DIGITS),
)
# Each new question is tried on all 10,000 passwords, so an upload must not hold endless ones.
MOST_QUESTIONS = 300
# With this few passwords left, people start to guess.
TEMPTING = 8


class TruthDetector(State):
    """Seats are 0 and 1. `pools` holds the passwords that each seat could still have, and
    `possible` how many they are."""

    __slots__ = (
        "actions", "asked", "asker", "disclosed", "double_turns", "exemptions", "log", "may_guess",
        "misses", "passwords", "phase", "pools", "possible", "questions", "slips", "turn_begun",
        "turns",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.phase = "setting"
        self.passwords = ["", ""]
        self.pools, self.possible = [EVERY, EVERY], [len(PASSWORDS)] * 2
        first, second = (setup.option("first-player", player) for player in self.players)
        self.asker = int(second > first)
        self.exemptions: list[int] = [setup.option("exemption", p) for p in self.players]
        self.double_turns: list[int] = [setup.option("double-turn", p) for p in self.players]
        self.actions, self.may_guess, self.turn_begun = 1, True, False
        self.turns, self.slips, self.questions = [0, 0], [0, 0], 0
        self.disclosed: list[tuple[int, ...]] = [(), ()]
        self.log: History[Entry] = History()
        self.asked: list[tuple[str, ...]] = [(), ()]
        self.misses = [0, 0]

    def movers(self) -> tuple[str, ...]:
        if self.phase == "setting":
            return tuple(
                p for p, word in zip(self.players, self.passwords, strict=True) if not word
            )
        if self.phase == "judging":
            return (DEALER,)
        return (self.players[self.asker if self.phase == "asking" else 1 - self.asker],)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if self.phase == "setting":
            yield from (Move(actor, "set", (word,)) for word in PASSWORDS)
        elif self.phase == "asking":
            yield from [Move(actor, "double-turn")] * self.may_double()
            yield from (Move(actor, "ask", (text,)) for text in LISTED_QUESTIONS if self.may_ask())
            yield from (Move(actor, "guess", (word,)) for word in PASSWORDS if self.may_guess)
        elif self.phase == "answering":
            question = self.pending()
            answers = proper_answers(question) if question else ("yes", "no")
            yield from (Move(actor, "answer", (answer,)) for answer in answers)
        elif self.phase == "judging":
            yield from (Move(actor, "judge", (word,)) for word in ("lie", "truth", "unrelated"))
        else:
            yield from (Move(actor, "disclose", (digit,)) for digit in self._undisclosed())
            if self.exemptions[1 - self.asker]:
                yield Move(actor, "exempt")

    def random_move(self, actor: str, rng: Random) -> Move:
        if self.phase == "setting":
            return Move(actor, "set", (rng.choice(PASSWORDS),))
        if self.phase != "asking":
            return super().random_move(actor, rng)
        guesses, asks = len(PASSWORDS) * self.may_guess, len(LISTED_QUESTIONS) * self.may_ask()
        index = rng.randrange(guesses + asks + self.may_double())
        if index < guesses:
            return Move(actor, "guess", (PASSWORDS[index],))
        if index < guesses + asks:
            return Move(actor, "ask", (LISTED_QUESTIONS[index - guesses],))
        return Move(actor, "double-turn")

    def chance(self, move: Move) -> float:
        """A blind answer is true half the time. Any other is taken to be the lie it should be."""
        blind = self.log[-1].kind == "unanswerable"
        return {"lie": 1.0, "truth": float(blind)}.get(move.args[0], 0.0)

    def hint(self, actor: str, rng: Random) -> Move:
        """People ask about one place at a time or about sets of digits, and keep to their way."""
        if actor == DEALER:
            return self.random_move(actor, rng)
        pool = self.pools[1 - self.asker]
        tempted = self.phase == "asking" and self.actions == 1 and pool.bit_count() <= TEMPTING
        if tempted and self.may_guess and rng.random() < 0.3:
            return Move(actor, "guess", (rng.choice(list(members(pool))),))
        topics = self.topics(actor)
        by_sets = "sets" in topics or (not topics and rng.random() < 0.5)
        move = STRATEGIES["digit-sets" if by_sets else "digit-by-digit"](Seat(self, actor), rng)
        return move or self.random_move(actor, rng)

    def _expect(self, phase: str, clause: str) -> None:
        if self.phase != phase:
            raise Refusal("wrong-moment", clause, due=self.phase)

    def _expect_from(self, player: str, phase: str, clause: str) -> None:
        self._expect(phase, clause)
        if player not in self.movers():
            raise Refusal("out-of-turn", clause, player=player, movers=self.movers())

    def set_password(self, player: str, password: str) -> None:
        self._expect("setting", "password")
        self.passwords[self.players.index(player)] = password
        self.tell("set", "password", player=player)
        self.confide((player,), "password", "password", password=password)
        if all(self.passwords):
            self.phase = "asking"
            if self.setup.option("first-player", first := self.players[self.asker]):
                counts = {self.setup.option("first-player", p) for p in self.players}
                clause = "first-player" if len(counts) > 1 else "both-first"
                self.tell("goes-first", clause, player=first)

    # The asker's turn

    def may_ask(self) -> bool:
        return self.questions < MOST_QUESTIONS

    def may_double(self) -> bool:
        return bool(self.double_turns[self.asker]) and not self.turn_begun and self.may_ask()

    def double_turn(self, player: str) -> None:
        self._expect("asking", "double-turn")
        if not self.double_turns[self.asker]:
            raise Refusal("no-item", "double-turn", player=player)
        if not self.may_double():
            raise Refusal("turn-begun", "double-turn")
        self.double_turns[self.asker] -= 1
        self.actions, self.turn_begun = 2, True
        self.tell("doubled", "double-turn", player=player)

    def _put(self, player: str, kind: str, text: str) -> None:
        self._expect_from(player, "asking", "turns")
        if not self.may_ask():
            raise Refusal("too-many-questions", "turns", most=MOST_QUESTIONS)
        self.questions += 1
        self.phase = "answering"
        self._note(kind, text)

    def _note(self, kind: str, text: str, outcome: str | None = None) -> None:
        turn, left = self.turns[self.asker] + 1, self.possible[1 - self.asker] if outcome else None
        entry = Entry(self.asker, turn, kind, text, self.turn_begun, outcome, left)
        self.log = self.log.plus(entry)

    def ask(self, player: str, question: str) -> None:
        if not is_about_password(question):
            raise Refusal("unrelated", "relevance")
        self._put(player, "question", question)
        self.asked[self.asker] += (question,)
        if self.events is not None:
            self.tell("asked", "turns", player=player, question=in_words(question))

    def ask_other(self, player: str, words: str) -> None:
        text = words.replace("-", " ") + "?"
        self._put(player, "other", text)
        self.tell("asked", "other-questions", player=player, question=Text(text, text))

    def ask_unanswerable(self, player: str) -> None:
        self._put(player, "unanswerable", "")
        rival, ruling = self.players[1 - self.asker], self.setup.ruling("unanswerable")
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
        seat, guessed = 1 - self.asker, 1 << int(password)
        right = password == self.passwords[seat]
        if right:
            self.pools[seat], self.possible[seat] = guessed, 1
        elif self.pools[seat] & guessed:
            self.pools[seat] ^= guessed
            self.possible[seat] -= 1
        self._note("guess", password, "right" if right else "wrong")
        if right:
            self.turns[self.asker] += 1
            self.round = min(self.turns)
            self.tell("guessed", "guess", player=player, password=password)
            self.finish((player,), (self.players[1 - self.asker],), "guess")
        else:
            self.tell("missed", "guess-turn", player=player, password=password)
            self.misses[self.asker] += 1
            self.may_guess = False
            self._end_action()

    def _end_action(self) -> None:
        self.phase = "asking"
        self.actions -= 1
        if not self.actions or not (self.may_guess or self.may_ask()):
            self.turns[self.asker] += 1
            self.round = min(self.turns)
            self.asker = 1 - self.asker
            self.actions, self.may_guess, self.turn_begun = 1, True, False

    # The answer

    def pending(self) -> str | None:
        """The question that waits for an answer, if the engine can judge it."""
        waiting = self.phase == "answering" and self.log[-1].kind == "question"
        return self.log[-1].text if waiting else None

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
            is_true = bool(fitting >> int(self.passwords[1 - self.asker]) & 1)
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
        self.tell("struck-out", clause, player=self.players[self.asker])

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
        password, named = self.passwords[1 - self.asker], self.disclosed[1 - self.asker]
        return [digit for digit in DIGITS if str(digit) not in password and digit not in named]

    def _penalise(self, outcome: str) -> None:
        seat = 1 - self.asker
        self._amend(outcome=outcome)
        self.slips[seat] += 1
        self.phase = "paying"
        if not self._undisclosed():
            self.tell("nothing-to-disclose", "new-digit", player=self.players[seat])
            for digit in set(DIGITS) - set(self.disclosed[seat]):
                self._narrow(true_for(f"has({digit})"))
            self._end_action()

    def disclose(self, player: str, digit: int) -> None:
        self._expect("paying", "truth-penalty")
        seat = 1 - self.asker
        if digit in self.disclosed[seat]:
            raise Refusal("digit-named", "new-digit", player=player, digit=digit)
        if str(digit) in self.passwords[seat]:
            raise Refusal("digit-present", "truth-penalty", player=player, digit=digit)
        self.disclosed[seat] += (digit,)
        self._amend(disclosed=digit)
        self.tell("disclosed", "truth-penalty", player=player, digit=digit)
        self._narrow(true_for(f"has({digit})", "no"))
        self._tell_count("truth-penalty")
        self._end_action()

    def exempt(self, player: str) -> None:
        self._expect("paying", "exemption")
        if not self.exemptions[1 - self.asker]:
            raise Refusal("no-item", "exemption", player=player)
        self.exemptions[1 - self.asker] -= 1
        self._amend(exempted=True)
        clause = "exemption" if self.log[-1].outcome == "truth" else "exempt-evasion"
        self.tell("exempted", clause, player=player)
        self._end_action()

    # What is known

    def _amend(self, **changes: Any) -> None:
        self.log = self.log.with_last(self.log[-1]._replace(**changes))

    def _narrow(self, still_possible: int) -> bool:
        before = self.pools[1 - self.asker]
        self.pools[1 - self.asker] = after = before & still_possible
        self.possible[1 - self.asker] = left = after.bit_count()
        self._amend(left=left)
        return after != before

    def _tell_count(self, clause: str) -> None:
        rival = self.players[1 - self.asker]
        self.tell("narrowed", clause, player=rival, count=self.log[-1].left)

    def topics(self, player: str) -> set[str]:
        asked = self.asked[self.players.index(player)]
        return {topic for text in asked for topic in topics_of(text)}

    def score(self, player: str) -> int:
        pool = self.pools[1 - self.players.index(player)]
        return sum(len(digits) == 1 for digits in open_digits(pool))

    def standing(self, player: str) -> float:
        return -self.possible[1 - self.players.index(player)].bit_length()

    def view(self, viewer: str | None) -> dict[str, Any]:
        return duel_view(self, viewer)
