import pytest

from replay.core import History
from replay.core.history import PAGE


def history_of(items):
    history = History()
    for item in items:
        history = history.plus(item)
    return history


@pytest.mark.parametrize("size", [1, PAGE - 1, PAGE, PAGE + 1, 3 * PAGE])
def test_a_history_reads_like_the_list_of_its_items(size):
    items = list(range(size))
    history = history_of(items)
    assert (len(history), list(history), history.latest(5)) == (size, items, items[-5:])
    assert [history[index] for index in range(-size, size)] == items * 2
    assert list(history.with_last("new")) == [*items[:-1], "new"]
    assert history.latest(0) == []
    with pytest.raises(IndexError):
        history[size]


def test_adding_to_a_history_leaves_it_as_it_was():
    history = history_of(range(PAGE))
    assert (history.plus("a")[-1], history.plus("b")[-1], len(history)) == ("a", "b", PAGE)
    assert not History()


def test_histories_are_equal_only_if_every_item_is():
    one, same, other = (history_of([first, *range(2 * PAGE)]) for first in "aab")
    assert len({one, same, other}) == 2
