"""The site's studies. They are few and fixed, so reading one may start it, whoever asks."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, Form, accepted, operation
from api.resources.games import find_game
from api.resources.jobs import JobSerializer
from api.resources.matches import find_revision
from api.shapes import Shape, number
from archive.models import Revision
from archive.reports import queue_check, stored_report
from archive.spoilers import SpoilerGuard
from archive.viewer.loading import sample_timeline, timeline_of
from archive.viewer.timeline import Timeline
from disputes.analytics import overview, studies, turning
from genius_archive.base.refusals import Invalid
from jobs.models import Job, Status


class RateSerializer(Shape):
    share = serializers.FloatField(help_text="Of simulated matches, from 0 to 1.")
    low = serializers.FloatField(help_text="With `high`, its 95% interval.")
    high = serializers.FloatField()
    runs = serializers.IntegerField(help_text="0 where the share is exact.")
    shared = serializers.FloatField(
        help_text="Of a share of wins, the part that was joint or tied."
    )


class ScanCellSerializer(Shape):
    ruling = serializers.CharField()
    effect = serializers.ChoiceField(
        ["never", "none", "some", "all", "unfinished"],
        help_text="In how many completions the result changed. `never`: it did not come up. "
        "`unfinished`: in none, but some replays reached no result.",
    )
    winners = serializers.BooleanField()
    losers = serializers.BooleanField()


class ScanSerializer(Shape):
    match = serializers.CharField(source="match.id")
    pending = serializers.BooleanField()
    failed = serializers.BooleanField()
    tried = serializers.IntegerField(help_text="How many completions.")
    cells = ScanCellSerializer(many=True)


class ImpactSerializer(Shape):
    ruling = serializers.CharField()
    arose = serializers.IntegerField(help_text="In how many simulated matches the point came up.")
    winners = RateSerializer(help_text="How often this ruling changes who wins.")
    losers = RateSerializer()
    unfinished = serializers.IntegerField(help_text="How many reached no result to compare.")


class StandingSerializer(Shape):
    name = serializers.CharField(help_text="A role, or a seat's number.")
    won = RateSerializer()
    lost = RateSerializer()
    unfinished = serializers.FloatField(help_text="The share of matches that reached no result.")


class ChanceSerializer(Shape):
    player = serializers.CharField()
    step = serializers.IntegerField()
    wins = RateSerializer()
    unfinished = serializers.FloatField(help_text="The share of playouts that reached no result.")


class Study(Shape):
    job = JobSerializer(allow_null=True, help_text="`rows` is empty until it is `done`.")
    strategy = serializers.CharField(help_text="How the simulated players play.")


class ImpactStudySerializer(Study):
    rows = ImpactSerializer(many=True)


class BalanceStudySerializer(Study):
    rows = StandingSerializer(many=True)


class TurningStudySerializer(Study):
    rows = ChanceSerializer(many=True)


class ContestedSerializer(Shape):
    game = serializers.CharField()
    clause = serializers.CharField(source="clause.slug")
    disputes = serializers.IntegerField()
    votes = serializers.IntegerField()


class WeekSerializer(Shape):
    monday = serializers.DateField()
    votes = serializers.IntegerField()


class DisputeFiguresSerializer(Shape):
    contested = ContestedSerializer(many=True, help_text="The most disputed clauses.")
    weeks = WeekSerializer(many=True)
    decided = serializers.IntegerField(help_text="Verdicts on something that happened.")
    differing = serializers.IntegerField(help_text="How many of them depart from the broadcast.")


class WatchedQuery(Shape):
    watched = number("Only episodes up to this one: 205 is season 2, episode 5.", least=0)


class StrategyQuery(Shape):
    strategy = serializers.SlugField(required=False, help_text="The game's own unless given.")


def _study(request: Request, form: Form, job: Job | None, strategy: str, rows: Any) -> Response:
    data = form({"job": job, "strategy": strategy, "rows": rows or []}).data
    if job and not job.is_finished:
        return accepted(data, poll=request.get_full_path())
    return Response(data)


def _turning(request: Request, timeline: Timeline, revision: Revision | None) -> Response:
    payload = studies.turning_payload(timeline, revision)
    job = studies.start(payload) if payload else None
    done = job if job and job.status == Status.DONE else None
    curves = turning.curves(timeline, done) if done else []
    unfinished = turning.unfinished(done) if done else {}
    rows = [
        {"player": player, "step": step, "wins": rate, "unfinished": unfinished[step]}
        for player, curve in zip(timeline.roster.players, curves, strict=False)
        for step, rate in curve.points
    ]
    return _study(request, TurningStudySerializer, job, timeline.game.default_strategy, rows)


class Scans(Endpoint):
    @operation("list_scans", lists=ScanSerializer, query=WatchedQuery)
    def get(self, request: Request) -> Response:
        """For each real match, which other rulings would change its result."""
        guard = SpoilerGuard(watched=self.query.get("watched"))
        return self.page(studies.scans(guard, start_missing=True), ScanSerializer)


class RulingImpact(Endpoint):
    @operation("get_ruling_impact", dict.fromkeys((200, 202), ImpactStudySerializer))
    def get(self, request: Request, game: str) -> Response:
        """How often each other ruling changes the result of a simulated match."""
        strategy = find_game(game).default_strategy
        job = studies.start(studies.impact_payload(game))
        return _study(request, ImpactStudySerializer, job, strategy, studies.impact(game))


class Balance(Endpoint):
    @operation(
        "get_balance", dict.fromkeys((200, 202), BalanceStudySerializer), query=StrategyQuery
    )
    def get(self, request: Request, game: str) -> Response:
        """How often each role or seat wins and loses a simulated match."""
        found = find_game(game)
        strategy = self.query.get("strategy", found.default_strategy)
        if strategy not in found.strategies:
            message = _("This game’s strategies are: %(known)s.")
            known = {"known": ", ".join(found.strategies)}
            raise Invalid("unknown-strategy", message % known, field="strategy")
        job = studies.start(studies.balance_payload(game, strategy))
        rows = studies.balance(game, strategy)
        return _study(request, BalanceStudySerializer, job, strategy, rows)


class SampleTurningPoints(Endpoint):
    @operation("get_sample_turning_points", dict.fromkeys((200, 202), TurningStudySerializer))
    def get(self, request: Request, game: str) -> Response:
        """Each player's odds along the game's simulated sample match."""
        return _turning(request, sample_timeline(find_game(game).slug), None)


class TurningPoints(Endpoint):
    @operation("get_turning_points", dict.fromkeys((200, 202), TurningStudySerializer))
    def get(self, request: Request, match: str) -> Response:
        """Each player's odds along a real match, as far as its moves are on record.

        Where too few are, `job` is null and there are no rows.
        """
        revision = find_revision(match)
        if (report := stored_report(revision)) is None:
            job = queue_check(revision=revision)
        elif report.holds and (timeline := timeline_of(report)):
            return _turning(request, timeline, revision)
        else:
            job = None
        strategy = find_game(revision.match.game).default_strategy
        return _study(request, TurningStudySerializer, job, strategy, [])


class DisputeFigures(Endpoint):
    @operation("get_dispute_figures", DisputeFiguresSerializer, query=WatchedQuery)
    def get(self, request: Request) -> Response:
        """The disputes in figures."""
        guard = SpoilerGuard(watched=self.query.get("watched"))
        figures = {
            "contested": overview.contested_clauses(guard),
            "weeks": [{"monday": day, "votes": n} for day, n in overview.votes_by_week(guard)],
            "decided": overview.decided(guard).count(),
            "differing": overview.against_the_broadcast(guard).count(),
        }
        return Response(DisputeFiguresSerializer(figures).data)
