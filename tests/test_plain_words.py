"""The check behind every test of wording can itself fail."""

import pytest

from tests.support.plain_words import jargon


@pytest.mark.parametrize(
    ("sentence", "language", "found"),
    [
        ("Lim Yo-hwan stakes 3 chips, and wins 57.5% of the time.", "en", []),
        ("None of the cards is fake. See https://example.org/a?b=c", "en", []),
        ("임요한이 A칸에 칩 3개를 겁니다. 3행동 남았습니다.", "ko", []),
        ("jaekyung의 차례가 아닙니다.", "ko", ["jaekyung"]),
        ("It is not jaekyung’s turn.", "en", ["jaekyung"]),
        ("over=yes 같은 목표", "ko", ["over=yes", "over", "yes"]),
        ("It takes 0..999999999.", "en", ["0..999999999"]),
        ("Tried with seed 0, dropping lines 32, 33.", "en", ["seed 0", "lines 32"]),
        ("32번째 줄은 둘 수 없습니다.", "ko", ["32번째 줄"]),
        ("Played by hedge, under extra-round.", "en", ["hedge", "extra-round"]),
    ],
)
def test_jargon_is_found_and_plain_words_are_not(sentence, language, found):
    assert jargon(sentence, language, names=("jaekyung",)) == found
