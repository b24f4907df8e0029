"""JSON schemas in the subset that every server can enforce: closed, with no references."""

from typing import Any

Schema = dict[str, Any]


def closed_object(**properties: Schema) -> Schema:
    """An object with exactly these properties."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}
