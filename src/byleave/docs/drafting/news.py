"""What a changelog can say about a change, from its facts and its author's own words."""

import re
from typing import Literal, NamedTuple

from byleave.code.api.model import ApiChange
from byleave.code.workspace import Workspace
from byleave.docs.drafting.reference import new_symbols
from byleave.docs.result import DocsCheck, Reason

Category = Literal["added", "changed", "deprecated", "removed", "fixed"]

_MOST_NAMES = 8
_NOUNS = {"flag": "option", "environment": "environment variable", "config": "setting"}
_ENGLISH = {
    "added": "Added {}",
    "removed": "Removed {}",
    "deprecated": "Deprecated {}",
    "renamed": "Renamed {} to {}",
    "changed": "Changed {}",
    "parameter": "the {} parameter of {}",
}
_RUSSIAN = {
    "added": "Добавлено: {}",
    "removed": "Удалено: {}",
    "deprecated": "Объявлено устаревшим: {}",
    "renamed": "Переименовано: {} в {}",
    "changed": "Изменено: {}",
    "parameter": "параметр {} в {}",
}
_SUBJECT = re.compile(r"(?:(\w+)(?:\([^)]*\))?!?: *)?(.*?)(?: *\(#\d+\))?\.?")


class News(NamedTuple):
    category: Category
    text: str
    """With no full stop. Backticks mark code."""
    breaking: bool = False


def news_of(workspace: Workspace, check: DocsCheck, package: str, russian: bool) -> list[News]:
    words = _RUSSIAN if russian else _ENGLISH
    inside = f"{package}/" if package else ""
    changes = [c for c in check.api_changes if c.symbol.path.startswith(inside)]
    lists: dict[Category, list[str]] = {"added": [], "deprecated": [], "removed": []}
    lists["added"] += [_code(one.name, one.kind) for one in new_symbols(changes)]
    grown: dict[str, list[str]] = {}
    news = []
    for change in changes:
        symbol = change.symbol
        name = _code(symbol.name, symbol.kind)
        if change.old is None or not symbol.exported or symbol.inherited:
            continue
        if change.aspect == "parameter-added" and not change.breaking:
            grown.setdefault(f"`{change.parameter}`", []).append(name)
        elif change.aspect == "deprecated":
            lists["deprecated"].append(name)
        elif change.new is None and not change.renamed_to:
            lists["removed"].append(name)
        elif change.renamed_to or change.breaking or change.aspect == "parameter-default":
            news.append(News("changed", _changed(change, name, russian), change.breaking))
    for parameter, owners in grown.items():
        thing = words["parameter"].format(parameter, _listed(owners))
        news.append(
            News("added", words["added"].format(thing).replace(" parameter of ", " parameter to "))
        )
    for reason in (one for one in check.reasons if one.path.startswith(inside)):
        thing = f"`{reason.subject}`"
        if reason.kind in _NOUNS and reason.action in ("added", "removed"):
            action: Category = "added" if reason.action == "added" else "removed"
            lists[action].append(thing if russian else f"the {thing} {_noun(reason)}")
        elif reason.kind in (*_NOUNS, "dependency", "support"):
            text = words["changed"].format(thing) if russian else reason.message.rstrip(".")
            news.append(News("changed", text, reason.action == "renamed"))
    whole = [
        News(category, words[category].format(_listed(things)), category == "removed")
        for category, things in lists.items()
        if things
    ]
    return list(dict.fromkeys(whole + news))[:_MOST_NAMES] or _from_commit(workspace)


def _changed(change: ApiChange, name: str, russian: bool) -> str:
    words = _RUSSIAN if russian else _ENGLISH
    if not change.renamed_to:
        return words["changed"].format(name) if russian else f"{name} {change.description}"
    if not change.parameter:
        return words["renamed"].format(name, _code(change.renamed_to, change.symbol.kind))
    old = words["parameter"].format(f"`{change.parameter}`", name)
    return words["renamed"].format(old, f"`{change.renamed_to}`")


def _noun(reason: Reason) -> str:
    is_command = reason.kind == "flag" and not reason.subject.startswith("-")
    return "command" if is_command else _NOUNS[reason.kind]


def _from_commit(workspace: Workspace) -> list[News]:
    """The subject of the one commit, if it says enough."""
    change = workspace.change
    if change.base is None:
        return []
    log = ("rev-list", "--no-merges", "--format=%s", "-2", f"{change.base}..{change.head}")
    subjects = workspace.repository.line(*log).split("\n")[1::2]
    found = _SUBJECT.fullmatch(workspace.mask(subjects[0])) if len(subjects) == 1 else None
    if not found or len(found[2].split()) < 3 or re.search(r"https?:|\]\(|@\w", found[2]):
        return []
    verb = (found[1] or found[2]).lower()
    category: Category = "added" if verb.startswith(("add", "feat")) else "changed"
    return [
        News("fixed" if verb.startswith("fix") else category, found[2][0].upper() + found[2][1:])
    ]


def _code(name: str, kind: str) -> str:
    parts = name.split(".")
    shown = ".".join(parts[-2:] if kind in ("method", "property", "attribute") else parts[-1:])
    return f"`{shown}()`" if kind in ("function", "method") else f"`{shown}`"


def _listed(things: list[str]) -> str:
    things = list(dict.fromkeys(things))
    return ", ".join(things[:_MOST_NAMES]) + (", …" if len(things) > _MOST_NAMES else "")
