"""Self-interested play, from what one player knows. Hints use it too."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from replay.core import Move, Seat
from replay.games.seven_commandments.rules.bills import BILLS, COLOURS, has_holding

# Roughly how often a dealt hand has each holding.
USUAL_HOLDING = {"single": 0.1, "rainbow": 0.1, "wildcard": 0.7}
WORTH_A_WILDCARD = 4
BILLS_WEIGHED = 5


class Interest(NamedTuple):
    player: str
    role: str
    colour: str | None
    chips: tuple[str, ...]
    wildcards: int
    # The public worth of each colour, and how many chips everyone has.
    worth: Mapping[str, int]
    counts: Mapping[str, int]

    def appeal(self, word: str) -> float:
        """About how many points a bill would gain this player on an average rival."""
        bill, chips = BILLS[word], self.chips
        if self.role == "alchemist" and self.colour and bill.effect != "return":
            chips = (self.colour,) * len(chips)
        sign = -1 if bill.effect in ("lower", "penalty") else 1
        if bill.effect in ("bonus", "penalty"):
            held = has_holding(bill.subject, chips, self.wildcards)
            return sign * bill.number * (held - USUAL_HOLDING[bill.subject])
        usual = sum(self.counts.values()) / len(self.counts) / len(COLOURS)
        surplus = chips.count(bill.subject) - usual
        if bill.effect in ("raise", "lower"):
            return sign * bill.number * surplus
        if bill.effect != "return":
            return 0.3
        if self.role == "collector":
            return -5 if bill.subject == self.colour else 1
        return surplus + usual if self.role == "ascetic" else -surplus * self.worth[bill.subject]

    def vote(self, word: str, is_own: bool, absolute_allowed: bool, rng: Random) -> Move:
        appeal = self.appeal(word)
        side = "for" if is_own or appeal + rng.uniform(-1, 1) > 0 else "against"
        matters = abs(appeal) >= WORTH_A_WILDCARD and (appeal > 0) == (side == "for")
        absolute = matters and absolute_allowed and self.wildcards
        return Move(self.player, "vote", (f"absolute-{side}" if absolute else side,))

    def choose(self, moves: Iterable[Move], rng: Random) -> Move:
        """The best of a few proposals and of one of each other kind of move."""
        by_verb: dict[str, list[Move]] = {}
        for move in moves:
            by_verb.setdefault(move.verb, []).append(move)
        if proposals := by_verb.get("propose"):
            # By card first: the two cards with most blanks would otherwise crowd out the rest.
            card = rng.choice(sorted({BILLS[move.args[0]].card for move in proposals}))
            by_verb["propose"] = [m for m in proposals if BILLS[m.args[0]].card == card]
        weighed = [
            m for ms in by_verb.values() for m in rng.sample(ms, min(BILLS_WEIGHED, len(ms)))
        ]
        return max(weighed, key=lambda move: self.value(move) + rng.random())

    def value(self, move: Move) -> float:
        match move.verb, move.args:
            case "propose", (word,):
                return max(0, self.appeal(word))
            case "pass", ():
                return 1
            case "declare", (colour,):
                held = self.chips.count(colour) * (-1 if self.role == "collector" else 1)
                return 2 * (held + self.worth[colour])
            case "pick", (colour,):
                return 2 * self.worth[colour]
            case "redeem", (colour,):
                return self.worth[colour] - 1
            case "tax", (other,):
                return self.counts[other]
            case ("return", (colour,)) | ("give", (_, colour)):
                return -2 * self.worth[colour]
            case "exchange", (pays, gets):
                if self.role == "ascetic":
                    return len(pays)
                return self.worth[gets] - sum(self.worth[colour] for colour in pays) - 1
        return -2


def self_interest(seat: Seat, rng: Random) -> Move:
    view = seat.view
    own, motion = view["seats"][seat.player], view["motion"]
    counts = {p: len(shown["chips"]) + shown["hidden_chips"] for p, shown in view["seats"].items()}
    secrets = (own["role"], own["colour"], tuple(own["chips"]), own["wildcards"])
    interest = Interest(seat.player, *secrets, view["worth"], counts)
    if motion and motion["passed"] is None:
        banned = any(law["bill"] == "ban-absolute" for law in view["laws"])
        return interest.vote(motion["bill"], motion["proposer"] == seat.player, not banned, rng)
    return interest.choose(seat.moves(), rng)
