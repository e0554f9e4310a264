"""The engine's code and `fixtures/sentences/` must name the same sentences and fields."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
import yaml

import replay
from replay.core import Malformed, Roster, Text
from replay.core.fixtures import FIXTURES, read_fixture
from replay.core.registry import get_game
from replay.core.sentences import fill, template
from replay.language.narration import Narrator

FILES = sorted((FIXTURES / "sentences").glob("*.yaml"))
KEYS = [f"{path.stem}.{name}" for path in FILES for name in read_fixture(f"sentences/{path.name}")]
KEY = re.compile(rf"({'|'.join(path.stem for path in FILES)})\.(?!yaml$)[a-z-]+")
# Korean needs no subject in these.
ENGLISH_ONLY = {"possibility.too-large": {"side"}, "possibility.unrecorded-moves": {"side"}}
AWKWARD = "{0} {word} {{ %s 100%"


@cache
def engine_code():
    paths = Path(replay.__file__).parent.rglob("*.py")
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def is_key(node):
    return isinstance(node, ast.Constant) and KEY.fullmatch(str(node.value))


def fields(words):
    return {name for _, name, _, _ in Formatter().parse(words) if name is not None}


def test_every_sentence_is_used_and_every_key_has_a_sentence():
    assert {node.value for node in engine_code() if is_key(node)} == set(KEYS)


def test_no_key_is_written_twice():
    for path in FILES:
        names = [key.value for key, _ in yaml.compose(path.read_text("utf-8")).value]
        assert sorted(names) == sorted(set(names))


def test_both_languages_have_the_same_fields():
    differing = {key: fields(template(key).en) ^ fields(template(key).ko) for key in KEYS}
    assert {key: names for key, names in differing.items() if names} == ENGLISH_ONLY


def test_a_call_gives_just_the_fields_of_its_sentence():
    calls = [node for node in engine_code() if isinstance(node, ast.Call) and node.args]
    said = [
        (call.args[0].value, {keyword.arg for keyword in call.keywords})
        for call in calls
        if is_key(call.args[0]) and ast.unparse(call.func).endswith(("say", "said"))
    ]
    assert len(said) > len(KEYS) / 2
    assert [(key, given) for key, given in said if given != fields(template(key).en)] == []


def test_a_field_in_two_languages_gives_each_its_own():
    assert fill(Text("a {thing}", "{thing} 하나"), thing=Text("die", "주사위")) == (
        "a die",
        "주사위 하나",
    )


def test_what_a_user_typed_stays_as_typed():
    with pytest.raises(Malformed) as raised:
        Roster(("ann",)).find(AWKWARD)
    assert all(f"“{AWKWARD}”" in words for words in raised.value.text)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_narrator_leaves_the_fields_of_every_sentence_as_they_are(language):
    narrator = Narrator(get_game("black-and-white"), language, {AWKWARD: "Ann"})
    for key in KEYS:
        names = fields(template(key).in_language(language))
        assert narrator.say(key, **dict.fromkeys(names, AWKWARD)).count(AWKWARD) >= len(names), key
