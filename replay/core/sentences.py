"""Text in both languages, and the engine's own sentences, read from `fixtures/sentences/`.

The key `header.no-game` is the entry `no-game` in `header.yaml`. A file is read when first needed.
"""

from functools import cache
from typing import NamedTuple

from replay.core.fixtures import read_fixture

__all__ = ["Text", "fill", "say", "template"]


class Text(NamedTuple):
    """Words for a person, in both of the archive's languages."""

    en: str
    ko: str

    def in_language(self, language: str) -> str:
        return self.ko if language.startswith("ko") else self.en


def say(key: str, /, **fields: object) -> Text:
    return fill(template(key), **fields)


@cache
def template(key: str) -> Text:
    file, _, name = key.partition(".")
    return Text(**read_fixture(f"sentences/{file}.yaml")[name])


def fill(text: Text, /, **fields: object) -> Text:
    """Puts each field in its `{place}`. Braces in a field stay as they are."""
    en = {name: field.en if isinstance(field, Text) else field for name, field in fields.items()}
    ko = {name: field.ko if isinstance(field, Text) else field for name, field in fields.items()}
    return Text(text.en.format_map(en), text.ko.format_map(ko))
