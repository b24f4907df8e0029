"""The public API, and what a change does to it."""

import re
from dataclasses import dataclass
from typing import Literal

from byleave.code.api.model import ApiChange, ChangeKind, Symbol, SymbolKind
from byleave.code.api.surface import diff_api, has_api, public_api
from byleave.code.workspace import Workspace
from byleave.core.change import Side
from byleave.core.errors import InputError, NotFoundError
from byleave.core.text import shorten
from byleave.tools.paging import Offset, Paged, clip, page
from byleave.tools.reading import tidy_path
from byleave.tools.session import Session
from byleave.tools.tool import ChangeName, Repo, tool

_DOC_CHARS = 600
_MAX_LISTED = 10


@dataclass(frozen=True)
class Offered:
    name: str
    kind: SymbolKind
    path: str
    line: int
    signature: str
    doc: str
    deprecated: bool
    private_package: bool
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class PublicApi(Paged):
    symbols: list[Offered]
    unparsed: dict[str, str]


@dataclass(frozen=True)
class Difference:
    name: str
    kind: ChangeKind
    description: str
    breaking: bool
    path: str
    line: int
    old_signature: str | None
    new_signature: str | None
    callers: list[str]
    total_callers: int


@dataclass(frozen=True)
class ApiDifferences(Paged):
    change: str
    changes: list[Difference]
    confirmed: bool | None
    unparsed: dict[str, str]


@tool("docs")
def get_public_api(
    session: Session,
    path: str = "",
    symbol: str = "",
    side: Side = "new",
    offset: Offset = 0,
    repo: Repo = "",
    change: ChangeName = "",
) -> PublicApi:
    """Public Python, TypeScript, JavaScript and Go symbols with signatures and doc comments.
    Narrow by file or folder (path), or to one symbol and its members."""
    with session.open_files(repo, change) as workspace:
        _require_whole_files(workspace)
        tree = workspace.after if side == "new" else workspace.before
        prefix = tidy_path(path).strip("/").removeprefix("." * (path.strip() == "."))
        prefix += "/" * bool(prefix and prefix not in tree)
        if prefix and not any(one.startswith(prefix) and has_api(one) for one in tree.files):
            raise NotFoundError(
                f"There is no Python, TypeScript, JavaScript or Go file at {path!r}; "
                "find one with search_code, or omit path."
            )
        surface = public_api(tree, prefix)
        found = [one for one in surface.symbols if _means(symbol, one.name, *one.aliases)]
        if symbol and not found and not surface.unparsed:
            raise NotFoundError(f"There is no public symbol {symbol!r}; omit symbol to list all.")
        described = (_offered(session, workspace, one) for one in found)
        shown = page(described, offset, session.page_tokens, "symbols")
    return PublicApi(shown.items, surface.unparsed, **shown.paging)


@tool("docs")
def diff_public_api(
    session: Session,
    symbol: str = "",
    kind: Literal["any", ChangeKind] = "any",
    offset: Offset = 0,
    repo: Repo = "",
    change: ChangeName = "",
) -> ApiDifferences:
    """What the change does to the public API, breaks first, with the callers left. To confirm a
    claim give symbol, and optionally kind; confirmed is null if unparsed files leave it open."""
    with session.open(repo, change) as workspace:
        _require_whole_files(workspace)
        diff = diff_api(workspace)
        found = [one for one in diff.changes if _concerns(one, symbol)]
        matching = [one for one in found if kind in ("any", one.kind)]
        # A claim of the wrong kind is answered with what did happen to the symbol.
        listed = sorted(found if symbol else matching, key=lambda one: not one.breaking)
        described = (_difference(session, workspace, one) for one in listed)
        shown = page(described, offset, session.page_tokens, "changes")
    decided = symbol and (matching or not diff.unparsed)
    return ApiDifferences(
        workspace.change.description,
        shown.items,
        bool(matching) if decided else None,
        diff.unparsed,
        **shown.paging,
    )


def _require_whole_files(workspace: Workspace) -> None:
    if workspace.change.hunks_only:
        raise InputError("The patch does not apply, so its API is not known; use read_diff.")


def _means(wanted: str, *names: str) -> bool:
    """`Client` and `Client.send` both mean `package.Client.send`."""
    pattern = rf"(^|[./]){re.escape(wanted.strip().removesuffix('()'))}($|\.)"
    return not wanted or any(re.search(pattern, name) for name in names)


def _concerns(change: ApiChange, wanted: str) -> bool:
    return _means(wanted, change.name, *change.aliases, (change.new or change.symbol).name)


def _masked(session: Session, workspace: Workspace, text: str, path: str) -> str:
    return clip(session.mask_own(workspace.mask(text, path)))


def _offered(session: Session, workspace: Workspace, symbol: Symbol) -> Offered:
    return Offered(
        symbol.name,
        symbol.kind,
        symbol.path,
        symbol.line,
        _masked(session, workspace, symbol.signature, symbol.path),
        shorten(_masked(session, workspace, symbol.docstring, symbol.path), _DOC_CHARS),
        symbol.deprecated,
        symbol.package.private,
        symbol.aliases[:_MAX_LISTED],
    )


def _difference(session: Session, workspace: Workspace, change: ApiChange) -> Difference:
    symbol = change.new or change.symbol
    old, new = (
        text and _masked(session, workspace, text, symbol.path)
        for text in (change.old_signature, change.new_signature)
    )
    return Difference(
        change.name,
        change.kind,
        _masked(session, workspace, change.description, symbol.path),
        change.breaking,
        symbol.path,
        symbol.line,
        old,
        new,
        [f"{path}:{line}" for path, line in change.callers[:_MAX_LISTED]],
        len(change.callers),
    )
