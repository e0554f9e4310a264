"""The schema, arranged for the reference page. It is drawn on the server, with no script."""

import json
import re
import shlex
from functools import cache
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString

from api.schema.breaks import resolved
from api.schema.writing import Json, committed, operations

ROOT = "/api/v1"


@cache
def reference() -> Json:
    schema = committed()
    sections: dict[str, list[Json]] = {}
    for method, path, operation in operations(schema):
        sections.setdefault(operation["tags"][0], []).append(
            _route(schema, method, path, operation)
        )
    shapes = {
        name: _fields(shape)
        for name, shape in schema["components"]["schemas"].items()
        if not name.endswith(("Page", "Request")) or name == "NewRulingRequest"
    }
    return {"sections": sections, "shapes": shapes}


def _route(schema: Json, method: str, path: str, operation: Json) -> Json:
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    query = [one for one in operation["parameters"] if one["in"] == "query"]
    inputs = [
        _field(one["name"], one["schema"] | one, False) for one in query if one["name"] != "lang"
    ]
    answers, example = [], None
    for status, response in operation["responses"].items():
        if status.startswith("2"):
            content = response.get("content", {})
            data = content.get("application/json", {})
            example = example or data.get("example")
            shape = _type(data["schema"]) if data else {"word": ", ".join(content)}
            if shape.get("link", "").endswith("Page"):
                shape = {"link": shape["link"].removesuffix("Page"), "paged": True}
            answers.append({"status": status, "type": shape})
    return {
        "id": operation["operationId"],
        "method": method,
        "path": path.removeprefix(ROOT),
        "access": operation["x-access"],
        "paragraphs": list(map(_marked, operation["description"].split("\n\n"))),
        "inputs": inputs + (_fields(resolved(schema, body["schema"])) if body else []),
        "answers": answers,
        "address": path.format(**{p["name"]: p.get("example") for p in operation["parameters"]}),
        "options": _curl_options(method, operation["x-access"], body),
        "options_without_example": _curl_options(method, operation["x-access"], {})
        + (" \\\n  --json @body.json" if body else ""),
        "example": example and json.dumps(example, ensure_ascii=False, indent=1),
    }


def _curl_options(method: str, access: str, body: Json) -> str:
    options = [] if method == "GET" else [f"-X {method}"]
    if access != "anyone":
        options.append('-H "Authorization: Bearer $TOKEN"')
    for example in body.get("examples", {}).values():
        options.append(f"--json {shlex.quote(json.dumps(example['value'], ensure_ascii=False))}")
    return "".join(f" \\\n  {option}" for option in options)


def _fields(shape: Json) -> list[Json]:
    required = shape.get("required", ())
    return [_field(name, one, name in required) for name, one in shape["properties"].items()]


def _field(name: str, shape: Json, required: bool) -> Json:
    about = _marked(shape.get("description", ""))
    return {"name": name, "type": _type(shape), "required": required, "about": about}


def _type(shape: Json) -> dict[str, Any]:
    if "$ref" in shape:
        return {"link": shape["$ref"].rpartition("/")[2]}
    if parts := shape.get("allOf") or shape.get("oneOf"):
        return _type(parts[0]) | {"null": len(parts) > 1}
    kinds = shape.get("type", "any")
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if "items" in shape:
        return _type(shape["items"]) | {"many": True, "null": "null" in kinds}
    values = [json.dumps(value) for value in shape.get("enum", ()) if value is not None]
    return {"word": " | ".join(values) or shape.get("format", kinds[0]), "null": "null" in kinds}


def _marked(text: str) -> SafeString:
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
