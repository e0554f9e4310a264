import pytest

from replay.games.seat_exchange.rules import LABELS
from tests.replay.assumed import assumed
from tests.replay.insiders import with_the_other
from tests.replay.support import Rules

SEATS = "abcdefghijkl"
rules = Rules("seat-exchange", players=", ".join(SEATS))


def ring(numbers):
    return "; ".join(f"dealer deal {p} {n}" for p, n in zip(SEATS, numbers.split(), strict=True))


SCATTERED = ring("1 3 5 7 9 11 2 4 6 8 10 x")


def conserved(state):
    """Everyone has one seat and a number of their own, which goes with them from seat to seat."""
    numbers = list(state.starts.values())
    carried = zip(state.seats, state.ring, strict=False)
    mislaid = [player for player, number in carried if LABELS[number] != state.number(player)]
    return sorted(state.seats), len(numbers) - len(set(numbers)), mislaid


@pytest.mark.clause("numbers")
def test_each_number_is_dealt_once_and_told_to_one_player():
    rules.refuses("dealer deal a 3; dealer deal b 3", "number-taken", "numbers")
    rules.refuses("dealer deal a 12", "number-taken", "numbers")
    assert rules.story("dealer deal a 3", viewer="b") == "a is told a number."


@pytest.mark.clause("rising")
def test_numbers_rise_from_the_second_round_on():
    rules.gives(f"{SCATTERED}; dealer end", "number.a=2 number.f=x number.l=1 role.a=1")


@pytest.mark.clause("swap")
def test_a_player_swaps_once_a_round():
    rules.refuses(f"{SCATTERED}; a swap b; c swap b", "already-swapped", "swap")
    rules.refuses(f"{SCATTERED}; a swap b; b swap c", "out-of-turn", "swap")
    rules.gives(f"{SCATTERED}; a swap b; dealer end; a swap c", "seat.a=3 seat.b=1 seat.c=2")


@pytest.mark.clause("announcement")
def test_the_longest_run_is_announced_at_the_start_and_after_each_round():
    rules.gives(f"{SCATTERED}; b swap g; c swap l; dealer end", "announced.0=1 announced.1=2")


@pytest.mark.clause("straight", "ring", "result")
@pytest.mark.ruling("prize=ten", "prize=five")
def test_a_straight_may_join_eleven_to_one_and_the_last_seat_to_the_first():
    match = f"{ring('1 2 5 7 3 x 4 6 8 9 10 11')}; a swap b; dealer end"
    rules.gives(ring("1 2 5 7 3 x 4 6 8 9 10 11"), "over=no announced.0=6")
    rules.gives(match, "over=no announced.1=4")
    five = ring("1 2 5 7 3 x 4 8 6 9 10 11")
    rules.gives(five, "winners=l losers=f garnets.l=10 garnets.a=0 tokens.b=1 tokens.c=0")
    rules.gives(five, "garnets.l=5 straight=j,k,l,a,b", rulings="prize=five")


@pytest.mark.clause("exactly-five")
def test_neither_six_nor_five_with_an_x_is_a_straight():
    rules.gives(ring("1 2 3 4 5 6 8 10 7 11 9 x"), "over=no longest=6")
    rules.gives(ring("10 11 x 1 2 4 6 8 3 5 9 7"), "over=no longest=2")


def test_a_straight_counts_only_when_it_is_announced():
    almost = f"{ring('1 2 3 4 7 9 5 11 6 8 10 x')}; e swap g"
    rules.gives(almost, "over=no longest=5")
    rules.gives(f"{almost}; dealer end", "winners=c losers=l round=1")


@pytest.mark.clause("direction", "longer-run")
@pytest.mark.ruling("direction=either", "direction=rising")
@pytest.mark.ruling("longer-run=ignored", "longer-run=blocks")
def test_a_falling_straight_counts_beside_a_longer_run():
    aired = ring("x 5 4 3 2 1 6 7 8 9 10 11")
    rules.gives(aired, "winners=d losers=a announced.0=6")
    rules.gives(aired, "over=no", rulings="direction=rising")
    rules.gives(aired, "over=no", rulings="longer-run=blocks")


@pytest.mark.clause("two-straights")
@pytest.mark.ruling("two-straights=both", "two-straights=neither")
def test_two_straights_at_once():
    double = ring("1 2 3 4 5 11 6 7 8 9 10 x")
    rules.gives(double, "winners=c,i losers=l")
    rules.gives(double, "over=no", rulings="two-straights=neither")


@pytest.mark.clause("result")
def test_the_garnets_go_only_to_the_middle_of_the_straight():
    numbers = ring("1 2 3 4 5 7 9 11 6 8 10 x")
    moves = f"dealer place-last c; {numbers}"
    rules.gives(moves, "won.c=no losers=c tokens.a=1 tokens.c=0 garnets.a=0 garnets.c=0")
    assert "next-best" in assumed(rules, moves)


@pytest.mark.clause("direction", "longer-run")
def test_a_straight_that_hangs_on_one_account_lists_its_rulings():
    assert assumed(rules, ring("1 2 3 4 5 7 9 11 6 8 10 x")) == set()
    assert assumed(rules, ring("x 5 4 3 2 1 6 7 8 9 10 11")) == {"direction", "longer-run"}


# For the suites that every game runs.
SECRET_ARGUMENTS = {"deal": with_the_other}


def keeps_its_word(state, move):
    """Those who started with 1 to 5 go to the seat of that number."""
    start = state.number(move.actor, 0)
    return move.args == (state.seats[int(start) - 1],) if str(start) in set("12345") else None
