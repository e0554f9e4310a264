import html
import re

import pytest

from archive.contributions import diffs, proposals
from archive.contributions.editor.edits import Sheet, Stamp
from archive.contributions.editor.pad import pad_for
from archive.contributions.editor.position import position_after
from archive.contributions.models import Draft
from archive.contributions.starters import blank_record
from archive.models import Person
from genius_archive.base.refusals import Invalid
from replay.analysis.verify import verify
from replay.core.registry import game_slugs
from replay.language.narration import Narrator
from replay.record import read_text
from tests.archive.contributions.examples import (
    BASE,
    HEADER,
    STOPS_EARLY,
    checked_proposal,
    edited,
    run_check,
)
from tests.archive.factories import HEADER as BETS
from tests.archive.factories import appear, make_episode, make_match
from tests.support.accounts import client_for


class Editor:
    """Posts what the page's script would."""

    def __init__(self, user, match, text=None):
        self.client, self.path = client_for(user), f"/matches/{match.id}/edit/"
        self.state = {"text": text or match.current.text, "base": 1, "cursor": "", "version": ""}

    def do(self, action, **fields):
        form = {**self.state, "do": action, **fields}
        answer = self.client.post(self.path, form, headers={"X-Requested-With": "fetch"}).json()
        self.state = {name: answer[name] for name in self.state}
        self.saved = answer["saved"]
        self.text, self.parts, self.error = answer["text"], answer["parts"], answer["error"]
        return self

    @property
    def moves(self):
        return list(map(html.unescape, re.findall(r'"insert:([^"]+)"', self.parts["pad"])))


def test_moves_go_in_before_the_gap_with_their_source_and_time(match, fan):
    editor = Editor(fan, match)
    editor.do("source", source_key="Video", source_address="https://example.org/video")
    editor.do("insert:ann play 5", source="video", time="1234")
    editor.do("type", typed="bo play black # looked away", source="video", deduced="on")
    editor.do("check", fact="score.ann", op=">=", value="1", source="video")
    assert editor.text.splitlines()[3:9] == [
        "source video: https://example.org/video",
        "",
        "ann play 5 @video:12:34",
        "bo play black ~@video # looked away",
        "check score.ann>=1 @video",
        "...",
    ]
    assert Draft.objects.get().text == editor.text
    reopened = editor.client.get(editor.path).context["edit"]
    assert (reopened.sheet.text, reopened.source) == (editor.text, "video")


def test_the_pad_offers_the_moves_that_are_legal_at_the_cursor(match, fan):
    editor = Editor(fan, match, edited("ann play 5", "bo play 2")).do("save")
    assert editor.moves[:8] == [f"ann play {tile}" for tile in (0, 1, 2, 3, 4, 6, 7, 8)]
    assert editor.moves[8:] == ["ann play black", "ann play white", "ann play ?", "..."]
    assert editor.do("up").moves[:9] == [f"bo play {tile}" for tile in range(9)]
    assert "Follows from the lines above" in editor.parts["board"]


def test_after_an_unknown_the_board_says_so_and_either_player_may_lead(match, fan):
    editor = Editor(fan, match, edited("ann play black", "bo play white")).do("save")
    assert "Rests on filled moves" in editor.parts["board"]
    assert re.findall(r'"mover:(\w+)"', editor.parts["pad"]) == ["ann", "bo"]
    assert editor.do("mover:bo").moves[0] == "bo play 0"


def test_a_line_can_be_changed_cited_and_removed_anywhere(match, fan):
    editor = Editor(fan, match, edited("ann play ?", "bo play 2")).do("line:6")
    assert editor.do("change", typed="ann play 3|5").text.splitlines()[5] == "ann play 3|5"
    assert "needs a source" in editor.parts["lines"]
    editor.do("cite-new", source="news").do("cite", source="video", time="1:02:03")
    assert editor.text.splitlines()[5] == "ann play 3|5 @news @video:1:02:03"
    assert editor.do("delete").text == edited("bo play 2")


def test_a_huge_move_set_gets_a_picker(db, fan):
    match = make_match(BETS.replace("rounds=1", "chips=100") + "...\n", check=False)
    editor = Editor(fan, match).do("save")
    assert editor.moves == ["..."]
    assert 'value="pick:ann.bet"' in editor.parts["pad"]
    editor.do("pick:bet", **{"bet-actor": "ann", "bet-arg-sun": "2", "bet-arg-star": "0"})
    assert editor.text.splitlines()[4] == "ann bet sun=2 moon=?"


@pytest.mark.parametrize("game", game_slugs())
def test_in_every_game_each_button_of_the_opening_is_a_playable_line(game):
    text = blank_record(game)
    record = read_text(text)
    pad = pad_for(record, position_after(record, None), "", Narrator(record.game, "ko"))
    assert pad.groups or any(picker.prominent for picker in pad.pickers)
    for group in pad.groups:
        for choice in group.exact:
            assert verify(read_text(text + choice.value)).name != "contradicted"


