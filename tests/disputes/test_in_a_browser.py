import pytest
from django.conf import settings
from playwright.sync_api import expect

from archive.records.revisions import add_revision
from archive.reports import check_revision
from disputes.arguing import add_argument
from disputes.models import Vote
from disputes.moderation import moderate, report
from disputes.recomputing import recompute_outdated
from jobs import queue
from jobs.models import Job
from replay.language.phrases import cast_names
from replay.record import read_text
from tests.archive.factories import make_episode, make_person, store_completions
from tests.disputes.factories import GIFT, RECORD, file, make_trial, make_unrecorded, vote, work_out
from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible
from tests.support.servers import PATIENCE_SECONDS

FILE = f"/disputes/new/s9e01-main/1/{GIFT}/"


def test_a_fan_signs_up_steps_through_files_sees_the_workers_answer_and_votes(
    start_worker, page, open_page, exchange_completions
):
    text = (settings.FIXTURES_DIR / "records" / "s4e01-main.match").read_text()
    for person, name in cast_names(read_text(text).roster).items():
        make_person(person, name_en=name.en, name_ko=name.ko)
    match = make_trial(text, check=False)
    # Its check would go on to search for every completion again.
    queue.cancel(job=Job.objects.get())
    store_completions(check_revision(revision=match.current), exchange_completions)

    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("viewer")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()

    page.goto(f"{match.get_absolute_url()}?line=29")
    page.get_by_role("link", name="Next", exact=True).click()
    disputing = page.get_by_role("link", name="Dispute this step")
    expect(disputing).to_have_attribute("href", "/disputes/new/s9e01-main/1/30/")
    disputing.click()

    expect(page.get_by_text("Kim Kyung-hoon hands Lee Sang-min the condemned card")).to_be_visible()
    page.get_by_label("Your question").fill("Was the hand-over legal?")
    second = page.get_by_role("group", name="Ruling 2")
    second.get_by_label("Read the rules this way").select_option("transfer=void")
    second.get_by_label("In a few words").fill("It is void")
    page.get_by_role("button", name="File it").click()

    void = page.get_by_role("listitem").filter(has=page.get_by_role("heading", name="It is void"))
    expect(void).to_contain_text("Working out what would happen")
    # Typed before the worker exists, and still there after its answer: so nothing reloaded.
    page.get_by_label("Your reason").fill("A swap needs two cards.")
    start_worker()
    sentence = "Kim Kyung-hoon would be the elimination candidate"
    expect(void).to_contain_text("Changes the result", timeout=PATIENCE_SECONDS * 1000)
    expect(void.locator(".answer-sentence")).to_contain_text(sentence)

    page.get_by_role("radio", name="It is void").check()
    page.get_by_role("button", name="Vote", exact=True).click()
    expect(page.get_by_text("Your vote is counted")).to_be_visible()
    cast = Vote.objects.get()
    assert (cast.user.username, cast.ruling.label) == ("viewer", "It is void")
    assert cast.reason == "A swap needs two cards."

    # The real match takes a worker long enough that one answer has to serve.
    for language, said in WHY_VOID.items():
        reader = open_page(language=language, width=390)
        reader.goto(cast.ruling.dispute.get_absolute_url())
        reads_why_the_void_hand_over_ends_as_it_does(reader, cast.ruling, said)


# From the rules: the card stays, so both of its later trades fall, and the last to have traded it
# officially is Yo-hwan. Sang-min keeps his first 2 points, and at most the 3 that are unexplained.
WHY_VOID = {
    "en": {
        "reasons": [
            "the card stays with Kim Kyung-hoon",
            "“Lee Sang-min exchanges cards with Choi Jung-moon” cannot happen",
            "Lim Yo-hwan gets 3 points",
            "Lee Sang-min ends on 2 to 5 points",
        ],
        "proof": "Proved for every way the match could have gone: Kim Kyung-hoon would be the "
        "elimination candidate.",
        "range": ("Lee Sang-min’s score", "2 to 5"),
        "winner": "Yoo Jung-hyun",
    },
    "ko": {
        "reasons": [
            "카드는 김경훈에게 남습니다",
            "“이상민이 최정문과 카드를 교환합니다”라는 수는 둘 수 없습니다",
            "임요환이 3점을 더 받습니다",
            "이상민은 2~5점으로 끝납니다",
        ],
        "proof": "증명했습니다: 탈락후보는 김경훈.",
        "range": ("이상민의 점수", "2~5"),
        "winner": "유정현",
    },
}


