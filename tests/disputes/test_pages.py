import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from archive.search import INDEXES
from archive.spoilers import SpoilerGuard
from archive.viewer.caches import RENDERED
from disputes.arguing import add_argument
from disputes.describing import RecordWords
from disputes.filing import FILING, add_ruling
from disputes.forms.moves import MoveForm
from disputes.listing import similar
from disputes.models import Dispute
from disputes.moderation import moderate, report
from disputes.rulings import ProposedRuling
from disputes.voting import cast_vote
from genius_archive.base.limits import spend
from replay.analysis.play import sample_setup, simulate
from replay.core.kinds import spell
from replay.core.registry import game_slugs, get_game
from replay.record import MoveLine, write_text
from replay.record.lines import LineReader
from tests.archive.factories import make_episode, make_match
from tests.disputes.factories import (
    GIFT,
    LEGAL,
    RECORD,
    file,
    losers,
    make_fans,
    make_trial,
    vote,
    work_out,
)
from tests.support.accounts import client_for

FILE = f"/disputes/new/s9e01-main/1/{GIFT}/"
FORM = {
    "title": "Was it fair?",
    "clauses": ["transfer"],
    "ruling1-breach": "no",
    "ruling2-breach": "yes",
}
LISTS = ["/", "/disputes/", "/episodes/s9e01/", "/games/status-exchange/", "/matches/s9e01-main/"]
LISTS += ["/search/?q=gift", FILE]
MARKUP = '"><img src=x onerror=alert(1)>'


def test_the_form_files_a_supposed_move_and_remedies_without_notation(match, fan):
    chosen = {
        "suppose1-verb": "plant",
        "suppose1-actor": "ann",
        "suppose1-with-player": "cy",
        "scenario_replaces": "on",
        "ruling2-remedy": "replace",
        "ruling2-move-verb": "swap",
        "ruling2-move-actor": "ann",
        "ruling2-move-with-partner": "bo",
        "ruling3-breach": "yes",
        "ruling3-remedy": "last=ann",
    }
    page = client_for(fan).post(FILE, FORM | chosen, follow=True).text
    rulings = Dispute.objects.get().rulings.all()
    assert [losers(ruling.answer) for ruling in rulings] == [["cy"], ["bo"], ["ann"]]
    assert "Hypothetical: nobody did this" in page


@pytest.mark.parametrize("slug", game_slugs())
def test_the_move_form_can_say_the_moves_of_every_game(db, slug):
    game = get_game(slug)
    record = simulate(sample_setup(game), 1)
    match = make_match(None, game=slug)
    words = RecordWords(match.revisions.create(number=1, text=write_text(record)))
    lines = {line.verb: line for line in record.lines if isinstance(line, MoveLine)}
    for line in lines.values():
        blank, move = MoveForm(words=words), line.move
        data = {"verb": move.verb, "actor": "" if move.actor == "dealer" else move.actor}
        for param, value in zip(game.verb_named[move.verb].params, move.args, strict=True):
            name = blank.field_name(param)
            several = getattr(blank.fields[name].widget, "allow_multiple_selected", False)
            data[name] = list(map(spell, value)) if several else spell(value)
        form = MoveForm(data, words=words)
        assert form.is_valid(), form.errors
        assert LineReader(game, record.roster).line(form.move).fits(move)
        assert "such as" not in words.line(line)


def test_a_refused_form_keeps_what_was_typed(match, fan):
    client = client_for(fan)
    twins = client.post(FILE, FORM | {"ruling2-breach": "no"})
    spend(FILING, who=fan.pk, cost=FILING.count)
    limited = client.post(FILE, FORM)
    for response, status, cause in ((twins, 400, "say the same"), (limited, 429, "the limit")):
        assert response.status_code == status
        assert cause in response.text
        assert 'value="Was it fair?"' in response.text


def test_an_argument_that_comes_too_late_is_not_lost(dispute, fan, moderator):
    moderate(user=moderator, target=dispute, action="lock")
    response = client_for(fan).post(f"/disputes/{dispute.pk}/argue/", {"text": "My long case"})
    assert response.status_code == 409
    assert "My long case" in response.text


def test_strangers_are_sent_to_sign_in(dispute, client):
    writes = [FILE, f"/disputes/report/dispute/{dispute.pk}/"]
    writes += [f"/disputes/{dispute.pk}/{path}/" for path in ("vote", "argue", "rulings/new")]
    for path in writes:
        assert "login" in client.post(path, FORM | {"ruling": dispute.rulings.first().pk}).url


def test_odd_addresses_are_not_errors(dispute, fan):
    client = client_for(fan)
    for path in (FILE.replace(f"/{GIFT}/", "/2/"), f"/disputes/{10**30}/", "/disputes/report/x/1/"):
        assert client.get(path).status_code == 404
    assert dispute.title in client.get("/disputes/?page=x&order=x&q=%00&game=%00").text
    for ruling in ("x", "", 10**30, "\0"):
        assert client.post(f"/disputes/{dispute.pk}/vote/", {"ruling": ruling}).status_code == 400


def test_similar_disputes_come_nearest_first_and_before_the_form(match, fan, client):
    later = make_trial(episode=make_episode(2))
    file(fan, later, title="Unrelated", clauses=["time"])
    file(fan, match, title="Same match", line=GIFT + 1, clauses=["time"])
    file(fan, later, title="Same clause")
    file(fan, match, title="Same step")
    found = similar(revision=match.current, line=GIFT, clauses=["transfer"], guard=SpoilerGuard())
    assert [one.title for one in found] == ["Same step", "Same clause", "Same match"]
    client.cookies["watched"] = "901"
    page = client.get(FILE).text
    assert page.index("Same step") < page.index("Your dispute")
    assert "Same clause" not in page


