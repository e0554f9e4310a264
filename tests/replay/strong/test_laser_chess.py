from replay.core import Move
from replay.kit.lookahead import after
from tests.replay.strong.support import choices
from tests.replay.support import Rules

duel = Rules("laser-chess", players="a, b")


def position(dark, cream, **header):
    return duel.state("", options=f"dark={dark} cream={cream}", **header)


def winning_moves(state):
    (mover,) = state.movers()
    return [m for m in state.legal_moves(mover) if after(state, m).winners == (mover,)]


def test_it_turns_the_beam_onto_the_king():
    # The beam runs along the first rank, and a triangle on e1 that faces north-west sends it up.
    state = position("king-b4-n,laser-a1-e,triangle-d2-nw", "king-e7-n,laser-h8-w")
    assert set(choices(state, tries=3)) == {Move("a", "move", ("d2", "e1"))}
    assert state.evaluation("a") > 0.9


def test_it_answers_a_threat_to_its_king_sooner_than_take_a_piece():
    state = position(
        "king-d3-n,laser-a1-e,triangle-f2-nw", "king-b6-n,laser-h8-w,triangle-e7-se,square-g5-n"
    )
    assert winning_moves(after(state, Move("a", "move", ("f2", "g1"))))
    for move in choices(state, tries=3):
        assert not winning_moves(after(state, move))
    safe = {m for m in state.legal_moves("a") if not winning_moves(after(state, m))}
    assert safe & set(state.sensible_moves("a"))


def test_it_hits_both_kings_only_where_the_ruling_makes_that_a_win():
    pieces = "king-g1-n,laser-a1-n,splitter-d1-nw", "king-d6-n,laser-h8-w"
    both = Move("a", "rotate", ("a1", "right"))
    assert choices(position(*pieces, rulings="both-kings=shooter-wins"), tries=2) == [both] * 2
    assert both not in choices(position(*pieces), tries=2)
