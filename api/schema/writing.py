"""Generates the schema from the routes. The site serves the committed copy."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

Json = dict[str, Any]

COMMITTED = Path(__file__).with_name("openapi.json")
EXAMPLES = Path(__file__).with_name("examples.json")
DESCRIPTION = (
    "Episodes, rules, replays and disputes from The Genius. Reading is open. Writing needs a token "
    "from `/api/v1/tokens/`. Every route takes `lang=en|ko`, or follows `Accept-Language`."
)
LANGUAGE = {"in": "query", "name": "lang", "schema": {"type": "string", "enum": ["en", "ko"]}}
# Taken from the columns, these promise a reader nothing and would change with every migration.
COLUMN_DETAILS = ("readOnly", "maxLength", "maximum", "minimum", "default", "pattern")
MEANINGS = {
    "200": "Done.",
    "201": "Stored, now or by an earlier copy of this request.",
    "202": "A worker has it. Poll `Location` after `Retry-After` seconds.",
    "204": "Done, with nothing to show.",
    "400": "The input is wrong.",
    "401": "A token is needed, or this one is revoked.",
    "403": "This account may not do it.",
    "404": "It does not exist, or is private.",
    "409": "The present state rules it out.",
    "413": "The request is past a size limit.",
    "415": "The body is of a type that this route does not read.",
    "429": "A limit is reached. Try again after `Retry-After` seconds.",
    "503": "No worker could read the long table in time. Nothing was stored: send it again.",
}


def generate() -> Json:
    generator: Any = SchemaGenerator
    with translation.override("en"):
        schema: Json = json.loads(json.dumps(generator().get_schema(public=True), default=str))
    return schema


def committed() -> Json:
    schema: Json = json.loads(COMMITTED.read_bytes())
    return schema


def operations(schema: Json) -> Iterator[tuple[str, str, Json]]:
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def finish(result: Json, **generation: Any) -> Json:
    """What the generator cannot see: how strict bodies are, the token, and the examples."""
    examples = json.loads(EXAMPLES.read_bytes())
    result["info"]["description"] = DESCRIPTION
    result["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for name, shape in result["components"]["schemas"].items():
        # Docstrings and column titles are written for the code's readers.
        shape.pop("description", None)
        for field in shape["properties"].values():
            _drop(field, "title", *(() if name.endswith("Request") else COLUMN_DETAILS))
        if name.endswith("Request"):
            shape["additionalProperties"] = False
        else:
            shape["required"] = list(shape["properties"])
    for _method, _path, operation in operations(result):
        _finish_operation(operation, examples)
    return result


def _finish_operation(operation: Json, examples: Json) -> None:
    operation["summary"] = operation["operationId"].replace("_", " ").capitalize()
    operation["security"] = [{"token": []}, *([{}] if operation["x-access"] == "anyone" else [])]
    parameters = operation.setdefault("parameters", [])
    for parameter in parameters:
        _drop(parameter["schema"])
        if parameter["in"] == "path":
            parameter["example"] = examples["path"][parameter["name"]]
    parameters.append(LANGUAGE)
    operation["responses"] = dict(sorted(operation["responses"].items()))
    for status, response in operation["responses"].items():
        response["description"] = MEANINGS[status]
    if example := examples["responses"].get(operation["operationId"]):
        operation["responses"]["200"]["content"]["application/json"]["example"] = example


def _drop(field: Json, *keys: str) -> None:
    for key in ("x-spec-enum-id", *keys):
        field.pop(key, None)
    if "items" in field:
        _drop(field["items"], *keys)
