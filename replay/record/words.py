"""Turns a line as someone typed it into clean words and a comment."""

import re
import unicodedata

DASHES = dict.fromkeys(map(ord, "−–—‐‑"), "-")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
COMMENT_MARK = re.compile(r"(?:^|\s)[#＃]")
STEP_NUMBER = re.compile(r"^[0-9]+(?:\.0+(?=\s|$))?(?:[.)](?!\.\.(?:\s|$))\s*|\s+|$)")
AROUND_OPERATOR = re.compile(r" ?(!=|<=|>=|[=<>|,]) ?")
# Unicode's mandatory breaks. Word writes \v, and Apple's editors U+2028, for Shift+Enter.
LINE_BREAK = re.compile(r"\r\n|[\r\n\v\f\x85\u2028\u2029]")


def split_lines(text: str) -> list[str]:
    """The lines of a record as the reader numbers them, without the blank ones at the end."""
    text = text.rstrip()
    return LINE_BREAK.split(text) if text else []


def tidy(text: str) -> str:
    """Composed Hangul, plain spaces and no invisible marks, with the letters otherwise as typed."""
    return " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())


def fold(text: str) -> str:
    """One spelling for letter case, full-width forms, `…` and the many dashes."""
    return unicodedata.normalize("NFKC", text).translate(DASHES).casefold()


def split_comment(text: str) -> tuple[str, str]:
    body, *comment = COMMENT_MARK.split(text, maxsplit=1)
    return body.strip(), "".join(comment).strip()


def without_step_number(text: str) -> str:
    """`text` without a leading `3.`, `3)` or `3`, full-width or not."""
    found = STEP_NUMBER.match("".join(fold(letter)[:1] or letter for letter in text[:16]))
    return text[found.end() :] if found else text


def split_words(text: str) -> list[str]:
    """`score.ann = 3` and `ann, bo` are each one word."""
    return AROUND_OPERATOR.sub(r"\1", fold(text)).split()
