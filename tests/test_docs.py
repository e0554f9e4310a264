"""The manual leads only to files, functions and headings that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TOP = "api|archive|benchmarks|disputes|fixtures|genius_archive|jobs|replay|scripts|templates|tests"
PATH = re.compile(rf"`((?:{TOP})/[\w./-]+)`")
PLACEHOLDER = re.compile(r"[A-Z]|my[-_]game")
NAME_IN_FILE = re.compile(r"`(\w+)`\s+in\s+`([\w/]+\.py)`")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")

pytestmark = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_path_exists(page):
    paths = [path for path in PATH.findall(page.read_text("utf-8")) if not PLACEHOLDER.search(path)]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_a_name_is_in_the_file_given_for_it(page):
    named = [pair for pair in NAME_IN_FILE.findall(page.read_text("utf-8")) if "/" in pair[1]]
    missing = [
        (name, file)
        for name, file in named
        if not re.search(rf"^(def |class )?{name}\b", (ROOT / file).read_text("utf-8"), re.M)
    ]
    assert missing == []


def test_every_link_leads_to_a_page_and_its_heading(page):
    links = [(page.parent / (to or page), at) for to, at in LINK.findall(page.read_text("utf-8"))]
    broken = [(to, at) for to, at in links if not to.exists() or (at and at not in anchors(to))]
    assert broken == []