def reads_why_the_void_hand_over_ends_as_it_does(page, ruling, said):
    card = page.locator(f"#ruling-{ruling.pk}")
    expect(card.locator(".answer-why li")).to_contain_text(said["reasons"])
    expect(card).to_contain_text(said["proof"])
    # Anyone can win but the candidate.
    expect(card.locator(".answer-could-win a")).to_have_count(12)

    card.get_by_role("link", name=said["winner"]).click()
    expect(page.locator(".answer-why li")).to_contain_text(said["reasons"])
    label, seen = said["range"]
    expect(page.locator(".ranges tr", has_text=label).locator("td")).to_have_text(["8", seen])
    copy = page.locator("#answer-text").input_value()
    assert all(words in copy for words in (*said["reasons"], said["proof"]))
    assert said["reasons"][0] in page.locator("[data-picture]").get_attribute("data-why")

    witness = page.locator("[data-side=witness]")
    expect(witness.get_by_role("heading", level=3).first).to_contain_text(said["winner"])
    step = int(witness.locator("[data-viewer]").get_attribute("data-at"))
    witness.locator("[data-go=back]").click()
    expect(witness.locator("[data-viewer]")).to_have_attribute("data-at", str(step - 1))
    assert_accessible(page)


def test_filing_and_voting_work_without_javascript(open_page, match, fan):
    page = open_page(user=fan, width=360, javascript=False)
    page.goto(FILE)
    page.get_by_label("Your question").fill("Should it have been a swap?")
    second = page.get_by_role("group", name="Ruling 2")
    second.get_by_label("Remedy").select_option("replace")
    second.get_by_text("The move that replaces it").click()
    second.get_by_label("What is done").select_option("swap")
    second.get_by_label("Partner").select_option("cy")
    page.get_by_role("button", name="File it").click()
    page.get_by_role("radio", name="A breach. In its place").check()
    page.get_by_role("button", name="Vote", exact=True).click()
    assert Vote.objects.get().ruling.replacement == "ann swap partner=cy gives=? gets=?"


def test_the_form_shows_only_what_the_chosen_move_takes(open_page, match, fan):
    page = open_page(user=fan)
    page.goto(FILE)
    second = page.get_by_role("group", name="Ruling 2")
    expect(second.get_by_label("What is done")).to_be_hidden()
    second.get_by_label("Remedy").select_option("replace")
    second.get_by_label("What is done").select_option("discard")
    expect(second.get_by_label("Status")).to_be_visible()
    expect(second.get_by_label("Partner")).to_be_hidden()
    assert_accessible(page)


@pytest.mark.parametrize(
    ("width", "language", "theme"), [(360, "ko", "light"), (1280, "en", "dark")]
)
def test_the_pages_pass_axe_and_fit(
    open_page, live_server, dispute, fan, moderator, width, language, theme
):
    void = dispute.rulings.last()
    work_out(void.answer)
    report(user=fan, target=dispute, reason="Spam")
    evidence = {
        "url": "https://example.org/",
        "line": GIFT,
        "clause": "transfer",
        "answer": void.answer,
    }
    add_argument(user=fan, dispute=dispute, text="x" * 300, ruling=void, **evidence)
    vote(dispute, 1, 1, reason="Because")
    closed = file(fan, dispute.match, title="y" * 160, scenario="ann damage condemned")
    vote(closed, 10)
    moderate(user=moderator, target=closed, action="close")
    add_revision(match=dispute.match, text=RECORD + "# Seen again\n", base=dispute.revision)
    recompute_outdated()

    page = open_page(user=moderator, width=width, language=language)
    page.context.add_cookies([{"name": "theme", "value": theme, "url": live_server.url}])
    paths = [dispute.get_absolute_url(), closed.get_absolute_url(), "/disputes/"]
    if theme == "light":
        paths += [FILE, "/disputes/moderation/", f"/disputes/moderation/dispute/{dispute.pk}/"]
    for path in paths:
        page.goto(path)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert_accessible(page)


def test_a_dispute_on_the_rules_alone_is_filed_on_a_phone(open_page, fan):
    match, page = make_unrecorded(make_episode()), open_page(user=fan, width=390)
    page.goto(f"/disputes/new/{match.pk}/")
    assert_accessible(page)
    page.get_by_label("Your question").fill("May a cure change hands?")
    page.get_by_label("The cure.").check()
    page.locator("[name=ruling1-label]").fill("Nothing forbids it")
    page.locator("[name=ruling2-label]").fill("It goes back")
    page.get_by_role("button", name="File it").click()
    expect(page.get_by_role("heading", name="It goes back")).to_be_visible()
    assert_accessible(page)
