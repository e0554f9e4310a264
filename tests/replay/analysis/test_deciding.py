"""`possible` and `forced` merge and prune. Brute force does neither, and must agree."""

from collections import Counter
from dataclasses import replace
from itertools import islice, permutations
from operator import gt
from random import Random

import pytest

from replay.analysis.play import Lineup, play_out, sample_setup
from replay.analysis.questions import Question, answer, answer_part, forced, forcing, possible
from replay.analysis.search.merging import Merger, is_count
from replay.analysis.verify import verify
from replay.core import DEALER, Condition, FactRef, Number, Trend
from replay.core.fixtures import FIXTURES
from replay.core.registry import game_slugs, get_game
from replay.record import MoveLine, Record, read_text
from replay.record.lines import LineReader
from replay.record.model import UNKNOWN
from tests.replay.analysis.test_against_brute_force import play, record_of
from tests.replay.support import Rules

MOST_NODES = 250
WIDEST = 30
# Few chips, so that the last rounds can be listed.
SMALL = {"sun-moon-star": {"rounds": 2, "chips": 1}, "indian-holdem": {"garnets": 1, "rate": 2}}


class Tree:
    """The lines of play from a position, as many as fit. Nothing is merged or pruned."""

    def __init__(self, state):
        self.state, self.children, self.is_whole = state, [], state.over

    @classmethod
    def grown(cls, state):
        nodes = [cls(state)]
        verbs = state.setup.game.verb_named
        for node in nodes:
            if not node.state.over and len(nodes) < MOST_NODES:
                listed = (m for actor in node.state.movers() for m in node.state.legal_moves(actor))
                moves = list(islice(listed, WIDEST))
                node.is_whole = len(moves) < WIDEST and not any(
                    verbs[move.verb].open_ended for move in moves
                )
                for move in moves:
                    after = node.state.clone()
                    after.apply(move)
                    node.children.append((move, cls(after)))
                    nodes.append(node.children[-1][1])
        return nodes[0], [node.state for node in nodes if node.state.over]

    def forces(self, side, goal):
        """With everything seen. None where the tree stops short, or several could move."""
        if self.state.over:
            return all(condition.holds(self.state) for condition in goal)
        if len(movers := self.state.movers()) > 1:
            return None
        results, wanted = {tree.forces(side, goal) for _, tree in self.children}, movers[0] in side
        if wanted in results:
            return wanted
        return not wanted if self.is_whole and None not in results else None


def small_record(slug, rng):
    """A match cut a few moves short, with one late move left open; its positions; its end."""
    game = get_game(slug)
    setup = replace(sample_setup(game), options=SMALL.get(slug, {}))
    end = setup.start()
    moves = play_out(end, Lineup(game, "random" if slug in SMALL or game.effort else None), rng)
    moves = moves[: max(1, len(moves) - rng.randint(1, 6))]
    before, lines = setup.start(), list(map(MoveLine.of, moves))
    for move in moves[:-1]:
        before.apply(move)
    last = moves[-1]
    others = [m for m in islice(before.legal_moves(last.actor), WIDEST) if m.verb == last.verb]
    is_listed = len(list(islice(before.legal_moves(last.actor), WIDEST))) < WIDEST
    if is_listed and len(others) <= 4 and not game.verb_named[last.verb].open_ended:
        lines[-1] = replace(lines[-1], args=(UNKNOWN,) * len(last.args))
    else:
        others = [last]
    positions = [before.clone() for _ in others]
    for position, move in zip(positions, others, strict=True):
        position.apply(move)
    return Record.of(setup, tuple(lines)), positions, end


def some_goal(record, ends, rng):
    """Facts of one ending, above all those in which the endings differ, and often one twisted."""
    read, reader = record.game.read_facts, LineReader(record.game, record.roster)
    one = rng.choice(ends)
    facts, other = read(one), read(rng.choice(ends))
    names = [name for name in facts if facts[name] != other.get(name)] or list(facts)
    # Hardest is a fact that only history tells, and that no trend rules out on the way.
    twins = [end for end in ends if end is not one and end.position_key() == one.position_key()]
    for twin in map(read, twins[:4]):
        for ref in (reader.fact(name) for name in facts if facts[name] != twin.get(name)):
            exact = Condition(ref, "=", (facts[str(ref)],))
            if not exact.out_of_reach(twin.get(str(ref))) and rng.random() < 0.7:
                return str(exact)
    goal = []
    for name in rng.sample(names, min(len(names), rng.randint(1, 3))):
        ref = reader.fact(name)
        is_ordered = isinstance(ref.fact.kind, Number) and facts[name] is not None
        op = rng.choice(["=", "=", "=", "!=", *[">=", "<=", ">"] * is_ordered])
        goal.append(Condition(ref, op, (facts[name],)))
    return " ".join(map(str, goal))


