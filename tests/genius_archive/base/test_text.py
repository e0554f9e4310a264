import unicodedata
from datetime import datetime

import pytest
from django.template import Context, Template
from django.utils import translation

from genius_archive.base.text import is_blank, tidy


def render(source, **values):
    return Template("{% load accounts %}" + source).render(Context(values))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("a\r\nb\rc\u2028d\x85e\n", "a\nb\nc\nd\ne\n"),
        (unicodedata.normalize("NFD", "홍진호"), "홍진호"),
        ("safe\u202egpj.exe\u202c \u2067x\u2069", "safegpj.exe x"),
        ("ㅋㅋ ① 👩\u200d👩\u200d👧 שלום", "ㅋㅋ ① 👩\u200d👩\u200d👧 שלום"),
    ],
)
def test_tidying_changes_only_what_cannot_be_seen(typed, stored):
    assert tidy(typed) == stored == tidy(stored)


def test_a_pile_of_accents_is_composed_in_short_runs_and_none_is_lost():
    runs = tidy("x" + "\u0301\u0316" * 3000).removeprefix("x").split("\u034f")
    assert [len(run) for run in runs] == [30] * 200


@pytest.mark.parametrize(
    "text", ["", " \n\u3000", "\u3164", "\u200b\u2060", "\u115f\u1160", "\uffa0", "\u2800\ufe0f"]
)
def test_text_that_shows_nothing_is_blank(text):
    assert is_blank(text)


@pytest.mark.parametrize("text", [".", "ㅋ", "\u3164가", "👍", "0"])
def test_one_visible_character_is_not_blank(text):
    assert not is_blank(text)


def test_without_a_script_a_moment_is_in_utc_and_in_korean_order():
    moment = datetime.fromisoformat("2014-01-12T00:00+09:00")
    with translation.override("ko"):
        assert ">2014년 1월 11일 오후 3:00 UTC<" in render("{% local_time at %}", at=moment)


def test_a_name_is_isolated_and_escaped():
    assert render("{{ name|isolated }}", name="<b>\u202eא") == "<bdi>&lt;b&gt;א</bdi>"
