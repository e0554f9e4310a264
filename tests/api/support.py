"""A client that holds every answer it gets against the committed schema."""

import json
import re
import uuid
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator

from api.schema.writing import committed, operations
from api.tokens import make_token
from jobs import queue, runner
from jobs.kinds import KINDS

SCHEMA = committed()


def validator(shape):
    return Draft202012Validator({**shape, "components": SCHEMA["components"]})


@cache
def patterns():
    return [
        (method, re.compile(re.sub(r"\{\w+\}", "[^/.]+", path)), operation)
        for method, path, operation in operations(SCHEMA)
    ]


def operation_at(method, path):
    return next((op for m, known, op in patterns() if m == method and known.fullmatch(path)), None)


class Api:
    def __init__(self, user=None):
        self.secret = user and make_token(user=user, name=uuid.uuid4().hex)
        self.client = Client(headers={"Authorization": f"Bearer {self.secret}"} if user else {})

    def send(self, method, path, data=None, kind="application/json", **headers):
        body = data if isinstance(data, bytes) else b"" if data is None else json.dumps(data)
        path = path if path.startswith("/") else f"/api/v1/{path}"
        response = self.client.generic(method, path, body, kind, headers=headers)
        operation = operation_at(method, path.partition("?")[0])
        if operation and response.status_code != 304:
            content = operation["responses"][str(response.status_code)].get("content")
            media = response.get("Content-Type", "").partition(";")[0]
            assert media in (content or [""])
            if media == "application/json":
                validator(content[media]["schema"]).validate(response.json())
        return response

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, data=None, kind="application/json"):
        return self.send("POST", path, data, kind)

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200, response.content
        return response.json()

    def rows(self, path):
        return self.read(path)["results"]

    def download(self, name):
        return b"".join(self.get(f"export/{name}").streaming_content)

    def table(self, name, query=""):
        return list(map(json.loads, self.download(f"{name}.ndjson?{query}").splitlines()))


def refusal(response):
    error = response.json()
    return response.status_code, error["code"], error["field"]


def work(job, order="position"):
    """Do a worker's part in this process, where the result matters and the queue does not."""
    kind = KINDS[job.kind]
    if uncut := job.chunks.filter(payload=queue.UNCUT).first():
        runner.hand_in(runner.claim(uncut.pk), kind, queue.cut(job))
    for waiting in list(job.chunks.order_by(order)):
        chunk = runner.claim(waiting.pk)
        runner.hand_in(chunk, kind, kind.run(chunk.payload, lambda done, total: None))
