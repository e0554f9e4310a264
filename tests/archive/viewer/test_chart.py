from itertools import pairwise

import pytest

from archive.viewer.chart import LABEL_HEIGHT, score_chart
from archive.viewer.loading import sample_timeline
from archive.viewer.loading import timeline_from_text as timeline
from tests.archive.viewer.records import CARDS, DEAL, KNOWN


def test_scores_are_drawn_as_steps_between_the_lowest_and_the_highest():
    chart = score_chart(timeline(KNOWN), None, 6)
    assert (chart.low, chart.high, chart.height, chart.has_supposed) == (2, 6, 130, False)
    assert [line.known for line in chart.series] == ["M0 65H3V0H6V0", "M0 65H3V130H6V65"]


def test_a_line_is_supposed_from_the_first_filled_move():
    chart = score_chart(timeline(KNOWN.replace("bo bet star=1", "bo bet star=1 *")), None, 6)
    bo = chart.series[1]
    assert (bo.known, bo.supposed, chart.has_supposed) == ("M0 65H3V130", "M3 130H6V65", True)


def test_a_viewpoint_charts_only_the_scores_that_the_player_knows():
    played = timeline(CARDS + DEAL + "ann exchange bo\n")
    assert [line.player for line in score_chart(played, "ann", 4).series] == ["ann"]
    assert score_chart(played, "cy", 4) is None


@pytest.mark.parametrize("slug", ["food-chain", "layoff"])
def test_scores_that_only_say_yes_or_no_get_no_chart(slug):
    played = sample_timeline(slug)
    seen = {score for step in played.steps for score in step.state.view(None)["scores"].values()}
    assert seen == {0, 1}
    assert score_chart(played, None, played.last) is None


def test_names_do_not_overlap_in_a_large_cast():
    played = sample_timeline("status-exchange")
    chart = score_chart(played, None, played.last)
    labels = sorted(line.label for line in chart.series)
    assert labels[0] >= 0
    assert labels[-1] <= chart.height
    assert all(below - above >= LABEL_HEIGHT for above, below in pairwise(labels))
