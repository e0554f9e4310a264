from replay.analysis.search import complete
from replay.analysis.studies import balance, ruling_impact, ruling_scan, wins_from
from replay.core.fixtures import FIXTURES
from replay.core.registry import get_game
from replay.record import read_text
from tests.replay.support import Rules


def test_the_scan_finds_the_rulings_that_a_result_hangs_on():
    record = read_text((FIXTURES / "records" / "s4e01-main.match").read_text(encoding="utf-8"))
    scan = ruling_scan(record, [complete(record, 0, index) for index in range(4)])
    assert scan["transfer=void"]["losers"] == scan["force=foul"]["winners"] == 4
    assert (scan["transfer=swap"]["arose"], scan["transfer=swap"]["losers"]) == (4, 0)
    assert scan["destroy=foul"]["arose"] == 0
    assert "transfer=allowed" not in scan


def test_stopping_at_a_clinch_arises_often_and_never_changes_the_winner():
    impact = ruling_impact(get_game("black-and-white"), range(40), "random")["finish=clinch"]
    assert impact["arose"] > 10
    assert impact["either"] == 0


def test_balance_adds_up_over_split_seeds():
    game = get_game("black-and-white")
    whole, first, rest = (balance(game, seeds) for seeds in (range(20), range(8), range(8, 20)))
    assert whole["1"]["won"] == first["1"]["won"] + rest["1"]["won"] == whole["2"]["lost"]
    assert whole["1"]["won"] + whole["2"]["won"] == whole["1"]["played"] == 20


def test_a_lead_that_cannot_be_caught_wins_every_playout():
    moves = "; ".join(f"a play {tile + 4}; b play {tile}" for tile in range(5))
    state = Rules("black-and-white", players="a, b").state(moves)
    assert wins_from(state, range(10)) == {"a": 10, "b": 0}
