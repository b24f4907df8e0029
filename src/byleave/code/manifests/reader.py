"""The one reader of manifests and lock files. Nothing in them is run."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from byleave.code.manifests.formats import Format, format_at

_REQUIREMENT = re.compile(
    r"\s*(?P<name>[A-Za-z0-9][\w.-]*+) *+(?:\[[^\]]*\])? *+"
    r"(?:@ *(?P<source>\S+)|\(?(?P<version>[<>=!~][^;#)\\]{0,200}?)?\)? *+(?:[;#\\]|--|$))"
)
_EGG = re.compile(r"\s*(?:-e +)?(?P<source>[\w+]+://[^\s#]+)#egg=(?P<name>[\w.-]+)")
_REPOSITORY = re.compile(
    r"\s*(?:-e +)?(?P<source>git\+\S*/(?P<name>[\w.-]+?)(?:\.git)?(?:@[^\s/]+)?)\s*$"
)
_ELSEWHERE = re.compile(r"(?:git|https?|ssh|github|gitlab|bitbucket)[+:@]|\w[\w.-]*/[\w.-]+(#|$)")
_VARIABLE = re.compile(r"\$[{(]?([\w.-]+)[})]?")
_FOR_DEVELOPERS = re.compile(
    r"(dev|develop(ment)?|tests?|testing|docs?|lint(ing)?|typing|types|mypy|ci|bench\w*|build)",
    re.IGNORECASE,
)


class Dependency(NamedTuple):
    name: str
    version: str = ""
    """What a manifest allows, or what a lock file holds."""
    source: str = ""
    """A git repository or a URL, where it does not come from a registry."""
    group: str = ""
    """Empty if it is always needed. Else `dev`, `peer`, `indirect`, or the name of an extra."""

    @property
    def reaches_users(self) -> bool:
        return self.group != "indirect" and not _FOR_DEVELOPERS.fullmatch(self.group)


@dataclass(frozen=True)
class Manifest:
    dependencies: tuple[Dependency, ...] = ()
    runtimes: dict[str, str] = field(default_factory=dict)
    """The versions of its language that the package runs on."""
    commands: frozenset[str] = frozenset()


@lru_cache(maxsize=16)
def read_manifest(path: str, text: str) -> Manifest | None:
    """What the file lists. None if it does not parse, or is no manifest and no lock file."""
    if (kind := format_at(path)) is None:
        return None
    try:
        return _read(kind, text.replace("\r\n", "\n")) if text.strip() else Manifest()
    except (ValueError, TypeError, AttributeError, RecursionError, SyntaxError):
        return None


def _read(kind: Format, text: str) -> Manifest:
    loads = {"json": json.loads, "toml": tomllib.loads}.get(kind.syntax)
    data = loads(text) if loads else {}
    found = [*_in_text(kind, text), *_in_data(kind, data), *_in_xml(kind, text)]
    variables = {one["name"]: one["value"] for one in _all(kind.variables, text)}
    sources = {one["name"]: one["source"] for one in _all(kind.replaced, text)}
    for _, table in _at(data, kind.sources):
        sources |= {one.name: one.source for one in _entries(table) if one.source}
    extras = {
        name.lower(): extra
        for _, table in _at(data, kind.extras)
        for extra, names in table.items()
        for name in names
    }

    def complete(one: Dependency) -> Dependency:
        name = re.sub(kind.not_in_names, "", one.name) if kind.not_in_names else one.name
        name = name.lower().replace("_", "-") if kind.ecosystem == "python" else name
        version = _VARIABLE.sub(lambda used: variables.get(used[1], used[0]), one.version)
        source = sources.get(one.name, one.source)
        return Dependency(name, version.strip(), source, one.group or extras.get(name, ""))

    tables = (table for keys in kind.commands for _, table in _at(data, keys))
    named = (one for one in found if one.name and not re.fullmatch(kind.not_packages, one.name))
    return Manifest(
        tuple(map(complete, named)),
        {name: to for name, ways in kind.runtimes.items() if (to := _first_of(ways, text))},
        frozenset(name for table in tables if isinstance(table, dict) for name in table),
    )


def _in_text(kind: Format, text: str) -> Iterator[Dependency]:
    if kind.within:
        text = next((part[1] for part in _all(kind.within, text)), "")
    if kind.comments:
        text = re.sub(kind.comments, "", text, flags=re.MULTILINE)
    developers = [range(*part.span()) for part in _all(kind.for_developers, text)]
    for group, patterns in kind.entries.items():
        for entry in (entry for pattern in patterns for entry in _all(pattern, text)):
            parts = entry.groupdict("")
            within = "dev" if any(entry.start() in part for part in developers) else group
            if "requirement" in parts:
                yield from _requirement(parts["requirement"], within)
                continue
            name = f"{parts.get('owner', '')}:{parts['name']}".lstrip(":")
            version = re.sub(r"""["'[]""", "", parts.get("version", "")).lstrip(", ")
            yield Dependency(name, version, parts.get("source", ""), within)


