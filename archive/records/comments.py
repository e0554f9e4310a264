"""Records' comments and sources' titles, which are stored in one language, in the reader's."""

import re
from functools import cache

from archive.language import language
from replay.core import Text
from replay.core.fixtures import read_fixture

COMMENTS_FIXTURE = "record-comments.ko.yaml"
TITLES_FIXTURE = "source-titles.ko.yaml"
SOURCE_NOTE = re.compile(r"(?<= )\(([^()]+)\)$")


@cache
def _korean() -> dict[str, str]:
    """Found by wording alone, so a translation follows its comment into revisions and what-ifs."""
    matches: dict[str, dict[str, str]] = read_fixture(COMMENTS_FIXTURE)
    return {written: korean for match in matches.values() for written, korean in match.items()}


def say_comment(comment: str) -> str:
    """One with no translation, such as a fan's, stays as it was written."""
    return _korean().get(comment, comment) if language() == "ko" else comment


def say_citation(citation: str) -> str:
    """A source may end with a note in brackets, which is translated like a comment."""
    return SOURCE_NOTE.sub(lambda note: f"({say_comment(note[1])})", citation)


def source_titles(title: str) -> Text:
    return Text(title, read_fixture(TITLES_FIXTURE).get(title, title))


def say_source_title(title: str) -> str:
    return source_titles(title).in_language(language())
