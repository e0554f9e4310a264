"""What rests on a default that no source gives is never shown as known."""

import pytest

from archive.viewer.loading import timeline_from_text as timeline
from archive.viewer.story import story
from replay.analysis.assumed import left_assumed
from replay.analysis.play import sample_setup, simulate
from replay.core import Malformed, Refusal
from replay.core.registry import game_slugs, get_game
from replay.record import write_text
from tests.archive.factories import make_match

DICE = "game: gods-judgment\nplayers: ann, bo, cy\n"
FACES = "options: odd-die=113355 even-die=224466"
ASSUMING = [s for s in game_slugs() if any(o.assumed for o in get_game(s).option_named.values())]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("options", "assumed"),
    [
        ("", ["garnets"]),
        (FACES, ["garnets"]),
        (f"{FACES} garnets.ann=7", ["garnets"]),
        (f"{FACES} garnets.ann=7 garnets.bo=6 garnets.cy=5", []),
        (f"{FACES} garnets=7", []),
    ],
)
def test_a_position_is_known_only_if_the_record_gives_all_that_it_rests_on(
    client, options, assumed
):
    match = make_match(f"{DICE}{options}\n", game="gods-judgment")
    (step,) = client.get(f"/api/v1/matches/{match.pk}/steps/").json()["results"]
    assert step["assumed_options"] == assumed
    assert (step["position"] is None) == bool(step["supposed_position"]) == bool(assumed)
    page = client.get(match.get_absolute_url()).text
    assert ("Every move up to here is on record." in page) == (not assumed)


@pytest.mark.parametrize("slug", ASSUMING)
def test_whatever_another_default_would_change_is_flagged(slug):
    game = get_game(slug)
    setup = sample_setup(game)
    record = simulate(setup, 0)
    played = timeline(write_text(record).replace("origin: simulated\n", ""))
    assert not played.simulated
    compared = 0
    for name in left_assumed(setup):
        option = game.option_named[name]
        values = option.kind.values(setup.roster) or [option.default]
        other = type(setup)(game, setup.roster, {**setup.options, name: values[-1]}, setup.rulings)
        try:
            twin = other.start()
            for step in played.steps:
                if step.move:
                    twin.apply(step.move)
                compared += 1
                ours, theirs = game.read_facts(step.state), game.read_facts(twin)
                differing = [fact for fact in ours if ours[fact] != theirs.get(fact)]
                assert all(played.rests_on_assumed(step, fact) for fact in differing)
                if step.state.view(None) != twin.view(None):
                    assert name in played.assumed_behind(step)
        except (Malformed, Refusal):
            continue
    assert compared


def test_a_fact_that_only_reads_the_default_is_flagged_alone():
    people = ", ".join(f"p{number}" for number in range(8))
    played = timeline(f"game: monopoly\nplayers: {people}\n")
    assert played.rests_on_assumed(played.steps[0], "garnets.p0")
    assert not played.rests_on_assumed(played.steps[0], "over")


def test_what_comes_of_a_reported_move_is_set_apart_when_it_rests_on_a_default():
    record = simulate(sample_setup(get_game("elevator")), 0)
    entries = story(timeline(write_text(record).replace("origin: simulated\n", "")))
    assert entries[-1].mark == "reported"
    assert entries[-1].passages[-1].lead == "With the assumed set-up:"
    assert "The match goes to" in entries[-1].passages[-1].words
