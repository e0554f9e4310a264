from random import Random

import pytest

from replay.core import Move, Refusal
from tests.replay.support import Rules


def test_a_mover_who_was_drawn_has_only_that_turn():
    state = Rules("black-and-white", players="a, b").state("")
    assert state.next_mover(Random(0)) == "a"
    state.apply(Move("a", "play", (0,)))
    with pytest.raises(Refusal) as refused:
        state.apply(Move("a", "play", (1,)))
    assert refused.value.code == "out-of-turn"
