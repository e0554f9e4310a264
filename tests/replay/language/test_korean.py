import pytest

from replay.language.korean import with_particle


@pytest.mark.parametrize(
    ("word", "pair", "expected"),
    [
        ("이상민", "이/가", "이상민이"),
        ("홍진호", "이/가", "홍진호가"),
        ("노홍철", "과/와", "노홍철과"),
        ("사형수", "을/를", "사형수를"),
        ("하늘", "으로/로", "하늘로"),
        ("숲", "으로/로", "숲으로"),
        ("3", "을/를", "3을"),
        ("-12", "을/를", "-12를"),
        ("7", "으로/로", "7로"),
        ("10", "으로/로", "10으로"),
        ("ann", "은/는", "ann은"),
        ("bo", "은/는", "bo는"),
        ("yooyoung", "이/가", "yooyoung이"),
        ("B", "을/를", "B를"),
        ("L", "을/를", "L을"),
        ("[임]", "이/가", "[임]이"),
    ],
)
def test_a_particle_follows_the_last_sound(word, pair, expected):
    assert with_particle(word, pair) == expected
