"""What a model says that it found, before any of it is believed."""

from dataclasses import dataclass
from typing import Any

CATEGORIES = ("logic", "edge-case", "concurrency", "security", "resource", "contract", "policy")


@dataclass(frozen=True)
class Claim:
    """Looser than the schema, which not every server enforces: a stray label costs no repair."""

    path: str
    line: int
    quote: str
    message: str
    failure: str | None = None
    side: str | None = None
    category: str | None = None
    severity: str | None = None
    suggestion: str | None = None


@dataclass(frozen=True)
class Answer:
    findings: list[Claim]


def _object(**properties: dict[str, Any]) -> dict[str, Any]:
    strict = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **strict}


_TEXT = {"type": "string"}

ANSWER_SCHEMA = _object(
    findings={
        "type": "array",
        "items": _object(
            path=_TEXT,
            line={"type": "integer"},
            side={**_TEXT, "enum": ["new", "old"]},
            quote=_TEXT,
            category={**_TEXT, "enum": list(CATEGORIES)},
            message=_TEXT,
            failure=_TEXT,
            severity={**_TEXT, "enum": ["error", "warning"]},
            suggestion={"type": ["string", "null"]},
        ),
    }
)
