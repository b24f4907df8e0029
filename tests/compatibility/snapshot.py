"""A part of the public surface as text, and what differs between two such texts.

byleave review                       An entry: a command, a route, a tool, a settings file.
  in --fail-on: "error" | "note"     What it takes. Nested names look like `a.b[].c`.
  in argument 1: string (required)
  out findings[].line: integer       What it gives.
"""

import json
import re
from dataclasses import dataclass, field

_REQUIRED = " (required)"


@dataclass
class Field:
    types: set = field(default_factory=set)
    """Names of JSON types, and quoted values where the choice is fixed."""
    required: bool = False


class Entry(dict):
    """Fields, by names that start with `in ` or `out `."""

    def add(self, name, *types, required=False):
        known = self.setdefault(name, Field(required=required and name.startswith("in ")))
        known.types.update(types)

    def add_values(self, name, *values):
        self.add(name, *map(json.dumps, values))

    def add_schema(self, name, schema, definitions, required=False, within=()):
        """Adds all that a JSON schema describes. The names of its definitions are not public."""
        if reference := schema.get("$ref"):
            if reference in within:
                self.add(name, "object", required=required)
            else:
                target = definitions[reference.rpartition("/")[2]]
                self.add_schema(name, target, definitions, required, (*within, reference))
        elif choices := schema.get("anyOf") or schema.get("oneOf"):
            for choice in choices:
                self.add_schema(name, choice, definitions, required, within)
        else:
            if not name.endswith(" "):
                self.add(name, *_types(schema), required=required)
            for part, shape, needed in _parts(name, schema):
                self.add_schema(part, shape, definitions, needed, within)


def inside(name, key):
    return f"{name}{key}" if name.endswith(" ") else f"{name}.{key}"


def _types(schema):
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        return map(json.dumps, values)
    kind = schema.get("type", "any")
    return kind if isinstance(kind, list) else [kind]


def _parts(name, schema):
    for key, shape in schema.get("properties", {}).items():
        yield inside(name, key), shape, key in schema.get("required", ())
    if isinstance(schema.get("additionalProperties"), dict):
        yield inside(name, "*"), schema["additionalProperties"], False
    if isinstance(schema.get("items"), dict):
        yield f"{name}[]", schema["items"], False
    for at, shape in enumerate(schema.get("prefixItems", ())):
        yield f"{name}[{at}]", shape, False


def as_text(entries):
    lines = []
    for title, entry in sorted(entries.items()):
        lines.append(title)
        for name, one in sorted(entry.items()):
            lines.append(f"  {name}: {_shown(one)}{_REQUIRED if one.required else ''}")
    return "\n".join(lines) + "\n"


def from_text(text):
    entries = {}
    for line in text.splitlines():
        if not line.startswith(" "):
            entry = entries[line] = Entry()
            continue
        name, _, types = line.strip().partition(": ")
        required = types.endswith(_REQUIRED)
        entry.add(name, *types.removesuffix(_REQUIRED).split(" | "), required=required)
    return entries


def breaks(recorded, current):
    """What would stop a program that relies on `recorded`."""
    found = []
    for title, old in recorded.items():
        if (new := current.get(title)) is None:
            found.append(f"{title}: removed")
            continue
        found += [f"{title}: {name} is removed" for name in old if name not in new]
        for name, one in new.items():
            if name in old and not _still_fits(name, old[name].types, one.types):
                found.append(f"{title}: {name} was {_shown(old[name])} and is {_shown(one)}")
            if one.required and not old.get(name, Field()).required and _was_reachable(name, old):
                found.append(f"{title}: {name} is newly required")
    return found


def _still_fits(name, old, new):
    """An input may take more than it did. An output may only gain values of a fixed choice."""
    if name.startswith("in "):
        wider = {"any"} & new
        return all(wider or {kind, _broader(kind)} & new for kind in old)
    values = {kind for kind in old if kind.startswith('"')}
    allowed = old | {"string"} if values else old
    fits = all("any" in old or {kind, _broader(kind)} & allowed for kind in new)
    return fits and values <= new


def _broader(kind):
    return "string" if kind.startswith('"') else {"integer": "number"}.get(kind, kind)


def _was_reachable(name, old):
    """A new optional object may require fields of its own."""
    parent = re.sub(r"\.[^.]*$", "", name)
    return parent == name or parent in old


def _shown(one):
    return " | ".join(sorted(one.types))
