"""Every line of play from some positions, as each player would live it.

A sequence is a player's own choices so far. An information set is all that they have been told
since the start, so two moments are one set exactly when the player cannot tell them apart.
"""

from typing import Any, NamedTuple

from replay.analysis.search.exact import Budget
from replay.analysis.solving.beliefs import news
from replay.analysis.solving.tree import (
    DEEPEST,
    Unsolvable,
    all_moves,
    draws,
    starts_overtime,
    turn,
)
from replay.core import DEALER, Move, State

__all__ = ["Forest", "InformationSet", "Tree"]


class InformationSet(NamedTuple):
    """Its moves make the sequences from `first` on, and `parent` is the one that leads to it."""

    parent: int
    first: int
    moves: tuple[Move, ...]


class Tree(NamedTuple):
    # Both players' sequences, chance's share, the value to seat 0, and whether it is overtime.
    leaves: list[tuple[int, int, float, float, bool]]
    # For each seat, the sequences that this tree holds.
    sequences: tuple[set[int], set[int]]


class _Node(NamedTuple):
    """Equal positions share one, so that the rules are run once for each."""

    # None for the dealer, and for an onlooker who has only one move.
    seat: int | None = None
    moves: tuple[Move, ...] = ()
    # For each move: chance's share, what each seat learns, and where it leads.
    branches: tuple[tuple[float, tuple[str, ...], "_Node"], ...] = ()
    value: float = 0.5
    is_overtime: bool = False


class Forest:
    """Seat 0 is `players[0]`, who moves at the roots if anyone does."""

    def __init__(self, roots: list[State], players: tuple[str, str], budget: Budget) -> None:
        self.players, self.budget = players, budget
        self._nodes: dict[Any, _Node] = {}
        self._stories: dict[tuple[int, str], int] = {}
        self._sets: tuple[dict[Any, InformationSet], ...] = ({}, {})
        # For each seat, the set that each sequence ends in. Sequence 0 is the empty one.
        self.set_of: tuple[list[InformationSet | None], ...] = ([None], [None])
        self.trees = []
        for root in roots:
            self.trees.append(tree := Tree([], ({0}, {0})))
            self._walk(tree, self._node(root, 0), 1.0, (0, 0), (0, 0))

    def opening(self, position: int) -> InformationSet:
        """The set in which seat 0 moves at this root."""
        found = self.set_of[0][min(self.trees[position].sequences[0] - {0})]
        assert found
        return found

    def has_a_choice(self, seat: int) -> bool:
        return any(len(found.moves) > 1 for found in self._sets[seat].values())

    def _node(self, state: State, depth: int) -> _Node:
        if state.over:
            return _Node(value=state.evaluation(self.players[0]))
        key = (state.position_key(), depth)
        if key not in self._nodes:
            self._nodes[key] = self._grow(state, depth)
        return self._nodes[key]

    def _grow(self, state: State, depth: int) -> _Node:
        if depth == DEEPEST:
            raise Unsolvable
        actor = turn(state, self.players[0])
        shares = draws(state) if actor == DEALER else [(m, 1.0) for m in all_moves(state, actor)]
        told, nodes = [], []
        for move, _ in shares:
            self.budget.spend()
            # A move that names a card which its maker cannot see would give the card away.
            if any(param.implied for param in state.setup.game.verb_named[move.verb].params):
                raise Unsolvable
            child = state.clone()
            events = child.narrate(move)
            ends_here = starts_overtime(events)
            nodes.append(_Node(is_overtime=True) if ends_here else self._node(child, depth + 1))
            told.append(events)
        # Where every move comes to the same end, no choice from here on needs a strategy.
        if depth and not nodes[0].branches and nodes.count(nodes[0]) == len(nodes):
            return nodes[0]
        branches = [
            (share, tuple([news(events, move, player) for player in self.players]), node)
            for (move, share), events, node in zip(shares, told, nodes, strict=True)
        ]
        seat = self.players.index(actor) if actor in self.players else None
        return _Node(seat, tuple(move for move, _ in shares), tuple(branches))

    def _walk(
        self,
        tree: Tree,
        node: _Node,
        share: float,
        stories: tuple[int, int],
        sequences: tuple[int, int],
    ) -> None:
        if not node.branches:
            self.budget.spend()
            tree.leaves.append((*sequences, share, node.value, node.is_overtime))
            return
        seat, first = node.seat, None
        # A move that leaves no choice needs no set, unless it is the one asked about.
        if seat is not None and (len(node.moves) > 1 or stories == (0, 0)):
            first = self._set(seat, stories[seat], sequences[seat], node.moves).first
            tree.sequences[seat].update(range(first, first + len(node.moves)))
        for number, (chance, (one, other), child) in enumerate(node.branches):
            if first is not None:
                own = first + number
                sequences = (sequences[0], own) if seat else (own, sequences[1])
            told = (self._story(stories[0], one), self._story(stories[1], other))
            self._walk(tree, child, share * chance, told, sequences)

    def _story(self, so_far: int, learnt: str) -> int:
        if not learnt:
            return so_far
        return self._stories.setdefault((so_far, learnt), len(self._stories) + 1)

    def _set(self, seat: int, story: int, parent: int, moves: tuple[Move, ...]) -> InformationSet:
        key, sets = (story, parent, moves), self._sets[seat]
        if key not in sets:
            sets[key] = InformationSet(parent, len(self.set_of[seat]), moves)
            self.set_of[seat].extend([sets[key]] * len(moves))
        return sets[key]
