import random

import pytest
from django.contrib.auth.models import AnonymousUser

from archive.contributions import own_records
from disputes.answers.asking import ask
from disputes.answers.subjects import Subject
from disputes.cases import writing
from disputes.cases.links import find_gathered
from disputes.cases.models import Case
from disputes.cases.writing import PointChange, add_point, delete_case, edit_case, start_case
from disputes.moderation import moderate
from genius_archive.base.limits import remaining, spend
from genius_archive.base.refusals import Refused
from replay.analysis.questions import Question
from tests.archive.factories import FULL_RECORD
from tests.disputes.cases.factories import make_case, words_of
from tests.support.together import together


def refusal(action, *args, **kwargs):
    with pytest.raises(Refused) as caught:
        action(*args, **kwargs)
    return caught.value.code


def test_a_link_names_a_dispute_a_ruling_or_an_answer(dispute):
    ruling, page = dispute.rulings.last(), dispute.get_absolute_url()
    links = {
        page: dispute,
        f" http://localhost:8000{page}?arguments=2#vote ": dispute,
        f"localhost:8000{page.rstrip('/')}": dispute,
        f"{page}#ruling-{ruling.pk}": ruling,
        f"http://127.0.0.1/answers/{ruling.answer_id}/?step=3": ruling.answer,
    }
    assert {link: find_gathered(link) for link in links} == links


def test_any_other_link_is_refused_with_its_cause(dispute, moderator):
    page = dispute.get_absolute_url()
    causes = {
        "": "required",
        "the hand-over": "bad-link",
        "http://[": "bad-link",
        "/games/status-exchange/": "bad-link",
        f"https://example.org{page}": "bad-link",
        f"{page}#ruling-999999": "nothing-there",
        f"/disputes/{'9' * 30}/": "nothing-there",
        "/answers/0000/": "nothing-there",
        "/disputes/\0/": "bad-text",
        "x" * 501: "too-long",
    }
    assert {link: refusal(find_gathered, link) for link in causes} == causes
    moderate(user=moderator, target=dispute, action="hide")
    assert refusal(find_gathered, page) == "nothing-there"


def test_an_answer_about_a_fans_record_cannot_be_gathered_even_if_shared(fan, case):
    record = own_records.check(user=fan, address="", content=FULL_RECORD)
    own_records.keep(user=fan, key=record.key, title="Ours", shared=True)
    answer = ask(Subject(record), Question(last=("ann",)), user=fan)
    assert refusal(add_point, user=fan, case=case, target=answer) == "private-answer"
    assert refusal(find_gathered, answer.get_absolute_url()) == "private-answer"
    assert refusal(find_gathered, f"/answers/{answer.pk}/") == "nothing-there"
    assert case.points.count() == 3


def test_a_repeat_stores_and_costs_nothing_and_new_words_are_never_dropped(fan, case, dispute):
    ruling, left = dispute.rulings.first(), remaining(writing.CHANGING, who=fan.pk)
    assert start_case(user=fan, title=f" {case.title} ") == case
    assert add_point(user=fan, case=case, target=ruling).position == 1
    edit_case(user=fan, case=case, title=case.title)
    assert remaining(writing.CHANGING, who=fan.pk) == left
    assert refusal(add_point, user=fan, case=case, target=ruling, words="x") == "already-gathered"
    assert refusal(start_case, user=fan, title=case.title, introduction="x") == "same-title"
    add_point(user=fan, case=case, target=dispute)
    add_point(user=fan, case=case, target=dispute, words="four")
    assert words_of(case) == ["one", "two", "three", "four"]


def test_only_its_author_writes(case, dispute, other_fan, moderator):
    callers = {AnonymousUser(): "sign-in", other_fan: "not-yours", moderator: "not-yours"}
    for user, code in callers.items():
        assert refusal(add_point, user=user, case=case, target=dispute) == code
        assert refusal(edit_case, user=user, case=case, title="Mine") == code
        assert refusal(delete_case, user=user, case=case) == code


def test_input_past_a_limit_is_refused_and_stores_nothing(fan, case, dispute, monkeypatch):
    first = case.points.first().pk
    for changes, code in [
        ({"title": "x" * 161}, "too-long"),
        ({"title": "\u200b"}, "required"),
        ({"introduction": "x" * 4001}, "too-long"),
        ({"title": "New", "points": [PointChange(first, words="x" * 1001)]}, "too-long"),
        ({"points": [PointChange(first), PointChange(first)]}, "same-point"),
    ]:
        assert refusal(edit_case, user=fan, case=case, **changes) == code
    monkeypatch.setattr(writing, "MOST_POINTS", 3)
    assert refusal(add_point, user=fan, case=case, target=dispute) == "too-many-points"
    spend(writing.CHANGING, who=fan.pk, cost=remaining(writing.CHANGING, who=fan.pk))
    removal = [PointChange(first, remove=True)]
    assert refusal(edit_case, user=fan, case=case, points=removal) == "limit-reached"
    assert (Case.objects.get().title, words_of(case)) == (case.title, ["one", "two", "three"])
    for number in range(4):
        start_case(user=fan, title=f"Case {number}")
    assert refusal(start_case, user=fan, title="A sixth") == "limit-reached"
    monkeypatch.setattr(writing, "MOST_CASES", 5)
    assert refusal(start_case, user=fan, title="A sixth") == "too-many-cases"


def test_moving_a_point_is_taking_it_from_a_list_and_putting_it_back(fan, dispute):
    rulings = list(dispute.rulings.all())
    case = make_case(fan, dispute, *rulings, rulings[0].answer, rulings[2].answer)
    order, draw = [point.pk for point in case.points.all()], random.Random(1)
    for _ in range(15):
        pk, position = draw.choice(order), draw.randint(1, 8)
        order.remove(pk)
        order.insert(position - 1, pk)
        edit_case(user=fan, case=case, points=[PointChange(pk, position=position)])
        assert list(case.points.values_list("position", "pk")) == list(enumerate(order, 1))


def test_deleting_erases_the_words_and_frees_the_title(fan, case, dispute):
    delete_case(user=fan, case=case)
    assert "gift" not in str(Case.objects.values().get())
    assert not case.points.exists()
    assert refusal(add_point, user=fan, case=case, target=dispute) == "deleted"
    assert start_case(user=fan, title=case.title).key != case.key


def test_taps_at_the_same_moment_make_one_case_with_each_point_once(transactional_db, fan, dispute):
    rulings = list(dispute.rulings.all())

    def tap(number):
        add_point(user=fan, case=start_case(user=fan, title="Mine"), target=rulings[number % 3])

    together(6, tap)
    points = Case.objects.get().points.all()
    assert [point.position for point in points] == [1, 2, 3]
    assert {point.ruling for point in points} == set(rulings)
