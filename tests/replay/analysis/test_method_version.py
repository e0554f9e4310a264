"""A stored answer's id holds METHOD_VERSION, so no answer may change while that stays the same."""

import shutil

import pytest

from replay.analysis import play, questions
from replay.analysis.questions import odds
from replay.analysis.search.anneal import Annealer
from replay.analysis.search.backtrack import Backtracker
from replay.core.registry import game_slugs
from tests.replay.analysis import method

RENEW = "run `python -m tests.replay.analysis.method`"


@pytest.mark.parametrize("slug", game_slugs())
def test_strategies_and_the_search_give_what_they_gave_under_this_version(slug):
    stored, today = method.stored(slug), method.work_out(slug)
    assert method.unannounced(stored, today) == [], f"Raise METHOD_VERSION, then {RENEW}"
    assert today == stored, f"The stored digests are behind: {RENEW}"


def otherwise(search):
    def changed(searcher, *arguments, **named):
        searcher.rng.random()
        return search(searcher, *arguments, **named)

    return changed


def move_at_random(lineup, state, actor, rng):
    return state.random_move(actor, rng)


@pytest.mark.parametrize(
    ("change", "noticed"),
    [
        ((play.Lineup, "move_of", move_at_random), "strategy"),
        ((Backtracker, "search", otherwise(Backtracker.search)), "search"),
        ((Annealer, "search", otherwise(Annealer.search)), "annealing"),
        ((odds, "BATCH", 7), "odds"),
    ],
)
def test_a_change_is_noticed_and_not_renewed_until_the_version_rises(
    change, noticed, monkeypatch, tmp_path
):
    slug = method.ASKED_GAME
    monkeypatch.setattr(method, "FOLDER", shutil.copytree(method.FOLDER, tmp_path / "digests"))
    monkeypatch.setattr(method, "QUESTIONS", [q for q in method.QUESTIONS if q.kind == "odds"])
    (method.FOLDER / f"{slug}.json").unlink()
    method.renew([slug])
    before = method.stored(slug)
    monkeypatch.setattr(*change)
    assert noticed in method.renew([slug])[0]
    assert method.stored(slug) == before
    monkeypatch.setattr(questions, "METHOD_VERSION", questions.METHOD_VERSION + 1)
    assert method.renew([slug]) == []
    assert method.stored(slug)["digests"] != before["digests"]