def refutations(slug, seeds, seen):
    for seed in seeds:
        rng = Random(f"{slug}/{seed}")
        record, positions, end = small_record(slug, rng)
        trees, found = zip(*map(Tree.grown, positions), strict=True)
        ends = [state for states in found for state in states] + [end] * end.over
        for _ in range(2 if ends else 0):
            text = some_goal(record, ends, rng)
            goal = LineReader(record.game, record.roster).conditions(text)
            # The other parts would find an example before a wrong proof could show.
            proof = answer_part(record, Question("possible", goal=text), {"step": "prove"})
            seen["possible", proof.get("answer")] += 1
            if proof.get("answer") == "no" and any(all(c.holds(s) for c in goal) for s in ends):
                yield seed, "possible", text
            movers = [] if positions[0].over else positions[0].movers()
            side = (rng.choice([*(set(movers[:1]) - {DEALER}), rng.choice(end.players)]),)
            force = answer(record, Question("forced", goal=text, by=side))
            if force["strength"] == "proved":
                seen["forced", force["answer"]] += 1
                says_yes = force["answer"] == "yes"
                shown = verify(read_text(force["record"])).completion.final_state()
                if (not says_yes) in {tree.forces(side, goal) for tree in trees} or (
                    shown.over and all(c.holds(shown) for c in goal) != says_yes
                ):
                    yield seed, "forced", text


@pytest.fixture
def small_budgets(monkeypatch):
    monkeypatch.setattr(forced, "BUDGET", 600)
    monkeypatch.setattr(possible, "BUDGET", 600 * possible.PROOF_SHARE)


