"""From a question's filters to a tool's arguments. One that the tool lacks is never dropped."""

from typing import Any

from byleave.agents.ask.bench import Bench, ToolFailedError
from byleave.agents.ask.replies.wording import Data
from byleave.core.words import fold

_LISTED_NAMES = 20
_NOUNS = {
    "query": "words in the text",
    "since": "date",
    "until": "date",
    "state": "open or resolved",
}


async def narrowed(bench: Bench, only: Data) -> Data:
    """Puts the tracker's own field in place of `rank`, and of `topic`."""
    given = dict(only)
    rank, topic = given.pop("rank", None), given.pop("topic", None)
    if not (rank or topic):
        return given
    known = await bench.get("get_bug_metrics", type="all")
    require_data(known)
    if rank:
        fields = fields_with(known, rank)
        if not fields:
            names = [name for field in ("priority", "severity") for name in names_of(known, field)]
            remedy = f"it has {', '.join(dict.fromkeys(names))}" if names else "it has none at all"
            raise ToolFailedError(
                f"The data has no priority or severity “{rank}”; {remedy}.", "needs_input"
            )
        field = next(iter(fields))
        given[field] = fields[field]
        if len(fields) > 1:
            bench.turn.note(f"“{rank}” is also a severity; say “{rank} severity” for that.")
    if topic:
        if "component" not in given and (name := await _component(bench, known, topic)):
            given["component"] = name
        elif "release" in given and await _is_release(bench, name := f"{topic} {given['release']}"):
            given["release"] = name
        else:
            given["query"] = f"{given.get('query', '')} {topic}".strip()
    return given


async def fetch(bench: Bench, tool: str, given: Data, **own: Any) -> Data:
    if lacking := [name for name in given if name not in bench.parameters(tool)]:
        name = lacking[0]
        what = (
            "the date of resolving"
            if name == "dated"
            else f"{_NOUNS.get(name, name)} (“{given[name]}”)"
        )
        raise ToolFailedError(
            f"I cannot narrow that answer by {what}; ask without it, or by component, "
            "release or sprint.",
            "needs_input",
        )
    data = await bench.get(tool, **given, **own)
    require_data(data)
    return data


def require_data(data: Data) -> None:
    """Zero bugs would be a false answer."""
    if not data["basis"]["trackers"]:
        raise ToolFailedError(" ".join(data["basis"]["notes"]), "needs_input")


def names_of(known: Data, field: str) -> list[str]:
    return [share["name"] for share in known[f"by_{field}"] or () if share["name"] != "(none)"]


def fields_with(known: Data, rank: str) -> dict[str, str]:
    """The tracker's spelling of it, by field. `P1` also finds `P1 - Urgent`."""
    found = {}
    for field in ("priority", "severity"):
        names = names_of(known, field)
        same = [name for name in names if fold(name) == fold(rank)]
        if alike := same or [name for name in names if fold(rank) in fold(name).split()]:
            found[field] = alike[0]
    return found


async def _is_release(bench: Bench, name: str) -> bool:
    """Many trackers put the product's name before the version."""
    return bool((await bench.attempt("get_bug_metrics", release=name)).data)


async def _component(bench: Bench, known: Data, topic: str) -> str | None:
    names = names_of(known, "component")
    if same := [name for name in names if fold(name) == fold(topic)]:
        return same[0]
    if len(known["by_component"] or ()) < _LISTED_NAMES:
        return None
    return topic if (await bench.attempt("get_bug_metrics", component=topic)).data else None