def _in_data(kind: Format, data: Any) -> Iterator[Dependency]:
    for keys, group in kind.tables.items():
        for last, table in _at(data, keys):
            yield from _entries(table, last if group == "*" else group)


def _in_xml(kind: Format, text: str) -> Iterator[Dependency]:
    if kind.syntax != "xml":
        return
    from xml.etree.ElementTree import fromstring

    for element in fromstring(text.lstrip()).iter():
        if (group := kind.tables.get(element.tag.rpartition("}")[2])) is not None:
            children = ((child.tag.rpartition("}")[2], child.text or "") for child in element)
            said = {key.lower(): value.strip() for key, value in (*element.items(), *children)}
            keys = ("groupid", "artifactid", "include", "update", "id")
            name = ":".join(said[key] for key in keys if key in said)
            is_dev = said.get("scope") == "test" or said.get("privateassets", "").lower() == "all"
            yield Dependency(name, said.get("version", ""), "", "dev" if is_dev else group)


def _entries(table: Any, group: str = "") -> Iterator[Dependency]:
    """A table has requirements in a list, or for each name a version or a table of its own."""
    for key, entry in table.items() if isinstance(table, dict) else ((None, one) for one in table):
        for one in entry if isinstance(entry, list) else [entry]:
            if isinstance(one, dict):
                yield _described(one.get("name", "") if key is None else key, one, group)
            elif key is None:
                yield from _requirement(one, group)
            elif _ELSEWHERE.match(one):
                yield Dependency(key, "", one, group)
            elif re.fullmatch(r"[\w.-]+:[\w.-]+:[^:]+", one):
                name, _, version = one.rpartition(":")
                yield Dependency(name, version, "", group)
            else:
                yield Dependency(key, one, "", group)


def _described(key: str, entry: dict[str, Any], group: str) -> Dependency:
    name = f"{entry['group']}:{entry.get('name')}" if "group" in entry else entry.get("module")
    name = name or entry.get("package") or entry.get("id") or key
    resolved = entry.get("resolved", "")
    version = entry.get("version", resolved if resolved[:1].isdigit() else "")
    if isinstance(version, dict):
        version = f"${version['ref']}" if "ref" in version else next(iter(version.values()), "")
    # A registry's own archives are under `/-/`, or on GitHub under `/download/@`.
    is_foreign = _ELSEWHERE.match(resolved) and not re.search("/-/|/download/@", resolved)
    download = resolved if is_foreign else ""
    source = entry.get("git") or entry.get("url") or download
    revision = entry.get("rev") or entry.get("tag") or entry.get("branch") or entry.get("ref")
    return Dependency(name, str(version), f"{source}#{revision}" if revision else source, group)


def _requirement(line: str, group: str) -> Iterator[Dependency]:
    if found := _EGG.match(line) or _REPOSITORY.match(line) or _REQUIREMENT.match(line):
        parts = found.groupdict("")
        yield Dependency(parts["name"], parts.get("version", ""), parts["source"], group)


def _at(data: Any, keys: str) -> list[tuple[str, Any]]:
    """The values under the dotted keys, each with the last of its keys."""
    found = [("", data)] if keys else []
    for key in keys.split("."):
        found = [pair for _, table in found for pair in table.items() if key in ("*", pair[0])]
    return found


def _all(pattern: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(pattern, text, re.MULTILINE)) if pattern else []


def _first_of(patterns: list[str], text: str) -> str:
    found = (", ".join(one[1].strip() for one in _all(pattern, text)) for pattern in patterns)
    return next(filter(None, found), "")
