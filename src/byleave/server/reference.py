"""The OpenAPI document as one page, which needs no script."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

Json = dict[str, Any]

_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>byleave API</title><link rel="stylesheet" href="pages/plain.css"><main>
<h1>byleave API</h1>
<p>Get a token from <code>POST /api/v1/auth/login</code> and send it as
<code>Authorization: Bearer TOKEN</code>. Every error is an
<a href="#ErrorAnswer">ErrorAnswer</a>. Programs can read <a href="openapi.json">openapi.json</a>.
"""


def reference_page(document: Json) -> str:
    by_tag: dict[str, list[str]] = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            by_tag.setdefault(operation["tags"][0], []).extend(_operation(method, path, operation))
    parts = [_HEAD]
    for tag, operations in by_tag.items():
        parts += [f"<h2>{escape(tag.capitalize())}</h2>", *operations]
    parts.append("<h2>Shapes</h2>")
    for name, schema in sorted(document["components"]["schemas"].items()):
        required = schema.get("required", ())
        rows = [(k, v, k in required) for k, v in schema.get("properties", {}).items()]
        parts += [f'<h3 id="{escape(name)}">{escape(name)}</h3>', _words(schema), _table(rows)]
    return "\n".join([*parts, "</main></html>"])


def _operation(method: str, path: str, operation: Json) -> Iterator[str]:
    yield f"<details><summary><b>{method.upper()}</b> <code>{escape(path)}</code></summary>"
    yield _words(operation)
    yield f"<p>Role: {operation.get('x-role', 'none')}. Id: <code>{operation['operationId']}</code>"
    yield _table((p["name"], p["schema"], p["required"]) for p in operation.get("parameters", ()))
    status, answer = next(iter(operation["responses"].items()))
    for label, part in (("Body", operation.get("requestBody", {})), (f"Answer {status}", answer)):
        for media_type, content in part.get("content", {}).items():
            yield f"<p>{label}, {escape(media_type)}: {_type(content['schema'])}"
    yield "</details>"


def _table(rows: Iterable[tuple[str, Json, bool]]) -> str:
    cells = (
        f"<tr><td>{escape(name)}{'' if required else '?'}<td>{_type(schema)}"
        f"<td>{escape(schema.get('description', ''))}"
        for name, schema, required in rows
    )
    return f"<table>{''.join(cells)}</table>"


def _words(node: Json) -> str:
    return f"<p>{escape(node['description'])}" if node.get("description") else ""


def _type(schema: Json) -> str:
    if "$ref" in schema:
        name = escape(schema["$ref"].rpartition("/")[2])
        return f'<a href="#{name}">{name}</a>'
    if event := schema.get("properties", {}).get("data", {}).get("contentSchema"):
        return _type(event)
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(f"<code>{escape(str(value))}</code>" for value in schema["enum"])
    if isinstance(schema.get("items"), dict):
        return f"list of {_type(schema['items'])}"
    return escape(schema.get("format") or schema.get("type", "anything"))