def test_every_fault_is_shown_at_its_line_and_the_draft_is_still_saved(match, fan):
    editor = Editor(fan, match, edited("ann ply 5", "bo play 2", "anne play 1")).do("save")
    items = editor.parts["lines"].split("<li")
    assert "Did you mean “play”?" in next(item for item in items if "ann ply 5" in item)
    assert "Did you mean “ann”?" in next(item for item in items if "anne play 1" in item)
    assert Draft.objects.get().text == editor.text
    editor.do("save", text=edited("ann play 5", "bo play 2", "ann play 5"))
    (faulty,) = (item for item in editor.parts["lines"].split("<li") if '"fault"' in item)
    assert 'value="line:8"' in faulty
    assert "#clause-tiles" in faulty


def test_what_a_small_search_cannot_settle_is_still_checking_until_a_job_has(match, fan):
    editor = Editor(fan, match, STOPS_EARLY).do("save")
    assert "Still checking" in editor.parts["status"]
    assert Draft.objects.get().job is None
    editor.do("search")
    job = Draft.objects.get().job
    assert (editor.do("search").error, Draft.objects.get().job) == (None, job)
    draft = Draft.objects.get()
    draft.findings = {
        "verdict": "unfinished",
        "rules_version": match.current.report.rules_version,
        "completion": None,
    }
    draft.save()
    assert "Unfinished" in editor.do("search").parts["status"]
    editor.do("insert:ann play 1")
    assert (Draft.objects.get().findings, Draft.objects.get().job) == (None, None)


def test_a_clash_is_settled_in_the_editor(match, fan, other_fan, moderator):
    first = checked_proposal(fan, match, edited("ann play 5"))
    editor = Editor(other_fan, match, edited("ann play 7"))
    proposals.accept(user=moderator, proposal=first)
    (question,) = set(re.findall(r'name="(keep-\w+)"', editor.do("save").parts["notices"]))
    assert "Choose what to keep" in editor.do("rebase").error["message"]
    assert Draft.objects.get().text == editor.text == edited("ann play 7")
    assert editor.do("rebase", **{question: "mine"}).text == edited("ann play 7")
    assert editor.state["base"] == 2
    editor.client.post(editor.path, {**editor.state, "do": "propose"})
    proposal = run_check(other_fan.proposals.get())
    assert proposals.accept(user=moderator, proposal=proposal).revision.number == 3


def test_looking_around_leaves_no_draft_and_a_draft_is_its_authors_alone(match, fan, other_fan):
    editor = Editor(fan, match).do("down")
    assert not Draft.objects.exists()
    editor.do("type", typed="# my secret doubt")
    assert "secret doubt" in editor.client.get(editor.path).text
    assert "secret doubt" not in client_for(other_fan).get(editor.path).text
    editor.client.post(editor.path, {**editor.state, "do": "discard"})
    assert not Draft.objects.exists()


def test_a_refused_proposal_keeps_the_text_and_names_the_line(match, fan):
    text = BASE.replace("...", "ann play 5\n...")
    form = {"text": text.replace("\n", "\r\n"), "base": 1, "do": "propose"}
    response = client_for(fan).post(f"/matches/{match.id}/edit/", form)
    assert response.status_code == 400
    assert "New and without a source: line 5" in response.text
    assert Draft.objects.get().text == text


def test_a_match_without_a_record_starts_from_those_in_danger(db, fan):
    episode = make_episode()
    for slug, danger in (("ann", "candidate"), ("bo", "opponent"), ("cy", "")):
        appear(slug, episode, danger=danger)
    match = make_match(None, game="black-and-white")
    sheet = client_for(fan).get(f"/matches/{match.id}/edit/").context["sheet"]
    assert sorted(sheet.header.roster.players) == ["ann", "bo"]
    assert sheet.header.order == "unknown"


@pytest.mark.parametrize(
    ("typed", "time"),
    [("105", "1:05"), ("1234", "12:34"), ("10234", "1:02:34"), ("１２.３４", "12:34"), ("", None)],
)
def test_a_video_time_can_be_typed_on_a_number_pad(typed, time):
    assert Stamp.read("video", typed, False).citation.time == time


@pytest.mark.parametrize(("source", "time"), [("video", "12:75"), ("video", "7"), ("", "1:00")])
def test_a_time_that_is_none_or_has_no_source_is_refused(source, time):
    with pytest.raises(Invalid):
        Stamp.read(source, time, False)


def test_the_cursor_never_enters_the_header():
    sheet = Sheet.of(f"{HEADER}...\n", cursor=0).up().insert("ann play 1", Stamp())
    assert sheet.text == f"{HEADER}ann play 1\n...\n"


