"""The questions, and their stored answers."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.endpoint import Endpoint, accepted, operation
from api.resources.games import find_game
from api.resources.jobs import JobSerializer
from api.resources.matches import find_revision
from api.resources.records import Private, find_record
from api.shapes import (
    Body,
    LinkSerializer,
    RowShape,
    Shape,
    number,
    page_address,
    text,
    watched,
    words,
)
from archive.spoilers import SpoilerGuard
from disputes.answers.asking import ask, ask_from, want
from disputes.answers.models import Answer
from disputes.answers.renewal import find_renewed
from disputes.answers.subjects import Subject, sample_text
from disputes.answers.validation import MOST_RUNS
from disputes.lab.listing import fan_questions
from disputes.lab.models import FanQuestion
from disputes.lab.nomination import nomination_after
from genius_archive.base.limits import client_address
from replay.analysis.questions import KINDS, Question

MOST_WORDS = 50


class SampleQuestionSerializer(Body):
    kind = serializers.ChoiceField(KINDS)
    rulings = words("Each as `name=value`.", required=False, max_length=MOST_WORDS)
    line = number("Start just before this line of the record.", allow_null=True)
    instead = text("Moves that replace the line, `;` between. Empty: none.", allow_null=True)
    last = words("Players placed last.", required=False, max_length=MOST_WORDS)
    assume = text("Conditions that hold at that point, or a draw to come. `told=P,P`: who knew.")
    then = text("After the change: `follow` the record, `stop`, or a strategy's name.")
    goal = text("Conditions, tested when the match ends.")
    by = words("Who is to force the goal.", required=False, max_length=MOST_WORDS)
    runs = number("How many matches to simulate.", max_value=MOST_RUNS, allow_null=True)
    seat = text("Whose knowledge the odds are from.", allow_null=True)
    strategies = words("Each as `NAME` or `PLAYER=NAME`.", required=False, max_length=MOST_WORDS)
    seed = number(least=0)


class QuestionSerializer(SampleQuestionSerializer):
    revision = number("The current one unless given.")


class RecordQuestionSerializer(SampleQuestionSerializer):
    version = serializers.CharField(
        required=False,
        help_text="The version of the record that `line` counts in. If the text has changed "
        "since, the answer is 409 `record-changed`.",
    )


class WordingSerializer(Shape):
    sentence = serializers.CharField()
    assumptions = words()
    strength = serializers.CharField()


class SoFarSerializer(Shape):
    tried = serializers.IntegerField(help_text="How many completions it rests on.")
    sentence = serializers.CharField()
    proved = serializers.CharField(help_text="What holds in every completion. It may be empty.")
    why = words()
    assumptions = words()


class NoAnswerSerializer(Shape):
    code = serializers.CharField()
    message = serializers.CharField()


class AnswerSerializer(RowShape):
    match = serializers.CharField(
        source="revision.match_id",
        allow_null=True,
        help_text="Null for a simulated match or a fan's own.",
    )
    revision = serializers.IntegerField(source="revision.number", allow_null=True)
    record = serializers.UUIDField(
        source="own_record_id", allow_null=True, help_text="The `key`, if it is a fan's own record."
    )
    question = serializers.DictField(help_text="As it was asked, with every default filled in.")
    ready = serializers.BooleanField(source="is_ready")
    job = JobSerializer()
    wording = WordingSerializer(allow_null=True)
    why = words("A what-if's reasons, from the change to the result.")
    effect = serializers.CharField(
        help_text="Of a what-if, on who wins or loses: `changes`, `may-change`, `same`, or "
        "`no-result` if the changed match has not ended."
    )
    outdated = serializers.BooleanField(
        source="is_outdated",
        help_text="The method has been corrected since, so it may mislead. Send `question` again.",
    )
    problem = serializers.SerializerMethodField(help_text="Why the position allows no answer.")
    page = page_address()

    class Meta:
        model = Answer
        fields = [
            *("id", "match", "revision", "rules_version", "kind", "question", "ready", "job"),
            *("wording", "effect", "problem", "page", "method_version", "outdated", "record"),
            "why",
        ]

    def to_representation(self, answer: Answer) -> dict[str, Any]:
        # Whichever route a program finds it by, polling that route brings the answer in the end.
        want([answer], background=True)
        return super().to_representation(answer)

    @extend_schema_field(NoAnswerSerializer(allow_null=True))
    def get_problem(self, answer: Answer) -> Any:
        problem = answer.problem
        return problem and {"code": problem["code"], "message": answer.problem_message}


class _PeopleField(serializers.ListField):
    child = serializers.CharField()

    def to_representation(self, people: Any) -> list[Any]:
        return [person.pk for person in people]


class NominationSerializer(Shape):
    death_match = serializers.CharField(source="death_match.pk")
    in_danger = _PeopleField(help_text="The candidate is one of these.")
    is_settled = serializers.BooleanField(help_text="Those are the same in every match tried.")
    is_choice = serializers.BooleanField(help_text="False where the rules send two players.")
    could_be_named = _PeopleField()
    unless_they_won = _PeopleField(help_text="They hold a token in some of the matches tried.")
    safe = _PeopleField()
    spare_token = serializers.BooleanField(help_text="A winner may have had one to give away.")


class AnswerDetailSerializer(AnswerSerializer):
    result = serializers.DictField(
        allow_null=True, help_text="What the command of the same name prints with `--json`."
    )
    renewed = serializers.SerializerMethodField(
        help_text="The id of today's answer to the same question, if that is another and is stored."
    )
    nomination = serializers.SerializerMethodField(
        help_text="Who could have been named, if a what-if moves the candidate or a token."
    )
    so_far = SoFarSerializer(
        allow_null=True,
        help_text="While a what-if's job runs, what it has seen so far. It may still change.",
    )

    class Meta:
        model = Answer
        fields = [*AnswerSerializer.Meta.fields, "result", "renewed", "nomination", "so_far"]

    @extend_schema_field(NominationSerializer(allow_null=True))
    def get_nomination(self, answer: Answer) -> Any:
        nomination = nomination_after(answer)
        return nomination and NominationSerializer(nomination).data

    def get_renewed(self, answer: Answer) -> str | None:
        found = find_renewed(answer)
        return found.pk if found else None


class FanCheckSerializer(Shape):
    case = serializers.CharField(source="label")
    answer = AnswerSerializer()


class FanQuestionSerializer(RowShape):
    sources = LinkSerializer(many=True)
    checks = FanCheckSerializer(many=True, help_text="The engine's questions that it comes to.")
    page = page_address()

    class Meta:
        model = FanQuestion
        fields = ["key", "match", "title", "reading", "missing", "sources", "checks", "page"]


class FanQuestionFilter(Shape):
    match = serializers.SlugField(required=False)
    watched = watched("match__episode")


def _reply(answer: Answer) -> Response:
    want([answer], background=False)
    data = AnswerDetailSerializer(answer).data
    if answer.job.is_finished:
        return Response(data)
    if key := answer.own_record_id:
        return accepted(data, poll=reverse("api:record-answer", args=[key, answer.pk]))
    return accepted(data, poll=reverse("api:answer", args=[answer.pk]))


class Questions(Endpoint):
    @operation(
        "ask_question",
        {200: AnswerDetailSerializer, 202: AnswerDetailSerializer},
        body=QuestionSerializer,
        example={"kind": "whatif", "line": 9, "instead": "dealer reveal moon"},
    )
    def post(self, request: Request, match: str) -> Response:
        """Ask about a match. Anyone gets a stored answer; a new question needs a token.

        A field that this kind would ignore is refused as `unused`, and an impossible move at once.
        On 202, poll `Location` until `job.status` is neither `queued` nor `running`.
        """
        revision = find_revision(match, self.body.get("revision"))
        answer = ask(Subject(revision), Question.from_json(self.body), user=request.user)
        return _reply(answer)


class SampleQuestions(Endpoint):
    @operation(
        "ask_about_sample",
        {200: AnswerDetailSerializer, 202: AnswerDetailSerializer},
        body=SampleQuestionSerializer,
        example={"kind": "odds", "line": 10, "goal": "won.p1=yes", "runs": 200},
    )
    def post(self, request: Request, game: str) -> Response:
        """The same about a game's simulated sample match. Lines count in its `sample.match`."""
        sample, question = sample_text(find_game(game).slug), Question.from_json(self.body)
        return _reply(ask(Subject(sample), question, user=request.user))


