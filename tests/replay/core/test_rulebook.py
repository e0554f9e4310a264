"""A game's faults and phrases come from its rulebook."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import replay.games
from replay.core import Text
from replay.core import rulebook as books
from replay.core.registry import game_slugs
from replay.core.rulebook import fault, phrase, rulebook


def fields(words):
    return {name for _, name, _, _ in Formatter().parse(words) if name}


def calls(slug, function):
    folder, name = Path(replay.games.__file__).parent, slug.replace("-", "_")
    for path in [*folder.glob(f"{name}.py"), *folder.glob(f"{name}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == function:
                yield node


def test_a_fault_has_its_code_and_both_languages(monkeypatch):
    read = books.read_fixture
    words = {"en": "Not {word}.", "ko": "{word} 아님."}
    own = read("rules/elevator.yaml") | {
        "faults": {"bad-link": words, "other": words | {"code": "bad-option"}},
        "phrases": {"not": words},
    }
    monkeypatch.setattr(books, "read_fixture", lambda name: own if "made" in name else read(name))
    error = fault("made-up", "bad-link", word="{0} 100%")
    assert (error.code, error.text) == ("bad-link", ("Not {0} 100%.", "{0} 100% 아님."))
    assert fault("made-up", "other", word="x").code == "bad-option"
    assert phrase("made-up", "not", word=Text("red", "빨강")) == ("Not red.", "빨강 아님.")


@pytest.mark.parametrize("slug", game_slugs())
def test_a_game_raises_just_the_faults_of_its_rulebook_with_their_fields(slug):
    raised = {
        (call.args[1].value, frozenset(keyword.arg for keyword in call.keywords))
        for call in calls(slug, "fault")
    }
    faults = rulebook(slug).faults.items()
    assert raised == {
        (key, frozenset(fields(words))) for key, (_, text) in faults for words in text
    }


@pytest.mark.parametrize("slug", game_slugs())
def test_a_phrase_has_the_same_fields_in_both_languages(slug):
    phrases = rulebook(slug).phrases.items()
    assert [key for key, text in phrases if fields(text.en) != fields(text.ko)] == []
