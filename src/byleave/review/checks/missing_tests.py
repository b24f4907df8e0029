"""Source that changes while no test does."""

import re
from collections.abc import Iterator

from byleave.code.paths import is_source, is_test, language_of
from byleave.code.syntax import comments, of_kinds, parse, without_layout
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.finding import Finding
from byleave.review.check import ReviewInput

_INLINE_TEST = re.compile(r"\s*(#\[(\w+::)?test\]|>>> )")
# Lines that give a test nothing to hold on to.
_INERT = re.compile(
    r"""\s*$|(import|from \S+ import) |.{0,40}version\w*\b.{0,20}[=:] *["']v?\d""", re.IGNORECASE
)
_TYPESCRIPT = (
    "import_statement",
    "type_annotation",
    "interface_declaration",
    "type_alias_declaration",
)
_DECLARATIONS = {
    "python": ("import_statement", "import_from_statement", "future_import_statement", "type"),
    "typescript": _TYPESCRIPT,
    "tsx": _TYPESCRIPT,
}


def check(review: ReviewInput) -> Iterator[Finding]:
    workspace = review.workspace
    if any(map(is_test, workspace.files)):
        return
    sources = [file for file in review.files if _may_need_test(file)]
    if not sources or any(_INLINE_TEST.match(line) for f in sources for line in f.added.values()):
        return
    if not any(is_test(path) and language_of(path) for path in workspace.after.files):
        return
    sources.sort(key=lambda file: -len(file.added))
    if file := next((file for file in sources if _behaviour_changes(file, workspace)), None):
        message = (
            "Source code changed and no test did; add a test if the behaviour is new or fixed."
        )
        yield Finding("tests.missing", "note", file.path, None, message, subject="no test")


def _may_need_test(file: ChangedFile) -> bool:
    if file.kind == "deleted" or file.path.endswith((".pyi", ".d.ts")) or not is_source(file.path):
        return False
    return not all(map(_INERT.match, (*file.added.values(), *file.removed.values())))


def _behaviour_changes(file: ChangedFile, workspace: Workspace) -> bool:
    language = language_of(file.path) or ""
    return _bare(workspace.text(file, "old"), language) != _bare(workspace.text(file), language)


def _bare(text: str, language: str) -> str:
    """The code without its comments, docstrings, imports, types and layout."""
    root, inert = parse(text, language).root(), comments(text, language)
    if language in _DECLARATIONS:
        inert += of_kinds(root, _DECLARATIONS[language])
    if language == "python":
        inert += root.find_all(kind="string", inside={"kind": "expression_statement"})
    pieces, start = [], 0
    for first, end in sorted((node.range().start.index, node.range().end.index) for node in inert):
        pieces.append(text[start:first])
        start = max(start, end)
    # An annotation leaves its `:` or `->` behind.
    return without_layout("".join([*pieces, text[start:]])).replace("->", "").replace(":", "")
