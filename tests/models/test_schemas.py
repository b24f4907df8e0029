from typing import Annotated, Any, Literal

import jsonschema
import msgspec
import pytest

from byleave.models.schemas import strict_schema


class Item(msgspec.Struct):
    title: Annotated[str, msgspec.Meta(description="Short", max_length=9)]
    level: Literal["low", "high"] = "low"
    default: int | None = None


class Items(msgspec.Struct):
    items: list[Item] = []


class Tree(msgspec.Struct):
    children: list["Tree"]


def test_references_are_inlined_and_objects_closed():
    strict = strict_schema(msgspec.json.schema(Items))
    assert strict["properties"]["items"]["items"] == {
        "type": "object",
        "properties": {
            "title": {"type": "string", "description": "Short (maxLength: 9)"},
            "level": {"type": "string", "enum": ["high", "low"]},
            "default": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        },
        "required": ["title", "level", "default"],
        "additionalProperties": False,
    }
    jsonschema.validate(msgspec.to_builtins(Items([Item("a")])), strict)


@pytest.mark.parametrize("field", [Tree, dict[str, int], tuple[int, str], Any, list])
def test_what_the_subset_cannot_say(field):
    assert strict_schema(msgspec.json.schema(msgspec.defstruct("Shape", [("x", field)]))) is None


def test_the_root_must_be_an_object():
    assert strict_schema(msgspec.json.schema(list[Item])) is None
