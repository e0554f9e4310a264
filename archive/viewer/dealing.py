"""Runs of dealing, which the viewer passes in one step."""

from itertools import groupby

from archive.viewer.caches import RENDERED, kept_in
from archive.viewer.timeline import Timeline
from replay.core import DEALER
from replay.core.rulebook import rulebook

SHORTEST_RUN = 4


@kept_in(RENDERED)
def dealing_runs(timeline: Timeline, viewpoint: str | None, stops: list[int]) -> list[range]:
    """The steps to pass, as the viewpoint counts them.

    A run's last step is not passed: it shows the deal.
    Nor are `stops`, the step at which a what-if departs, or one that ends a round.
    """
    told = timeline.steps.told_to(viewpoint)
    moves, rounds, game = timeline.steps.moves, timeline.steps.rounds, timeline.game
    regular = {name for name, verb in game.verb_named.items() if verb.regular}
    verbs = regular - rulebook(game.slug).not_dealing

    def is_dealing(place: int) -> bool:
        number = told[place]
        move = moves[number - 1]
        is_stop = place in stops or number == timeline.changed_at
        same_round = rounds[number] == rounds[number - 1]
        return move.actor == DEALER and move.verb in verbs and same_round and not is_stop

    runs = (list(run) for dealt, run in groupby(range(1, len(told)), is_dealing) if dealt)
    return [range(run[0], run[-1]) for run in runs if len(run) >= SHORTEST_RUN]
