"""Whole responses are searched for secrets, and compared between matches that differ in one."""

import re

import pytest

from archive.viewer import caches, views
from archive.viewer.pins import Pin
from tests.archive.factories import make_episode, make_match
from tests.archive.viewer.records import CARDS, DEAL, TILES

pytestmark = pytest.mark.django_db
FORMS = ["?", "?part=replay&", "embed/?"]
PLANTED = CARDS + (
    "source secretkey: https://example.org/secret-address\n"
    "dealer deal ann {0} @secretkey # secret-comment\n"
    "dealer deal bo {1}\n"
    "dealer deal cy citizen\n"
    "# secret-note\n"
    "check holds.ann={0} @secretkey\n"
    "ann swap bo\n"
    "dealer end\n"
)
SECRETS = ("secretkey", "secret-address", "secret-comment", "secret-note", "secret-pin")


def fetch(client, text, number, address):
    """Without what tells one match's page from another's, or one request from the next."""
    game = text.split()[1]
    match = make_match(text, episode=make_episode(number), game=game)
    html = client.get(match.get_absolute_url() + address).text
    html = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", html)
    return re.sub(r"s9e0\d|[Ee]pisode \d|(revision|rev)=\d+", "", html)


def test_a_page_is_the_same_whoever_has_looked_before(client):
    match = make_match(PLANTED.format("condemned", "noble"), game="status-exchange")
    looks = [(who, language) for who in ("", "ann", "bo", "cy") for language in ("en", "ko")]

    def moves(who, language):
        url = f"{match.get_absolute_url()}embed/?step=9&as={who}"
        return client.get(url, headers={"Accept-Language": language}).text.partition("<main")[2]

    in_turn = [moves(*look) for look in looks]
    for look, page in zip(looks, in_turn, strict=True):
        caches.RENDERED.clear()
        caches.DRAWN_STEPS.clear()
        assert moves(*look) == page


@pytest.mark.parametrize("form", FORMS)
def test_nothing_planted_in_the_record_reaches_a_viewpoint(client, monkeypatch, form):
    monkeypatch.setattr(views, "pins_on", lambda revision: (Pin("secret-pin", "/d/", step=1),))
    url = make_match(
        PLANTED.format("condemned", "noble"), game="status-exchange"
    ).get_absolute_url()
    everything = "".join(client.get(f"{url}{form}step={n}").text for n in range(6))
    seen = "".join(client.get(f"{url}{form}as=cy&step={n}").text for n in range(6))
    assert [secret for secret in SECRETS if secret in everything] == list(SECRETS)
    assert [secret for secret in SECRETS if secret in seen] == []
    assert "It is the citizen card." in seen


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("texts", "viewer", "step"),
    [
        # The end of this match tells who held what, so later steps must not be sent either.
        ([PLANTED.format("condemned", "noble"), PLANTED.format("noble", "condemned")], "cy", 3),
        ([TILES + f"ann play {tile}\nbo play 1\n" for tile in (4, 6)], "bo", 2),
        ([TILES + f"ann play {tile}\nbo play 1\nann play {tile}\n" for tile in (4, 6)], "bo", 2),
    ],
)
def test_matches_that_differ_in_a_secret_look_the_same(client, form, texts, viewer, step):
    seen = [fetch(client, t, n, f"{form}as={viewer}&step={step}") for n, t in enumerate(texts, 1)]
    whole = [fetch(client, t, n, f"{form}step=1") for n, t in enumerate(texts, 3)]
    assert seen[0] == seen[1]
    assert whole[0] != whole[1]


UNSEEN = ["ann swap bo @tv # a secret", "bo forge", "ann give bo condemned", "bo discard citizen"]
OPENLY = "cy restrain ann\n"


def with_secret(move):
    return f"{CARDS}source tv: https://example.org/\n{DEAL}{move}\n{OPENLY}"


@pytest.mark.parametrize("move", UNSEEN)
@pytest.mark.parametrize("form", FORMS)
def test_a_move_that_someone_was_not_told_of_leaves_no_trace_on_their_page(client, form, move):
    texts = with_secret(move), with_secret("")
    seen = [fetch(client, t, n, f"{form}as=cy&step=4") for n, t in enumerate(texts, 1)]
    assert seen[0] == seen[1]
    assert "Step 4 of 4" in seen[0]


@pytest.mark.parametrize("move", UNSEEN)
def test_nor_in_their_steps_from_the_api(client, move):
    secret, plain = (
        make_match(with_secret(line), episode=make_episode(number), game="status-exchange").pk
        for number, line in enumerate((move, ""), 1)
    )

    def steps(match, viewer):
        return client.get(f"/api/v1/matches/{match}/steps/?as={viewer}").json()

    assert steps(secret, "cy") == steps(plain, "cy")
    assert [step["number"] for step in steps(secret, "cy")["results"]] == [0, 1, 2, 3, 4]
    assert steps(secret, "bo")["count"] == 6


@pytest.mark.parametrize(
    ("query", "lands"),
    [
        ("as=cy&step=5&from=", "as=cy&step=4"),
        ("as=cy&step=4&from=bo", "as=cy&step=3"),
        ("as=&step=4&from=cy", "step=5"),
        ("as=bo&step=99&from=cy", "as=bo&step=5"),
    ],
)
def test_changing_the_viewpoint_keeps_the_moment(client, query, lands):
    url = make_match(with_secret("bo forge"), game="status-exchange").get_absolute_url()
    assert client.get(f"{url}?{query}")["Location"] == f"{url}?{lands}"


def test_a_viewpoint_that_nobody_has_cannot_be_come_from(client):
    url = make_match(with_secret(""), game="status-exchange").get_absolute_url()
    assert "Nobody called “zed”" in client.get(f"{url}?step=1&from=zed").text
