"""Atlassian Document Format, as plain text with Markdown's headings, lists and fences."""

from typing import Any

from byleave.trackers.values import Json, objects

_BLOCKS = ("paragraph", "blockquote", "panel", "table", "bulletList", "orderedList", "taskList")


def text_of(value: Any) -> str:
    """Wiki markup is text already."""
    if isinstance(value, dict):
        return _rendered(value).strip()
    return "" if value is None else str(value)


def document(text: str) -> Json:
    """Text in which nothing is markup."""
    paragraphs = []
    for paragraph in filter(str.strip, text.split("\n\n")):
        nodes: list[Json] = []
        for line in filter(None, paragraph.split("\n")):
            nodes += [{"type": "hardBreak"}, {"type": "text", "text": line}]
        paragraphs.append({"type": "paragraph", "content": nodes[1:]})
    return {"type": "doc", "version": 1, "content": paragraphs}


def _rendered(node: Json) -> str:
    kind, attributes = node.get("type"), node.get("attrs") or {}
    if kind == "text":
        return str(node.get("text", ""))
    if kind in ("hardBreak", "rule"):
        return "\n"
    parts = [_rendered(child) for child in objects(node.get("content"))]
    inner = "".join(parts) or str(attributes.get("text") or attributes.get("url") or "")
    if kind == "heading":
        return f"## {inner}\n\n"
    if kind == "codeBlock":
        return f"```\n{inner}\n```\n\n"
    if kind in ("listItem", "taskItem"):
        return f"- {inner.strip()}\n"
    if kind == "tableRow":
        return " | ".join(part.strip() for part in parts) + "\n"
    return f"{inner.rstrip()}\n\n" if kind in _BLOCKS else inner
