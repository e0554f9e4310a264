"""Draws one position, as one viewer sees it, with the game's own template."""

from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString

from archive.language import language
from replay.analysis.assumed import left_assumed
from replay.core import Event, State
from replay.language.narration import Narrator, Stakes

__all__ = ["Scene", "current_scene", "draw_board"]


@dataclass(frozen=True, slots=True)
class Scene:
    """What the kit's tags know about the board being drawn."""

    narrator: Narrator
    people: tuple[str, ...]
    values: Mapping[str, Any]


# Template filters get no context, and `|term` is wanted on nearly every line of a board.
current_scene: ContextVar[Scene] = ContextVar("scene")


def draw_board(
    state: State,
    *,
    viewer: str | None = None,
    events: Iterable[Event] = (),
    before: State | None = None,
    names: Mapping[str, str] | None = None,
    stakes: Stakes | None = None,
) -> SafeString:
    """The template gets plain data only, so it cannot show more than the viewer knows."""
    setup = state.setup
    people = setup.roster.people
    seen = [event for event in events if event.seen_by(viewer)]
    view = state.view(viewer)
    movers = () if state.over else state.movers()
    values = {
        "view": view,
        "before": before.view(viewer) if before else view,
        "events": [{**event.details, "key": event.key} for event in seen],
        "told": {
            event.key.replace("-", "_"): {**event.details, "key": event.key} for event in seen
        },
        "involved": list(dict.fromkeys(_named(seen, people))),
        "viewer": viewer,
        "players": state.players,
        "helpers": setup.roster.helpers,
        "teams": setup.roster.teams,
        # Whose turn it is can give a secret role away.
        "movers": [mover for mover in movers if viewer in (None, mover)],
        "round": state.round,
        "over": state.over,
        "winners": state.winners,
        "losers": state.losers,
        "assumed": left_assumed(setup),
        "language": language(),
        "slug": setup.game.slug,
    }
    board = Engine.get_default().select_template(
        [f"boards/{setup.game.slug}/board.html", "boards/_kit/plain.html"]
    )
    narrator = Narrator(setup.game, language(), names, stakes=stakes)
    token = current_scene.set(Scene(narrator, people, values))
    try:
        context = Context({**values, "board": board}, use_l10n=False)
        return Engine.get_default().get_template("boards/_kit/frame.html").render(context)
    finally:
        current_scene.reset(token)


def _named(events: list[Event], people: tuple[str, ...]) -> Iterator[str]:
    for event in events:
        for detail in event.details.values():
            if isinstance(detail, str) and detail in people:
                yield detail
