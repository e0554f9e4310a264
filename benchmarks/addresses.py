"""What fans ask of the replays: seeded lists in which no address comes twice."""

from collections.abc import Iterator
from random import Random

from archive.models import Match
from archive.reports import stored_report
from archive.viewer.loading import timeline_of
from archive.viewer.timeline import Timeline

LANGUAGES = ("en", "ko")


def replay_addresses(count: int) -> dict[str, list[tuple[str, str]]]:
    """So many whole `pages` and as many `steps`, each as its path and its language.

    Every replayable match is as likely as another. Half are seen from a player's viewpoint.
    """
    rng, replays = Random(0), list(_replays())
    drawn: dict[tuple[str, str, str], int] = {}
    while len(drawn) < 2 * count:
        path, revision, timeline = rng.choice(replays)
        viewpoint = rng.choice((None, rng.choice(timeline.roster.players)))
        step = rng.randrange(len(timeline.steps.told_to(viewpoint)))
        query = f"as={viewpoint}&step={step}" if viewpoint else f"step={step}"
        drawn[path, query, rng.choice(LANGUAGES)] = revision
    # A short match runs out of new addresses, so the later draws lean to the long ones.
    mixed = rng.sample(list(drawn.items()), len(drawn))
    return {
        "pages": [(f"{path}?{query}", language) for (path, query, language), _ in mixed[:count]],
        "steps": [
            (f"{path}?rev={revision}&part=replay&{query}", language)
            for (path, query, language), revision in mixed[count:]
        ],
    }


def _replays() -> Iterator[tuple[str, int, Timeline]]:
    for match in Match.objects.exclude(current=None):
        assert match.current
        report = stored_report(match.current)
        if report and (timeline := timeline_of(report)):
            yield match.get_absolute_url(), match.current.number, timeline
