"""Everything is in the open. The symbol is drawn only once both have bet."""

from typing import Any

from replay.core import DEALER, Blank, Form
from replay.core.rulebook import phrase
from replay.games.sun_moon_star.rules import SYMBOLS, Bet, SunMoonStar

ROUNDS_SHOWN = 40


def glance(state: SunMoonStar, player: str) -> tuple[Bet | None, int, int, int]:
    """The rival's bet, the rival's chips, the player's own, and the rounds still to come."""
    rival, left = state.rival(player), max(1, state.setup.option("rounds") - state.round)
    return state.bets.get(rival), state.chips[rival], state.chips[player], left


def limits(state: SunMoonStar, player: str) -> tuple[int, int]:
    return state.limits(player)


def view(state: SunMoonStar, viewer: str | None) -> dict[str, Any]:
    def stakes(bet: Bet) -> dict[str, int]:
        return dict(zip(SYMBOLS, bet, strict=True))

    mover = state.movers()[0]
    rounds = max(state.setup.option("rounds"), state.round + (not state.over))
    return {
        "scores": dict(state.chips),
        "rounds": rounds,
        "to_come": list(range(state.round + 1, rounds + 1)),
        "first": state.lead,
        "limits": None if state.over or mover == DEALER else list(state.limits(mover)),
        "bets": {player: stakes(bet) for player, bet in state.bets.items()},
        "past": [
            {"symbol": symbol, "bets": dict(zip(state.players, map(stakes, bets), strict=True))}
            for symbol, *bets in state.past.latest(ROUNDS_SHOWN)
        ],
    }


def bet_form(seen: dict[str, Any], player: str) -> Form:
    least, most = seen["limits"]
    stakes = [Blank(symbol, "amount", most=most) for symbol in SYMBOLS]
    why = "double-it" if least else "any-stake" if seen["bets"] else "half-at-most"
    note = phrase("sun-moon-star", why, least=least, most=most)
    return Form(stakes, note, (least, most), phrase("sun-moon-star", "no-bet"))
