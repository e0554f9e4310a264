from collections import Counter
from itertools import product
from random import Random

import pytest

from replay.core import DEALER, Move, Refusal
from replay.kit import Ballot, Choice, Rules, Splits, Subsets


def offering(*choices):
    class Offer(Rules):
        def choices(self, actor):
            return choices

    return object.__new__(Offer)


def shares(draw, times=6000):
    rng = Random(0)
    return {value: n / times for value, n in Counter(draw(rng) for _ in range(times)).items()}


def evenly(values):
    return pytest.approx(dict.fromkeys(values, 1 / len(values)), abs=0.015)


@pytest.mark.parametrize(("least", "most", "piles"), [(0, 0, 3), (1, 3, 3), (4, 4, 2), (2, 5, 1)])
def test_splits_are_all_counted_listed_and_drawn(least, most, piles):
    splits = Splits(least, most, piles)
    every = [s for s in product(range(most + 1), repeat=piles) if least <= sum(s) <= most]
    assert (splits.size, sorted(splits)) == (len(every), every)
    assert shares(splits.draw) == evenly(every)


def test_more_splits_than_a_list_could_hold_are_still_drawn():
    state = offering(Choice("bet", rows=Splits(10**8, 10**9, 3)), Choice("fold"))
    assert 10**8 <= sum(state.random_move("ann", Random(0)).args) <= 10**9


def test_a_last_argument_with_too_many_values_is_listed_as_it_is_asked_for():
    made = []

    class Watched(Splits):
        def __iter__(self):
            for split in super().__iter__():
                made.append(split)
                yield split

    moves = offering(Choice("share", ("bo", "cy"), Watched(1, 1, 2))).legal_moves("ann")
    assert (next(moves).args, made) == (("bo", (0, 1)), [(0, 1)])
    assert [move.args for move in moves] == [("bo", (1, 0)), ("cy", (0, 1)), ("cy", (1, 0))]


def test_subsets_are_all_counted_listed_and_drawn():
    groups = Subsets("cba", (1, 3))
    every = [("a",), ("b",), ("c",), ("a", "b", "c")]
    assert (groups.size, list(groups)) == (4, every)
    assert shares(groups.draw) == evenly(every)


def test_what_the_verb_would_refuse_is_neither_listed_nor_drawn():
    def check(actor, first, second):
        if first >= second:
            raise Refusal("not-rising", "order")

    state = offering(Choice("pass"), Choice("pair", range(3), range(3), check=check))
    every = [Move("ann", "pass"), *(Move("ann", "pair", p) for p in [(0, 1), (0, 2), (1, 2)])]
    assert list(state.legal_moves("ann")) == every
    assert shares(lambda rng: state.random_move("ann", rng)) == evenly(every)


def test_repeats_in_the_dealers_bag_are_the_odds():
    state = offering(Choice("deal", ("ann", "bo"), ("red", "red", "red", "blue"), in_order=True))
    odds = {move.args: state.chance(move) for move in state.legal_moves(DEALER)}
    assert odds == {("ann", "red"): 3, ("ann", "blue"): 1, ("bo", "red"): 3, ("bo", "blue"): 1}
    drawn = shares(lambda rng: state.random_move(DEALER, rng).args)
    assert drawn == pytest.approx({("ann", "red"): 0.75, ("ann", "blue"): 0.25}, abs=0.015)


def test_a_ballot_forgets_its_order_and_keeps_its_secrets():
    empty = Ballot(("ann", "bo", "cy"))
    ballot = empty.plus("bo", 1).plus("ann", 0)
    assert ballot == empty.plus("ann", 0).plus("bo", 1)
    assert (ballot.waiting, ballot.tally()) == (("cy",), {0: 1, 1: 1})
    assert ballot.seen_by("bo") == {"ann": None, "bo": 1}
