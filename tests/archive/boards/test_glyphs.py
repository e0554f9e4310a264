import pytest
from django.core.exceptions import ImproperlyConfigured

from archive.boards.glyphs import read_pictures


def add(boards, folder, text):
    (boards / folder).mkdir()
    (boards / folder / "pictures.yaml").write_text(text)


def test_a_board_adds_its_pictures_to_the_kits(tmp_path):
    add(tmp_path, "_kit", "square: M3 3h18v18H3z")
    add(tmp_path, "my-game", "sail: M13 1l8 14h-8z")
    assert read_pictures(tmp_path) == {"square": "M3 3h18v18H3z", "sail": "M13 1l8 14h-8z"}


def test_a_board_cannot_replace_anothers_picture(tmp_path):
    add(tmp_path, "_kit", "square: M3 3h18v18H3z")
    add(tmp_path, "my-game", "square: M0 0h9v9H0z")
    with pytest.raises(ImproperlyConfigured, match=r"my-game.*named square"):
        read_pictures(tmp_path)
