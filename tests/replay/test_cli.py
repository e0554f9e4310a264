import json
import os
import subprocess
import sys

import pytest

from replay.cli import main
from replay.core.fixtures import FIXTURES
from replay.core.registry import game_slugs

DUEL = str(FIXTURES / "records" / "s2e02-death.match")
ASCII_LOCALE = {"PYTHONIOENCODING": "ascii"}


@pytest.fixture
def run(capsys):
    def run(*argv):
        code = main(list(map(str, argv)))
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in argv else out + err

    return run


def manage(*argv, given=b"", **environment):
    command = [sys.executable, str(FIXTURES.parent / "manage.py"), *argv]
    env = os.environ | {"DATABASE_URL": "postgres://127.0.0.1:1/none", **environment}
    return subprocess.run(command, input=given, capture_output=True, env=env, check=False)


def test_play_pipes_into_verify_without_a_database():
    played = manage("play", "흑과 백", "--seed", "3", "--players", "ann,보", **ASCII_LOCALE)
    verdict = json.loads(manage("verify", "-", "--json", given=played.stdout).stdout)
    assert (verdict["verdict"], verdict["origin"]) == ("verified", "simulated")
    assert verdict["facts"]["winners"] in (["ann"], ["보"])


def test_a_completion_is_the_same_in_every_process():
    path = str(FIXTURES / "records" / "s4e01-main.match")
    one, other = (manage("complete", path, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert b"origin: completed" in one
    assert one == other


def test_games_lists_every_game_and_describes_each(run):
    assert [game["slug"] for game in run("games", "--json")[1]["games"]] == list(game_slugs())
    for slug in game_slugs():
        assert "forfeit" in run("games", slug)[1]


@pytest.mark.parametrize(
    ("text", "verdict", "code"),
    [
        ("game: black-and-white\nplayers: a, b\n...\ncheck over=yes", "consistent", 0),
        ("game: black-and-white\nplayers: a, b\na play 1", "unfinished", 1),
        ("game: black-and-white\nplayers: a, b\nb play 1", "contradicted", 1),
        ("game: black-and-white\nplayers: a, b\nb jump", "unreadable", 2),
    ],
)
def test_each_verdict_has_its_exit_code_and_one_json_object(run, tmp_path, text, verdict, code):
    (path := tmp_path / "a.match").write_text(text)
    exit_code, data = run("verify", path, "--json")
    assert (data["verdict"], exit_code) == (verdict, code)
    assert {"origin", "facts", "problem", "moves"} <= set(data)


def test_a_fault_in_the_command_is_not_blamed_on_the_record(run, tmp_path):
    (path := tmp_path / "a.match").write_text("game: black-and-white\nplayers: a, b\na play 1")
    code, said = run("whatif", path, "--line", "9")
    assert (code, said.strip()) == (2, "There is no line 9: the record ends at line 3.")


def test_a_file_that_is_no_record_gets_its_line_and_cause(run, tmp_path):
    (path := tmp_path / "letter.txt").write_text("\nDear all,\n")
    for command in ("verify", "complete", "whatif"):
        code, said = run(command, path)
        assert code == 2
        assert "line 2: This is not a match record" in said
    assert "No such file" in run("verify", tmp_path / "missing")[1]


def test_the_questions_answer_in_json_and_in_words(run):
    start = (DUEL, "--line", 52, "--goal", "won.hongchul=yes")
    assert run("possible", *start, "--json")[1]["answer"] == "yes"
    assert run("forced", *start, "--by", "hongchul", "--json")[1]["answer"] == "yes"
    assert run("forced", *start, "--by", "jaekyung", "--goal", "won.jaekyung=yes")[1].startswith(
        "No"
    )
    assert run("odds", *start, "--strategy", "random", "--json")[1]["probability"] == 1
    assert "(played)" in run("advise", DUEL, "--line", 53, "--runs", 20)[1]
    partial = DUEL.replace("s2e02-death", "s4e01-main")
    assert run("whatif", partial, "--runs", 2, "--json")[1]["completions"] == 2
    assert "그대로 노홍철" in run("whatif", DUEL, "--language", "ko")[1]
    assert run("whatif", DUEL, "--line", 7, "--instead", "jaekyung bet sun=3")[0] == 1
    assert run("whatif", DUEL, "--ruling", "tie=maybe")[0] == 2


def test_convert_writes_json_that_reads_back(run, tmp_path):
    (path := tmp_path / "a.json").write_text(json.dumps(run("convert", DUEL, "--json")[1]))
    assert run("convert", path) == run("convert", DUEL)


def test_a_fault_in_a_table_is_quoted_at_its_row_and_the_encoding_is_named(run, tmp_path):
    path = tmp_path / "밤.csv"
    rows = "게임의 밤\n\n게임,흑과 백\n플레이어,민지,도윤\n민지,제시,3\n민지,제시,5\n"
    path.write_bytes(rows.encode("cp949"))
    code, said = run("verify", path, "--language", "ko")
    assert (code, "6행: " in said, "> 민지 │ 제시 │ 5" in said) == (1, True, True)
    assert run("verify", path, "--json")[1]["encoding"] == "CP949"
    assert all("CP949" in run(command, path)[1] for command in ("verify", "convert", "complete"))


@pytest.mark.parametrize("argv", [["play", "elevator"], ["verify", DUEL, "--json"]])
def test_a_reader_that_has_had_enough_gets_no_traceback(argv):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, str(FIXTURES.parent / "manage.py"), *argv]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
