"""Viewing costs work and memory in line with the match. The benchmark has the times."""

import gc
import re
import tracemalloc
import weakref

import pytest
from cachetools import LRUCache

from archive.contributions import verdicts
from archive.contributions.models import OwnRecord
from archive.viewer import caches
from archive.viewer.loading import pasted_timeline
from archive.viewer.move_rows import LISTED_REMARKS
from archive.viewer.player import LISTED_STEPS, Viewer
from archive.viewer.steps import MOST_POSITIONS, StepList
from archive.viewer.story import story
from benchmarks.viewing import long_match
from replay.analysis.steps import steps
from replay.analysis.verify import verify
from replay.core import State
from replay.record import read_text
from replay.record.reader import LATELY_READ
from tests.archive.viewer.records import GAPPED


@pytest.fixture(autouse=True)
def empty_caches():
    caches.TIMELINES.clear()
    caches.RENDERED.clear()
    LATELY_READ.clear()


@pytest.fixture
def moves_played(monkeypatch):
    played, apply = [], State.apply
    monkeypatch.setattr(State, "apply", lambda s, move: played.append(None) or apply(s, move))
    return played


def bytes_of(work):
    """What is still held afterwards, and the most that ever was."""
    gc.collect()
    tracemalloc.start()
    try:
        kept = work()
        LATELY_READ.clear()
        gc.collect()
        return (*tracemalloc.get_traced_memory(), kept)
    finally:
        tracemalloc.stop()


def test_steps_are_the_same_in_whatever_order_they_are_read():
    record = read_text(GAPPED)
    completion = verify(record).completion

    def described(step):
        return step.number, step.state.fingerprint(), step.line, step.events, step.after

    expected, listed = list(map(described, steps(record, completion))), StepList(record, completion)
    order = [18, 0, 0, 8, 9, 9, 1, 17, 16, 7]
    assert list(map(described, listed)) == expected
    assert list(map(described, listed.at(order))) == [expected[number] for number in order]
    assert list(map(described, [listed[-1], *listed[3:6]])) == [expected[-1], *expected[3:6]]
    with pytest.raises(IndexError):
        listed[19]


def test_ten_times_the_lines_take_about_ten_times_the_memory_and_the_cache_knows_how_much():
    short, long = long_match("black-and-white", 2_000), long_match("black-and-white", 20_000)
    pasted_timeline(*long_match("black-and-white", 100))
    held_short, peak_short, _ = bytes_of(lambda: pasted_timeline(*short))
    before = caches.TIMELINES.currsize
    held, peak, _ = bytes_of(lambda: pasted_timeline(*long))
    assert held <= 15 * held_short
    assert peak <= 15 * peak_short
    assert held * 0.9 <= caches.TIMELINES.currsize - before <= held * 1.5
    assert held < caches.TIMELINES.maxsize / 3


@pytest.mark.django_db
def test_a_first_read_plays_the_match_once_and_a_second_hardly_at_all(client, fan, moves_played):
    text, _ = long_match("black-and-white", 2_000)
    record = read_text(text)
    findings = verdicts.findings(verify(record), record.game.slug)
    row = OwnRecord.objects.create(
        text=text, game=record.game.slug, findings=findings, owner=fan, shared=True
    )
    url = f"/api/v1/records/{row.key}/steps/?page_size=1&page="
    moves_played.clear()
    count = client.get(url + "1").json()["count"]
    assert count - 1 <= len(moves_played) < 1.1 * count
    moves_played.clear()
    assert client.get(url + str(count)).json()["results"][0]["number"] == count - 1
    assert len(moves_played) <= 2 * (count / MOST_POSITIONS + 1)


@pytest.mark.parametrize("seen_as", ["", "&as=p1"])
@pytest.mark.parametrize("slug", ["black-and-white", "gyul-hap", "status-exchange", "monopoly"])
def test_a_page_does_not_grow_with_the_match(rf, moves_played, slug, seen_as):
    sizes = []
    for lines in (1_000, 4_000):
        timeline = pasted_timeline(*long_match(slug, lines))
        moves_played.clear()
        viewer = Viewer.for_request(rf.get(f"/?step=9999{seen_as}"), timeline, names={})
        board = re.search(r'<figure class="position.*?</figure>', viewer.html, re.DOTALL)[0]
        sizes.append((len(board), len(repr(timeline.steps[-1].state.view(None)))))
        assert viewer.html.count('<li class="move') <= LISTED_STEPS + 2
        assert len(moves_played) < 3 * lines
        moves_played.clear()
        assert viewer.html
        assert not moves_played
    assert all(long < 1.5 * short for short, long in zip(*sizes, strict=True)), sizes


def test_a_long_list_of_moves_comes_a_page_at_a_time(rf):
    timeline = pasted_timeline(*long_match("black-and-white", 1_200))
    request = rf.get("/?step=700&part=replay")
    html = Viewer.for_request(request, timeline, names={}).answer(request).text
    assert list(map(int, re.findall(r'data-step="(\d+)"', html))) == list(range(499, 1001))
    assert 'aria-current="step" data-step="700"' in html


def test_a_page_counts_the_checks_that_it_has_no_room_for(rf):
    checks = "check over=no margin=0\n" * LISTED_REMARKS
    text = f"game: black-and-white\nplayers: a, b\na play 1\n{checks}b play 0\n# A note"
    timeline = pasted_timeline(text, verify(read_text(text)).completion.as_json())
    first, last = (Viewer.for_request(rf.get(f"/?step={n}"), timeline, names={}) for n in (0, 2))
    assert first.html.count('<li class="remark"') == LISTED_REMARKS // 2 + 2
    assert f"{LISTED_REMARKS // 2} checks or notes are not listed here" in first.html
    assert "A note" not in first.html
    assert "A note" in last.html
    assert [len(entry.remarks) for entry in story(timeline)] == [0, LISTED_REMARKS, 1]


def test_a_cache_stays_within_its_bytes():
    cache = LRUCache(100_000, caches.weigh)
    make = caches.kept_in(cache)(lambda letter, size: [letter * size])
    for letter in "abcdefgh":
        make(letter, 30_000)
    assert len(cache) == 3
    assert make("z", 200_000) == ["z" * 200_000]
    assert cache.currsize <= 100_000


def test_what_was_rendered_does_not_keep_its_timeline_alive(rf):
    timeline = pasted_timeline(*long_match("black-and-white", 100))
    assert Viewer.for_request(rf.get("/"), timeline, names={}).html
    alive = weakref.ref(timeline)
    del timeline
    caches.TIMELINES.clear()
    gc.collect()
    assert caches.RENDERED.currsize
    assert alive() is None