def test_a_text_past_the_limit_is_not_saved_and_says_which_limit(match, fan):
    editor = Editor(fan, match, BASE + "#\n" * 20_000).do("save")
    assert "20,000 lines" in editor.error["message"]
    assert not Draft.objects.exists()


@pytest.mark.parametrize("action", ["down", "insert:ann play 1", "search", "propose", "discard"])
@pytest.mark.parametrize("newer_is_proposed", [False, True])
def test_nothing_in_an_older_tab_touches_newer_work(match, fan, action, newer_is_proposed):
    older, newer = Editor(fan, match), Editor(fan, match, edited("ann play 5")).do("save")
    if newer_is_proposed:
        newer.client.post(newer.path, {**newer.state, "do": "propose"})
    assert not older.do(action).saved
    assert "ann play 5 @video" in older.parts["notices"]
    kept = [*fan.drafts.all(), *fan.proposals.all()]
    assert [row.text for row in kept] == [edited("ann play 5")]
    assert older.do("open-saved").text == edited("ann play 5")
    assert older.do("down").saved


def test_saving_over_another_tab_names_the_version_that_it_gives_up(match, fan):
    newer = Editor(fan, match, edited("ann play 5")).do("save")
    older = Editor(fan, match, edited("ann play 7")).do("save")
    (button,) = re.findall(r"save-over:\w+", older.parts["notices"])
    newer.do("type", typed="# more")
    assert not older.do(button).saved
    assert older.do(*re.findall(r"save-over:\w+", older.parts["notices"])).saved
    assert Draft.objects.get().text == edited("ann play 7")


def test_a_request_sent_again_after_its_answer_was_lost_adds_its_move_once(match, fan):
    Editor(fan, match, edited()).do("insert:ann play 5", source="video")
    assert Editor(fan, match, edited()).do("insert:ann play 5", source="video").saved
    assert Draft.objects.get().text == edited("ann play 5")


def test_a_choice_does_not_settle_a_clash_that_has_changed_since(match, fan, other_fan, moderator):
    proposals.accept(user=moderator, proposal=checked_proposal(fan, match, edited("ann play 5")))
    editor = Editor(other_fan, match, edited("ann play 7")).do("save")
    question = re.search(r"keep-\w+", editor.parts["notices"])[0]
    match.refresh_from_db()
    proposals.accept(user=moderator, proposal=checked_proposal(fan, match, edited("ann play 6")))
    assert editor.do("rebase", **{question: "theirs"}).text == edited("ann play 7")
    assert "ann play 6" in editor.parts["notices"]


def test_a_draft_stored_with_both_sides_of_a_clash_can_still_be_settled(match, fan):
    marked = diffs.merge(edited(), edited("ann play 7"), edited("ann play 5")).text
    editor = Editor(fan, match, marked).do("save")
    assert not any(mark in html.unescape(editor.parts["lines"]) for mark in diffs.MARKERS)
    assert editor.do("settle:mine").text == edited("ann play 7")


@pytest.mark.parametrize(
    ("typed", "more", "line"),
    [
        ("ann play 3 @video:1:00", {"time": "200"}, "ann play 3 @video:2:00"),
        ("ann play 3 @news # why", {"time": "200"}, "ann play 3 @news @video:2:00 # why"),
        ("ann play 3 @video:1:00", {}, "ann play 3 @video:1:00"),
        ("ann play 3 @news", {"deduced": "on"}, "ann play 3 ~@news"),
        ("...", {"time": "200"}, "... @video:2:00"),
        ("ann ply 3", {"time": "200"}, "ann ply 3 @video:2:00"),
    ],
)
def test_a_time_or_mark_given_with_a_line_is_never_dropped(match, fan, typed, more, line):
    editor = Editor(fan, match, edited("ann play 5"))
    assert editor.do("change", typed=typed, source="video", **more).text.splitlines()[5] == line


def test_without_a_script_an_expired_sign_in_gives_the_text_back(match, client):
    form = {"text": edited("ann play 5") + "# <b>", "note": "Round one", "do": "propose"}
    response = client.post(f"/matches/{match.id}/edit/", form)
    assert html.escape(form["text"]) in response.text
    assert "Round one" in response.text
    assert not Draft.objects.exists()


def test_someone_added_in_the_admin_can_be_written_in_korean(match, fan):
    Person.objects.filter(id="ann").update(name_ko="김안나", short_name_ko="안나")
    editor = Editor(fan, match, edited("김안나 play 5"))
    editor.do("type", typed="bo play 2", source="video")
    editor.do("type", typed="안나 play 0", source="video")
    editor.do("check", fact="winners", op="=", value="안나", source="video")
    assert editor.text == edited("ann play 5", "bo play 2", "ann play 0", "check winners=ann")
    proposal = proposals.propose(
        user=fan, match=match, base=match.current, text=edited("김안나 play 5")
    )
    assert proposal.text == edited("ann play 5")
