"""What a changelog can say about a change, from its facts and its author's own words."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from byleave.code.api.model import ApiChange, Symbol
from byleave.code.languages import language_of
from byleave.code.workspace import Workspace
from byleave.docs.result import DocsCheck, Reason
from byleave.docs.triggers.api import shows

Category = Literal["added", "changed", "deprecated", "removed", "fixed"]

_MAX_NAMES = 8
_MAX_ENTRIES = 12
_NOUNS = {"flag": "option", "environment": "variable", "config": "key", "route": "route"}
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
_SUBJECT = re.compile(r"(?:(\w+)(?:\([^)]*\))?!?: *+)?(.*?)(?: {0,9}\(#\d+\))?\.?")
_CHORE = re.compile(
    r"(merge|wip|fixup|squash|chore|ci|style|tests?|refactor|address(ed)? (review|comments))\b",
    re.IGNORECASE,
)
"""A subject that tells of the work, and not of what users get."""


class News(NamedTuple):
    category: Category
    text: str
    """With no full stop. Backticks mark code."""
    breaking: bool = False


def news_of(workspace: Workspace, check: DocsCheck, package: str, russian: bool) -> list[News]:
    words = _RUSSIAN if russian else _ENGLISH
    inside = f"{package}/" if package else ""
    # Those who use an application never see its functions.
    public = [
        change
        for change in check.api_changes
        if change.symbol.path.startswith(inside) and not change.symbol.package.private
    ]
    changes = list(filter(shows, public))
    # Symbols to which the same thing happened share a sentence.
    sentences: dict[News, list[str]] = {}
    for symbol in _new_symbols(changes):
        sentences.setdefault(News("added", words["added"]), []).append(_code(symbol))
    for change in changes:
        old = change.old
        if old and old.exported and not old.inherited and (form := _sentence(change, words)):
            sentences.setdefault(form, []).append(_code(old))
    news = [
        form._replace(text=form.text.replace("{}", _listed(names), 1))
        for form, names in sentences.items()
    ]
    for reason in (one for one in check.reasons if one.path.startswith(inside)):
        thing = f"`{reason.subject}`"
        if reason.kind in ("config", "route") and reason.action == "added":
            continue  # Its neighbours show that it needs docs, and not what it is.
        if reason.kind in _NOUNS and reason.action in ("added", "removed"):
            action: Category = "added" if reason.action == "added" else "removed"
            text = words[action].format(thing if russian else f"the {thing} {_noun(reason)}")
            news.append(News(action, text, action == "removed"))
        elif reason.kind in _NOUNS and reason.action == "renamed":
            old, new = re.findall(r"`[^`]+`", reason.message)
            text = words["renamed"].format(old if russian else f"the {old} {_noun(reason)}", new)
            news.append(News("changed", text, True))
        elif reason.kind in (*_NOUNS, "dependency", "support"):
            text = words["changed"].format(thing) if russian else reason.message.rstrip(".")
            news.append(News("changed", text))
    news.sort(key=lambda one: not one.breaking)
    return list(dict.fromkeys(news or _from_commit(workspace)))[:_MAX_ENTRIES]


def _new_symbols(changes: Sequence[ApiChange]) -> list[Symbol]:
    """Without the members of what is new itself."""
    added = {c.new.name: c.new for c in changes if c.new and c.old is None and c.kind == "added"}
    return [
        symbol
        for symbol in added.values()
        if symbol.exported
        and not (symbol.inherited or symbol.overrides or symbol.short_name.startswith("_"))
        and symbol.kind != "module"
        and (symbol.owner not in added or added[symbol.owner].kind == "module")
    ]


def _sentence(change: ApiChange, words: dict[str, str]) -> News | None:
    """With `{}` where the symbols go. None for what users need not be told."""
    parameter = words["parameter"].format(f"`{change.parameter}`", "{}")
    thing = parameter if change.parameter else "{}"
    if change.renamed_to:
        new = _code(change.new) if change.new and not change.parameter else f"`{change.renamed_to}`"
        return News("changed", words["renamed"].format(thing, new), change.breaking)
    if change.aspect == "parameter-added" and not change.breaking:
        return News("added", words["added"].format(parameter.replace(" of ", " to ")))
    if change.aspect == "deprecated":
        return News("deprecated", words["deprecated"].format(thing))
    if change.new is None or change.aspect == "parameter-removed":
        return News("removed", words["removed"].format(thing), change.breaking)
    if change.breaking or change.aspect == "parameter-default":
        text = f"{{}} {change.description}" if words is _ENGLISH else words["changed"].format(thing)
        return News("changed", text, change.breaking)
    return None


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
    if _CHORE.match(found[1] or found[2]):
        return []
    verb = (found[1] or found[2]).lower()
    category: Category = "added" if verb.startswith(("add", "feat")) else "changed"
    return [
        News("fixed" if verb.startswith("fix") else category, found[2][0].upper() + found[2][1:])
    ]


def _code(symbol: Symbol) -> str:
    """As its users write it: a member with its type, and the rest with their module."""
    shown = symbol.name
    if symbol.kind == "module":
        return f"`{shown}`"
    if symbol.is_member:
        shown = ".".join(shown.split(".")[-2:])
    elif not ((language := language_of(symbol.path)) and language.names_with_module):
        shown = symbol.short_name
    shown = shown.rpartition("/")[2]
    return f"`{shown}()`" if symbol.kind in ("function", "method") else f"`{shown}`"


def _listed(things: list[str]) -> str:
    things = list(dict.fromkeys(things))
    return ", ".join(things[:_MAX_NAMES]) + (", …" if len(things) > _MAX_NAMES else "")
