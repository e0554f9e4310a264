from disputes.cases.models import Case
from tests.api.support import Api, refusal, work


def test_a_case_is_started_read_and_edited_as_on_its_page(world, fan, stranger):
    api, dispute = Api(fan), f"/disputes/{world.path['dispute']}/"
    points = [{"link": f"{dispute}#ruling-{world.ruling}", "words": "one"}, {"link": dispute}]
    started = api.post("cases/", {"title": "Two views", "points": points})
    address, case = started["Location"], started.json()
    one, two = case["points"]
    assert (one["kind"], len(one["rows"]), len(two["rows"])) == ("ruling", 1, 3)
    assert (one["rows"][0]["state"], one["rows"][0]["wording"]) == ("waiting", None)
    work(Case.objects.last().points.first().ruling.answer.job)
    row = stranger.read(address)["points"][0]["rows"][0]
    assert row["wording"] == stranger.read(f"answers/{row['answer']}/")["wording"] is not None

    seen = {"id": one["id"], "version": one["version"]}
    moved = api.send("PATCH", address, {"points": [seen | {"words": "ONE", "position": 2}]}).json()
    assert [point["words"] for point in moved["points"]] == ["", "ONE"]
    stale = api.send("PATCH", address, {"title": "Lost", "points": [seen | {"words": "1"}]})
    assert refusal(stale) == (409, "changed-elsewhere", "points.0.words")
    assert stranger.read(address)["title"] == "Two views"


def test_a_bad_point_is_named_and_starts_no_case(world, fan):
    private = f"/lab/records/{world.path['key']}/answers/{world.path['record_answer']}/"
    points = [{"link": f"/answers/{world.path['answer']}/"}, {"link": private}]
    response = Api(fan).post("cases/", {"title": "Mixed", "points": points})
    assert refusal(response) == (400, "private-answer", "points.1.link")
    assert Case.objects.count() == 1


def test_the_list_filters_and_leaves_out_what_is_unwatched_or_empty(world, fan, stranger):
    Api(fan).post("cases/", {"title": "Empty"})
    counts = {
        "": 1,
        f"match={world.trial.pk}": 1,
        f"match={world.duel.pk}": 0,
        f"dispute={world.path['dispute']}": 1,
        "q=go+back": 1,
        "q=theft": 0,
        "watched=901": 1,
        "watched=900": 0,
    }
    assert {query: stranger.read(f"cases/?{query}")["count"] for query in counts} == counts
    own = [(row["point_count"], row["episodes"]) for row in Api(fan).rows("me/cases/")]
    assert own == [(0, []), (1, ["s9e01"])]


def test_moderators_read_reports_and_hide(world, other_fan, moderator, stranger):
    address, desk = f"cases/{world.path['key']}/", Api(moderator)
    Api(other_fan).post(f"{address}report/", {"reason": "Rude."})
    assert "It should go back." in desk.rows("reports/cases/?handled=false")[0]["quote"]
    desk.post(f"{address}moderate/", {"action": "hide"})
    assert (stranger.get(address).status_code, desk.read(address)["hidden"]) == (404, True)
    assert [entry["action"] for entry in desk.rows("moderation/cases/")] == ["hide"]
