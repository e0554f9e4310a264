"""What every text that a fan stores goes through."""

import unicodedata

import regex

_OVERRIDES = regex.compile(r"[\u202a-\u202e\u2066-\u2069]")
_LINE_BREAK = regex.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_PILE_OF_MARKS = regex.compile(r"[^\P{Mark}\u034f]{30}(?=[^\P{Mark}\u034f])")
# The last three are symbols that fonts draw as nothing.
_VISIBLE = regex.compile(
    r"[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Control}\p{Format}\p{Mark}"
    r"\u2800\ufffc\U0001d159]"
)


def tidy(text: str) -> str:
    """Composed (NFC), with one kind of line break and nothing that turns the text around."""
    text = _LINE_BREAK.sub("\n", _OVERRIDES.sub("", text))
    # Composing sorts each run of accents in quadratic time, so long runs are parted (UAX 15).
    return unicodedata.normalize("NFC", _PILE_OF_MARKS.sub("\\g<0>\u034f", text))


def is_blank(text: str) -> bool:
    """Whether a reader would see nothing."""
    return _VISIBLE.search(text) is None
