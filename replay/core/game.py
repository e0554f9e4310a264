"""A game's declaration: its verbs, options, ruling points, facts and strategies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from replay.core.errors import Refusal, unknown
from replay.core.facts import Fact, FactRef, Trend
from replay.core.guide import Guide
from replay.core.kinds import INTEGERS, PLAYER, YES_NO, Number, SetOf
from replay.core.moves import Move, Param, Verb
from replay.core.sentences import Text
from replay.core.setup import Cast, Option, RulingPoint, Setup, Variant
from replay.core.state import State
from replay.core.strategy import Strategy, play_randomly
from replay.core.trace import Trace


def _forfeit(state: State, person: str) -> None:
    if not state.can_lose(person):
        raise Refusal("wrong-actor", "forfeit", player=person)
    state.forfeit(person)


COMMON_VERBS = (
    Verb("forfeit", "기권", _forfeit, "forfeit", regular=False),
    Verb(
        "place-last",
        "최하위처리",
        lambda state, dealer, player: state.place_last(dealer, player),
        "placed-last",
        (Param("player", PLAYER, "플레이어"),),
        by_dealer=True,
        regular=False,
    ),
)
RESULT_FACTS = (
    Fact("over", YES_NO, lambda state: state.over, trend=Trend.RISING, clock=True),
    Fact("winners", SetOf(PLAYER), lambda state: state.winners, trend=Trend.ONCE),
    Fact("losers", SetOf(PLAYER), lambda state: state.losers, trend=Trend.ONCE),
    Fact("won", YES_NO, lambda state, player: player in state.winners, (PLAYER,), Trend.RISING),
    Fact("lost", YES_NO, lambda state, player: player in state.losers, (PLAYER,), Trend.RISING),
)
ROUND = Fact("round", INTEGERS, lambda state: state.round, trend=Trend.RISING, clock=True)


class Game:
    def __init__(
        self,
        *,
        slug: str,
        version: int,
        state: type[State],
        cast: Cast | None = None,
        verbs: tuple[Verb, ...],
        strategies: Mapping[str, Strategy],
        options: tuple[Option, ...] = (),
        rulings: tuple[RulingPoint, ...] = (),
        variants: tuple[Variant, ...] = (),
        facts: tuple[Fact, ...] = (),
        score_trend: Trend = Trend.FREE,
        has_rounds: bool = True,
        free_order: bool = False,
        move_cap: int = 2000,
        effort: Mapping[str, int] | None = None,
        usual_effort: float = 1,
        view: Callable[[Any, str | None], dict[str, Any]] | None = None,
        guide: Guide[Any] | None = None,
        has_secrets: bool = True,
        in_words: Mapping[str, Callable[[Any], Text]] | None = None,
        traces: Callable[[Setup, Sequence[Move]], Iterable[Trace[Any, Any]]] | None = None,
    ) -> None:
        """`version` rises whenever a change can alter an outcome. The first strategy is the
        default, and must finish within `move_cap` moves. In a `free_order` game people act when
        they like, so a what-if drops a move that has become illegal instead of replacing it.
        `effort` names each strategy whose move costs several times an ordinary strategy's, with
        the multiple. Jobs are cut into parts by it. Where the other strategies are much quicker
        than that, `usual_effort` is their share. Without secrets, everyone is told everything.
        `in_words` names the details of events that are notation, each with how to say it.
        `traces` gives what a proof can follow. It may choose them by the moves that the record
        names, in which an unknown argument is None. With no `cast`, it is a duel with no onlookers.
        """
        self.slug = slug
        self.version = version
        self.state = state
        self.view = view
        self.guide = guide or Guide()
        self.has_secrets = has_secrets
        self.in_words = dict(in_words or {})
        self.traces = traces
        self.cast = cast or Cast()
        # Always one player against one. Any others at the table are onlookers.
        self.is_duel = self.cast.players == (2, 2, 2)
        self.has_rounds = has_rounds
        self.free_order = free_order
        self.move_cap = move_cap
        self.effort = dict(effort or {})
        self.usual_effort = usual_effort
        score = Fact("score", INTEGERS, state.score, (PLAYER,), score_trend)
        shared_facts = (*RESULT_FACTS, *([ROUND] if has_rounds else []), score)
        self.verb_named = {verb.name: verb for verb in (*verbs, *COMMON_VERBS)}
        self.option_named = {option.name: option for option in options}
        self.ruling_named = {point.name: point for point in rulings}
        self.variant_named = {variant.name: variant for variant in variants}
        self.default_rulings = {point.name: point.values[0] for point in rulings}
        self.fact_named = {fact.name: fact for fact in (*shared_facts, *facts)}
        self.strategies: dict[str, Strategy] = {**strategies, "random": play_randomly}
        self.default_strategy = next(iter(self.strategies))

    def strategy(self, name: str) -> Strategy:
        if name not in self.strategies:
            raise unknown("strategy", name, self.strategies)
        return self.strategies[name]

    def read_facts(self, state: State) -> dict[str, Any]:
        """Every fact of a position, but for numbered history that has not happened."""
        values = {}
        for fact in self.fact_named.values():
            numbered = any(isinstance(kind, Number) for kind in fact.per)
            for keys in product(*(kind.values(state.setup.roster) or () for kind in fact.per)):
                ref = FactRef(fact, keys)
                value = ref.read(state)
                if not numbered or value not in (None, ()):
                    values[str(ref)] = value
        return values

    def __repr__(self) -> str:
        return f"<Game {self.slug}>"
