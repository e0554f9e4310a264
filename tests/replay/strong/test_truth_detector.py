from collections import Counter
from random import Random

from replay.games.truth_detector.play import _unreadable_race
from replay.games.truth_detector.rules.pools import EVERY, members, true_for

NINE = true_for("number<9")


def test_level_and_to_move_it_halves_the_passwords():
    assert true_for(_unreadable_race(EVERY, 10_000, Random(0))).bit_count() == 5_000


def test_when_the_rival_is_sure_to_finish_next_it_guesses():
    assert _unreadable_race(NINE, 1, Random(0)) is None


def test_no_password_is_safe_from_the_smaller_side_of_its_question():
    smaller = Counter()
    for seed in range(90):
        yes = NINE & true_for(_unreadable_race(NINE, 8, Random(seed)))
        smaller.update(members(min(yes, NINE ^ yes, key=int.bit_count)))
    assert len(smaller) == 9
    assert max(smaller.values()) < 2 * min(smaller.values())