def test_no_completion_breaks_a_no_or_a_forced(small_budgets):
    seen = Counter()
    for slug in game_slugs():
        seeds = range(3 if get_game(slug).is_duel else 1)
        assert list(refutations(slug, seeds, seen)) == [], slug
    for claim in (("possible", "no"), ("forced", "no"), ("forced", "yes")):
        assert seen[claim] >= 5, seen


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (Merger, "watch", lambda *_: None),
        (forcing, "holds_for_good", Condition.holds),
        (Condition, "out_of_reach", lambda c, now: now is not None and not c.accepts(now)),
    ],
    ids=["merging what history tells apart", "any fact lasts", "any fact is out of reach"],
)
def test_brute_force_catches_a_planted_fault(small_budgets, monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    assert any(refutations("black-and-white", range(40), Counter()))


@pytest.mark.parametrize("slug", game_slugs())
def test_a_clock_ticks_alike_whatever_else_a_position_remembers(slug):
    """For a clock, merging keeps only its reading and the counts, and not the whole past."""
    game, rng = get_game(slug), Random(0)
    clocks = [FactRef(fact) for fact in game.fact_named.values() if fact.clock and not fact.per]
    assert all(clock.fact.trend is Trend.RISING for clock in clocks)
    state = sample_setup(game).start()
    for _ in range(120):
        if state.over:
            break
        twin, opening = state.clone(), state.setup.start()
        for name in game.guide.history:
            if not is_count(getattr(state, name)):
                setattr(twin, name, getattr(opening, name))
        leads = [clock.read(state) - clock.read(twin) for clock in clocks]
        state.apply(move := state.random_move(state.next_mover(rng), rng))
        twin.apply(move)
        assert [clock.read(state) - clock.read(twin) for clock in clocks] == leads


def test_168_chips_to_2_with_two_rounds_left():
    """Two chips come to 18 at most, and covering them costs the leader 4 and then 12."""
    record = read_text((FIXTURES / "records/s2e02-death.match").read_text())

    def ask(kind, player, **more):
        found = answer(record, Question(kind, line=47, goal=f"won.{player}=yes", **more))
        assert found["strength"] == "proved"
        return found["answer"], verify(read_text(found["record"])).facts()["winners"]

    assert ask("forced", "hongchul", by=("hongchul",)) == ("yes", ("hongchul",))
    assert ask("forced", "jaekyung", by=("jaekyung",)) == ("no", ("hongchul",))
    # The leader may stake everything, and miss.
    assert ask("possible", "jaekyung") == ("yes", ("jaekyung",))


def test_a_nine_round_win_with_120_pairings_left():
    first, second = [5, 6, 7, 8], [4, 5, 6, 7]
    left = [tile for tile in range(9) if tile not in second]
    finals = [play([*first, *range(5)], [*second, *order])[1] for order in permutations(left)]
    assert len(finals) == 120
    assert all(scores["a"] > scores["b"] for scores in finals)
    record = record_of(first, second)
    assert answer(record, Question("possible", goal="won.b=yes round=9"))["answer"] == "no"
    question = Question("forced", goal="won.a=yes round=9", by=("a",))
    assert answer(record, question)["answer"] == "yes"


def test_pasts_that_lead_to_one_position_count_once():
    """Whatever was bet in round 1, b may stake nothing in round 2 and keep what she has."""
    rules = Rules("sun-moon-star", players="a, b", options="rounds=2")
    record = read_text(rules.text("a bet ?; b bet ?; dealer reveal ?; check over=no score.b=6"))
    found = answer(record, Question("forced", goal="score.b>=6", by=("b",)))
    assert (found["answer"], found["strength"]) == ("yes", "proved")


def test_a_proof_does_not_take_an_open_last_move_to_have_ended_the_match():
    """On the sun b leads by 12 to 4 and play goes on. Otherwise a has won already."""
    rules = Rules("sun-moon-star", players="a, b", options="rounds=2")
    record = read_text(rules.text("a bet; b bet sun=4; dealer reveal ?"))
    found = answer(record, Question("forced", goal="won.a=yes", by=("a",)))
    assert (found["answer"], found["why"]) == ("undecided", "unrecorded-moves")


def test_a_side_can_force_more_with_a_draw_that_it_knows():
    record = read_text(Rules("sun-moon-star", players="a, b", options="rounds=1").text("a bet"))
    question = Question("forced", goal="winners=b", by=("b",))
    assert answer(record, question)["answer"] == "no"
    found = answer(record, replace(question, assume="symbol.1=star"))
    assert found["answer"] == "yes"
    assert verify(read_text(found["record"])).facts()["symbol.1"] == "star"


def is_sure(hands, own, leader, need):
    """From the rule text: can a, who holds `own` and sees only colours and results, win `need`
    more rounds against each of the `hands` that b may hold?"""
    if need <= 0 or not own:
        return need <= 0

    def works(tile, plays):
        groups = {}
        for hand, other in plays:
            groups.setdefault((other % 2, (tile > other) - (tile < other)), set()).add(
                hand - {other}
            )
        return all(
            is_sure(left, own - {tile}, (leader, "a", "b")[sign], need - (sign > 0))
            for (_, sign), left in groups.items()
        )

    plays = [(hand, tile) for hand in hands for tile in hand]
    seen = [[one for one in plays if one[1] % 2 == colour] for colour in (0, 1)]
    return all(
        any(works(tile, one) for tile in own) for one in (seen if leader == "b" else [plays])
    )


def check_blind_plans(seeds, rounds=5):
    answers = Counter()
    for seed in seeds:
        rng = Random(seed)
        first, second = rng.sample(range(9), rounds), rng.sample(range(9), rounds)
        _, scores, leader = play(first, second)

        def signs(tiles, first=first):
            return [(b % 2, (a > b) - (a < b)) for a, b in zip(first, tiles, strict=True)]

        alike = (one for one in permutations(range(9), rounds) if signs(one) == signs(second))
        hands = {frozenset(range(9)) - set(one) for one in alike}
        own, held = (set(range(9)) - set(tiles) for tiles in (first, second))
        fewest = min(sum(map(gt, own, order)) for order in permutations(held))
        # A goal that every pairing of the real hands meets needs no plan, so ask for one more.
        question = Question("forced", goal=f"score.a>{scores['a'] + fewest} round=9", by=("a",))
        found = answer(record_of(first, second), question)
        assert found["answer"] != "yes" or is_sure(hands, own, leader, fewest + 1)
        answers[found["why"] or found["answer"]] += 1
    return answers


def test_a_forced_goal_needs_no_sight_of_hidden_tiles():
    assert check_blind_plans(range(4))["only-with-all-seen"]


def test_a_plan_is_found_that_needs_no_sight():
    """b's black tile that beat the 7 was the 8, so a's own 8 is sure to take round 7."""
    record = record_of([7, 1, 2, 3, 4], [8, 0, 1, 2, 3])
    found = answer(record, Question("forced", goal="round-winner.7=a", by=("a",)))
    assert found["answer"] == "yes"
    assert verify(read_text(found["record"])).facts()["tile.a.7"] == 8