class RecordQuestions(Private):
    @operation(
        "ask_about_record",
        {200: AnswerDetailSerializer, 202: AnswerDetailSerializer},
        body=RecordQuestionSerializer,
        example={"kind": "whatif", "line": 6, "instead": "dealer reveal moon"},
    )
    def post(self, request: Request, key: UUID) -> Response:
        """The same about a checked record that is yours, shared or a table's.

        Only those who can read the record can read the answer. It is deleted when the record is
        corrected or deleted. The plain `review` of a duel played at a table needs no token.
        """
        subject = Subject(find_record(request, key))
        subject.require_version(self.body.get("version"))
        question = Question.from_json(self.body)
        return _reply(ask_from(client_address(request), subject, question, user=request.user))


class RecordAnswer(Private):
    @operation("get_record_answer", AnswerDetailSerializer)
    def get(self, request: Request, key: UUID, record_answer: str) -> Response:
        """An answer about a record that is yours or is shared, ready or on its way."""
        found = get_object_or_404(Answer.under(find_record(request, key)), pk=record_answer)
        return Response(AnswerDetailSerializer(found).data)


class FanQuestions(Endpoint):
    @operation("list_fan_questions", lists=FanQuestionSerializer, query=FanQuestionFilter)
    def get(self, request: Request) -> Response:
        """What fans have argued about elsewhere, with the engine's answers."""
        rows = fan_questions(SpoilerGuard()).filter(**self.query).order_by("position", "key")
        return self.page(rows, FanQuestionSerializer)


class OneAnswer(Endpoint):
    @operation("get_answer", AnswerDetailSerializer)
    def get(self, request: Request, answer: str) -> Response:
        """An answer, ready or on its way. Its `id` is permanent."""
        found = get_object_or_404(Answer.under(None), pk=answer)
        want([found], background=False)
        return Response(AnswerDetailSerializer(found).data)