def test_the_step_is_never_described_by_a_filled_value(db, fan, client):
    dispute = file(fan, make_trial(RECORD.replace("give bo condemned", "give ? condemned")))
    assert "Ann hands someone the condemned card" in client.get(dispute.get_absolute_url()).text


def test_the_spoiler_guard_hides_a_dispute_everywhere(dispute, fan):
    answer = work_out(dispute.rulings.last().answer)
    own = [f"/disputes/{dispute.pk}/", f"/disputes/{dispute.pk}/rulings/new/"]
    secrets = dict.fromkeys(
        [*LISTS, *own, f"/disputes/report/dispute/{dispute.pk}/"], dispute.title
    )
    secrets |= dict.fromkeys([f"/answers/{answer.pk}/", f"/answers/{answer.pk}/part/"], "ann would")
    secrets["/search/?q=gift"] = own[0]
    secrets["/disputes/new/s9e01-main/"] = "hands bo the condemned card"
    client = client_for(fan)
    for watched, shown in (("901", True), ("212", False)):
        client.cookies["watched"] = watched
        seen = {path: secret in client.get(path).text for path, secret in secrets.items()}
        assert seen == dict.fromkeys(secrets, shown)
    assert dispute.title not in client.post(f"{own[0]}vote/", {}).text


def test_a_fans_title_stays_out_of_previews_and_off_a_newcomers_home_page(dispute, client):
    head = client.get(dispute.get_absolute_url()).text.partition("</head>")[0]
    assert dispute.title not in head + client.get("/").text


def test_what_fans_write_stays_text(match, fan, moderator):
    marked = ProposedRuling(breach=True, label=MARKUP)
    source = 'https://example.org/"onclick="alert(1)'
    dispute = file(
        fan,
        match,
        title=f"gift {MARKUP}",
        context=MARKUP,
        rulings=[LEGAL, marked],
        sources=[source],
    )
    ruling = dispute.rulings.last()
    add_argument(user=fan, dispute=dispute, text=MARKUP, ruling=ruling, url=source)
    report(user=fan, target=cast_vote(user=fan, ruling=ruling, reason=MARKUP), reason=MARKUP)
    client = client_for(moderator)
    client.cookies["watched"] = "all"
    own = [
        dispute.get_absolute_url(),
        f"/disputes/{dispute.pk}/rulings/new/",
        "/disputes/moderation/",
    ]
    own += [f"/disputes/{verb}/dispute/{dispute.pk}/" for verb in ("report", "moderation")]
    pages = [client.get(path).text for path in (*LISTS, *own)]
    vote(dispute, 0, 10)
    for action in ("close", "note"):
        moderate(user=moderator, target=dispute, action=action, note=MARKUP)
    for page in [*pages, *(client.get(path).text for path in own)]:
        assert "&lt;img src=x" in page
        assert not re.search(r'<img src=x|"onclick=', page)


def test_pages_make_as_many_queries_for_many_rows_as_for_one(dispute, match, moderator):
    client = client_for(moderator)
    client.cookies["watched"] = "all"
    paths = [*LISTS, dispute.get_absolute_url(), "/disputes/moderation/", "/disputes/new/"]

    def take_part(fan):
        ruling = dispute.rulings.last()
        evidence = {"ruling": ruling, "line": GIFT, "answer": work_out(ruling.answer)}
        report(
            user=fan,
            target=add_argument(user=fan, dispute=dispute, text="A", **evidence),
            reason="B",
        )
        moderate(user=moderator, target=file(fan, match), action="lock")
        cast_vote(user=fan, ruling=ruling, reason="C")

    def queries():
        counts = {}
        for path in paths:
            client.get(path)
            RENDERED.clear(), INDEXES.clear()
            with CaptureQueriesContext(connection) as captured:
                assert client.get(path).status_code == 200
            counts[path] = len(captured)
        return counts

    take_part(make_fans(1)[0])
    few = queries()
    for fan, player in zip(make_fans(3), ("ann", "bo", "cy"), strict=True):
        # Thaws the rulings, so that their number can grow too.
        Dispute.objects.update(deadline=None, vote_count=0)
        add_ruling(
            user=fan,
            dispute=dispute,
            proposal=ProposedRuling(breach=True, remedy="last", last=(player,)),
        )
        take_part(fan)
    assert queries() == few


def test_long_lists_are_paged(dispute, client):
    vote(dispute, 21, reason="Because")
    first, second = (client.get(f"/disputes/{dispute.pk}/?reasons={n}").text for n in (1, 2))
    assert (first.count("Because"), second.count("Because")) == (20, 1)
    assert 'href="?reasons=2#reasons"' in first


def test_the_list_filters_and_finds_korean_words(match, fan, client):
    file(fan, match, title="가넷을 줘도 되나요?")
    file(fan, make_trial(episode=make_episode(2)))
    for query, count in (
        ("q=가넷", 1),
        ("episode=s9e02", 1),
        ("status=decided", 0),
        ("order=new", 2),
    ):
        assert client.get(f"/disputes/?{query}").context["page"].paginator.count == count
