"""Korean particles, whose form follows the last sound of the word before them."""

FIRST_SYLLABLE, LAST_SYLLABLE, FINALS, RIEUL = 0xAC00, 0xD7A3, 28, 8
DIGITS_READ_ALOUD = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))
LETTERS_READ_ALOUD = {"L": "엘", "M": "엠", "N": "엔", "R": "알"}
LATIN_ENDINGS = {"l": "일", "m": "음", "n": "은", "ng": "응", "k": "윽", "p": "읍", "b": "읍"}


def _final_consonant(word: str) -> int:
    """The index of the closing consonant in Hangul's order: 0 for none."""
    letters = "".join(filter(str.isalnum, word))
    if not letters:
        return 0
    last = letters[-1]
    if last.isupper():
        last = LETTERS_READ_ALOUD.get(last, last)
    else:
        last = DIGITS_READ_ALOUD.get(last) or LATIN_ENDINGS.get(last, last)
        last = LATIN_ENDINGS.get(letters[-2:], last)
    code = ord(last)
    return (code - FIRST_SYLLABLE) % FINALS if FIRST_SYLLABLE <= code <= LAST_SYLLABLE else 0


def with_particle(word: str, pair: str) -> str:
    """`pair` is the form after a consonant, then after a vowel: `이/가`, `으로/로`, `과/와`."""
    after_consonant, after_vowel = pair.split("/")
    final = _final_consonant(word)
    is_open = final == 0 or (final == RIEUL and after_consonant.startswith("으로"))
    return word + (after_vowel if is_open else after_consonant)
