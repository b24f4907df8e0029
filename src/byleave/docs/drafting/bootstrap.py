"""A first README and reference, from the manifest, signatures and docstrings."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from byleave.code.api.model import Surface, Symbol
from byleave.code.api.surface import public_api
from byleave.code.languages import label_of, language_of
from byleave.code.packages import package_of
from byleave.code.paths import is_source
from byleave.code.workspace import Workspace
from byleave.docs.drafting.draft import Draft
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.hazards import added_hazard
from byleave.docs.drafting.language import wants_russian
from byleave.docs.drafting.markup import Markup, summary
from byleave.docs.names import settings_in, ships
from byleave.docs.paths import is_doc_path, is_readme, kind_of, tells_the_past
from byleave.git.tree import Tree
from byleave.guard.secrets import MASK

_MAX_SYMBOLS = 300
_MAX_IN_README = 10
_MAX_USERS = 200
_MAX_SOURCES = 250
"""Past this many files, a listing of every symbol is no first page that anybody would read."""
_REFERENCE, _SETTINGS = "docs/reference.md", "docs/configuration.md"
_SETTINGS_HEAD = "| Flag or variable | Read in |"
_FOR_DEVELOPERS = re.compile(
    r"(?<![a-z])(test|bench)|\.config\.|\.(png|jpe?g|gif|ico|woff2?|ttf|mo)$"
)
_RUNNERS = {
    "compose.yaml": "docker compose up",
    "compose.yml": "docker compose up",
    "docker-compose.yaml": "docker compose up",
    "docker-compose.yml": "docker compose up",
    "manage.py": "python manage.py runserver",
    "bin/rails": "bin/rails server",
    "artisan": "php artisan serve",
    "src/main.rs": "cargo run",
}
_RUSSIAN = {
    "Installation": "Установка",
    "Commands": "Команды",
    "API reference": "Справочник API",
    "Running": "Запуск",
    "Settings": "Настройки",
    _SETTINGS_HEAD: "| Флаг или переменная | Где читается |",
    "License": "Лицензия",
    "From a checkout:": "Из клона репозитория:",
}


@dataclass(frozen=True)
class Project:
    name: str
    description: str = ""
    install: str = ""
    commands: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    """For an application, the commands that start it from a checkout."""


@dataclass(frozen=True)
class Planned:
    path: str
    kind: Literal["readme", "reference"]
    reason: str


@dataclass(frozen=True)
class Plan:
    project: Project
    pages: tuple[Planned, ...]
    """Empty where the repository has its docs."""
    existing: tuple[str, ...]
    symbols: tuple[Symbol, ...]
    unparsed: dict[str, str]
    settings: tuple[tuple[str, str], ...] = ()
    """Each flag and variable, with the file that reads it."""


def plan_bootstrap(workspace: Workspace) -> Plan:
    tree = workspace.after
    docs = [p for p in tree.files if is_doc_path(p, workspace.config) and not tells_the_past(p)]
    docs = [path for path in docs if "/" in path or kind_of(path) != "guide" or path.islower()]
    readmes = [
        path
        for path in tree.files
        if is_readme(path) and path.rpartition("/")[0] in ("", ".github", "docs")
    ]
    # With a README and another page nothing is missing, whatever the API is.
    documented = readmes and not all(map(is_readme, docs))
    sources = list(filter(is_source, tree.files))
    run = _ways_to_run(tree)
    # A library may keep a command, or containers for its tests, and is still a library.
    owners = Counter(package_of(tree, path) for path in sources)
    package = max(owners, key=owners.__getitem__, default=None)
    served = {"manage.py", "main.go"} & tree.files.keys()
    is_application = bool(served or (run and (not package or package.private)))
    is_large = len(sources) > _MAX_SOURCES
    surface = Surface([], {}) if documented or is_application or is_large else public_api(tree)
    symbols = tuple(
        symbol
        for symbol in surface.symbols
        if symbol.kind in ("class", "function", "method", "property", "type")
        and not (symbol.inherited or symbol.short_name.startswith("_"))
    )
    pages = []
    if not readmes and sources:
        pages.append(Planned("README.md", "readme", "The repository has no README."))
    words = set(re.findall(r"\w+", " ".join(tree.text(path) or "" for path in readmes)))
    in_readme = sum(symbol.short_name in words for symbol in symbols) * 2 >= len(symbols)
    if not in_readme and all(map(is_readme, docs)):
        pages.append(Planned(_REFERENCE, "reference", "No page describes the public API."))
    settings = () if documented or (symbols and not is_application) else _settings_of(tree)
    if sum(name.lstrip("-").replace("-", "_") in words for name, _ in settings) * 2 < len(settings):
        pages.append(Planned(_SETTINGS, "reference", "No page lists the settings."))
    project = _project(tree) or Project(re.split(r"[/\\]", workspace.change.repository)[-1])
    if is_application:
        install = "" if project.install.startswith("go ") else project.install
        project = replace(project, run=run, install=install)
    unread = (
        {"The API": "it is too large for one page"}
        if is_large and pages and not is_application
        else {}
    )
    existing = tuple(sorted({*docs, *readmes}))
    return Plan(project, tuple(pages), existing, symbols, surface.unparsed | unread, settings)


def draft_bootstrap(workspace: Workspace, plan: Plan) -> Draft:
    editor = DraftEditor(workspace)
    words = _RUSSIAN if wants_russian(workspace) else {}
    for page in reversed(plan.pages):
        write = {_REFERENCE: _reference, _SETTINGS: _settings}.get(page.path, _readme)
        lines = write(editor, plan, words)
        editor.insert(page.path, 0, lines, page.kind, page.reason.rstrip(".").lower())
    left = [f"{path} was not read: {why}." for path, why in plan.unparsed.items()]
    if "README.md" in editor.edits:
        left.append("README.md has no usage example yet.")
    if _SETTINGS in editor.edits:
        left.append(f"{_SETTINGS} does not say yet what each setting does.")
    if _REFERENCE in editor.edits:
        if bare := sum(not symbol.docstring for symbol in plan.symbols):
            left.append(f"{bare:,} of {len(plan.symbols):,} symbols have no docstring.")
        if len(plan.symbols) > _MAX_SYMBOLS:
            left.append(f"The reference stops after {_MAX_SYMBOLS} symbols.")
    reasons = tuple(page.reason for page in plan.pages) or (
        "The repository has its docs already."
        if plan.existing
        else "There is no code to describe.",
    )
    return replace(editor.draft(), reasons=reasons, left=tuple(left))


def _readme(editor: DraftEditor, plan: Plan, words: dict[str, str]) -> list[str]:
    page, project = Markup("README.md", ()), plan.project
    parts = [page.heading(page.prose(project.name), 1), [page.prose(project.description)]]

    def section(title: str, *blocks: list[str]) -> None:
        parts.extend([page.heading(words.get(title, title), 2), *blocks])

    if project.install:
        lead = "" if project.install.startswith("go ") else "From a checkout:"
        section("Installation", [words.get(lead, lead)], page.block(project.install, "sh"))
    if project.run:
        section("Running", *(page.block(command, "sh") for command in project.run))
    if editor.exists(_SETTINGS):
        section("Settings", [f"[{_SETTINGS}]({_SETTINGS})"])
    if project.commands:
        section("Commands", [f"- `{command}`" for command in project.commands])
    if main := _most_used(editor.workspace.after, plan.symbols):
        firsts = (re.split(r"(?<=\w\w\.) (?=[A-Z])", summary(one.docstring))[0] for one in main)
        rows = [
            ": ".join(filter(None, (f"- `{one.short_name}`", page.prose(first))))
            for one, first in zip(main, firsts, strict=True)
        ]
        link = f"[{words.get('API reference', 'API reference')}]({_REFERENCE})"
        section(
            "API",
            [row for row in rows if _may_write(editor, [row])],
            [link] if editor.exists(_REFERENCE) else [],
        )
    files = editor.workspace.after.files
    if terms := next((p for p in files if re.fullmatch(r"(?i)licen[cs]e[\w.]*", p)), None):
        section("License", [f"[{terms}]({terms})"])
    return _joined(parts)


def _most_used(tree: Tree, symbols: Sequence[Symbol]) -> list[Symbol]:
    """What the tests and examples call most is what a reader needs first."""
    tops = (one for one in symbols if one.kind in ("class", "function") and not one.deprecated)
    deepest_first = sorted(tops, key=lambda one: -one.name.count(".") - one.path.count("/"))
    named = {one.short_name: one for one in deepest_first}
    users = [path for path in tree.files if language_of(path) and not is_source(path)]
    texts = (tree.text(path) or "" for path in users[:_MAX_USERS] if named)
    calls = Counter(name for text in texts for name in re.findall(r"\b(\w+)\(", text))
    return sorted(named.values(), key=lambda one: -calls[one.short_name])[:_MAX_IN_README]


def _settings(editor: DraftEditor, plan: Plan, words: dict[str, str]) -> list[str]:
    rows = [f"| `{spelling}` | `{path}` |" for spelling, path in plan.settings[:_MAX_SYMBOLS]]
    head = words.get(_SETTINGS_HEAD, _SETTINGS_HEAD)
    table = [head, "|---|---|", *(row for row in rows if _may_write(editor, [row]))]
    return [f"# {words.get('Settings', 'Settings')}", "", *table]


def _settings_of(tree: Tree) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}
    # A sample file comes last, since the source that reads a setting says more about it.
    paths = (path for path in tree.files if ships(path) and not _FOR_DEVELOPERS.search(path))
    for path in sorted(paths, key=lambda path: not language_of(path)):
        for one in settings_in(path, tree.text(path) or ""):
            found.setdefault(one.spelling, path)
    return tuple(sorted(found.items()))


def _ways_to_run(tree: Tree) -> tuple[str, ...]:
    ways = [command for path, command in _RUNNERS.items() if path in tree]
    if re.search(r'"start" *:', tree.text("package.json") or ""):
        ways.append("npm start")
    mains = (path for path in tree.files if re.fullmatch(r"(cmd/[\w-]+/)?main\.go", path))
    ways += [f"go run ./{path.removesuffix('main.go')}".rstrip("/") for path in mains]
    return tuple(dict.fromkeys(ways))


def _reference(editor: DraftEditor, plan: Plan, words: dict[str, str]) -> list[str]:
    page = Markup(_REFERENCE, ())
    parts = [page.heading(words.get("API reference", "API reference"), 1)]
    listed = {symbol.name for symbol in plan.symbols}
    for symbol in plan.symbols[:_MAX_SYMBOLS]:
        member = symbol.owner in listed
        title = ".".join(symbol.name.split(".")[-2:]) if member else symbol.name
        # One signature or docstring that may not be written must not cost the whole page.
        forms = (symbol, replace(symbol, docstring=""), replace(symbol, docstring="", signature=""))
        sections = (_section(page, form, page.code(title), 2 + member) for form in forms)
        parts.append(next((lines for lines in sections if _may_write(editor, lines)), []))
    return _joined(parts)


def _section(page: Markup, symbol: Symbol, title: str, level: int) -> list[str]:
    code = page.block(symbol.signature, label_of(symbol.path) or "text") if symbol.signature else []
    return _joined([page.heading(title, level), code, [page.prose(summary(symbol.docstring))]])


def _may_write(editor: DraftEditor, lines: list[str]) -> bool:
    text = "\n".join(lines)
    hidden = MASK in text or editor.workspace.mask(text) != text
    return not (hidden or added_hazard(_REFERENCE, (), lines))


def _joined(parts: list[list[str]]) -> list[str]:
    return [line for part in parts if any(part) for line in ("", *part)][1:]


def _project(tree: Tree) -> Project | None:
    # A manifest that is missing or malformed says nothing, and the next one is tried.
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        whole = tomllib.loads(tree.text("pyproject.toml") or "")
        table = whole.get("project") or whole["tool"]["poetry"]
        about, scripts = str(table.get("description", "")), tuple(table.get("scripts", ()))
        return Project(str(table["name"]), about, "pip install .", scripts)
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        table = json.loads(tree.text("package.json") or "")
        name, programs = str(table["name"]), table.get("bin", {})
        commands = (name.rpartition("/")[2],) if isinstance(programs, str) else tuple(programs)
        return Project(name, str(table.get("description", "")), "npm install", commands)
    if module := re.search(r"^module +(\S+)", tree.text("go.mod") or "", re.MULTILINE):
        name = re.sub(r"/v\d+$", "", module[1]).rpartition("/")[2]
        return Project(name, install=f"go get {module[1]}")
    return None
