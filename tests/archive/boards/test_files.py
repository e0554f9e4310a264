import pytest
from django.core.management import call_command

from archive.boards.files import BOARDS
from replay.core.registry import game_slugs


def test_every_folder_is_a_games_board_or_is_marked_as_shared():
    own = [entry.name for entry in BOARDS.iterdir() if not entry.name.startswith("_")]
    assert sorted(own) == sorted(game_slugs())
    assert [slug for slug in own if not (BOARDS / slug / "board.html").is_file()] == []


# In development each request asks the finders. Otherwise they are listed once, at the start.
@pytest.mark.parametrize("in_development", [True, False])
def test_a_boards_style_is_served_and_its_other_files_are_not(client, db, settings, in_development):
    settings.WHITENOISE_AUTOREFRESH = in_development
    response = client.get("/static/css/boards/monopoly.css")
    assert response["Content-Type"].startswith("text/css")
    assert b"".join(response.streaming_content) == (BOARDS / "monopoly/style.css").read_bytes()
    for name in ("monopoly/board.html", "monopoly/pictures.yaml", "monopoly", "no-such-game.css"):
        assert client.get(f"/static/css/boards/{name}").status_code == 404


def test_collectstatic_copies_the_styles_alone(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["admin"])
    copied = {file.name: file.read_bytes() for file in (tmp_path / "css/boards").iterdir()}
    styles = BOARDS.glob("*/style.css")
    assert copied == {f"{file.parent.name}.css": file.read_bytes() for file in styles}
    assert "monopoly.css" in copied
    assert list(tmp_path.rglob("board.html")) == []
