import re
from dataclasses import replace
from string import Formatter

import pytest
from django.template import Context, Template
from replay.core.narration import Narrator

from archive.boards.files import BOARDS
from archive.boards.scene import Scene, current_scene
from archive.boards.words import say
from replay.core.errors import Text
from replay.core.registry import game_slugs, get_game
from replay.core.rulebook import rulebook


def uses(file):
    """Each `say` of a template and of what it includes, as its key and the fields that it gives."""
    source = file.read_text("utf-8")
    for key, fields in re.findall(r"{% say (\S+)(.*?)%}", source):
        yield key.strip("\"'"), set(re.findall(r" (\w+)=", fields))
    for part in re.findall(r'"boards/([^"]+)"', source):
        yield from uses(BOARDS / part)


@pytest.mark.parametrize("slug", game_slugs())
def test_a_board_says_every_word_of_its_rulebook_and_no_other(slug):
    assert {key for key, _ in uses(BOARDS / slug / "board.html")} == set(rulebook(slug).board)


@pytest.mark.parametrize("slug", game_slugs())
def test_a_board_gives_the_fields_that_both_languages_use(slug):
    for key, given in uses(BOARDS / slug / "board.html"):
        for words in rulebook(slug).board[key]:
            assert {field for _, field, _, _ in Formatter().parse(words) if field} == given, key


def test_no_board_uses_the_sites_catalogue():
    files = list(BOARDS.glob("*/*.html"))
    assert len(files) > len(game_slugs())
    translated = re.compile(r"""{% *load [^%]*i18n|\b_\(["']""")
    assert [file for file in files if translated.search(file.read_text("utf-8"))] == []


@pytest.fixture
def scene():
    """Sets a scene in a language, with made-up words for a board."""
    words = {
        "takes": Text("{name} takes {count:chip/chips}", "{name:이/가} 칩 {count}개를 받습니다"),
        "marked": Text('<b>{name}</b> is "<i>"', "<b>{name}</b>"),
    }
    names = {"ann": "상민", "bo": "진호", "cy": "<b>Cy"}
    tokens = []

    def set_scene(language):
        narrator = Narrator(get_game("sun-moon-star"), language, names)
        narrator.book = replace(narrator.book, board=words)
        tokens.append(current_scene.set(Scene(narrator, tuple(names), {})))

    yield set_scene
    current_scene.reset(tokens[0])


@pytest.mark.parametrize(
    ("language", "name", "count", "said"),
    [
        ("en", "ann", 1, "상민 takes 1 chip"),
        ("en", "ann", 2, "상민 takes 2 chips"),
        ("ko", "ann", 1, "상민이 칩 1개를 받습니다"),
        ("ko", "bo", 2, "진호가 칩 2개를 받습니다"),
    ],
)
def test_nouns_are_counted_and_particles_follow_the_name(scene, language, name, count, said):
    scene(language)
    assert say("takes", name=name, count=count) == said


def test_only_the_rulebooks_own_bold_is_markup(scene):
    scene("en")
    template = Template('{% load board %}{% say "marked" name="cy" as title %}{{ title }}')
    assert template.render(Context()) == "<b>&lt;b&gt;Cy</b> is &quot;&lt;i&gt;&quot;"


def test_a_missing_word_or_field_is_named(scene):
    scene("en")
    with pytest.raises(LookupError, match="sun-moon-star has no “gives”"):
        say("gives")
    with pytest.raises(LookupError, match="needs “count” for “takes”"):
        say("takes", name="ann")
