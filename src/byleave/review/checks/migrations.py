"""Migrations that destroy data or break running code, and edits to those that may have run."""

import posixpath
import re
from collections.abc import Iterator

from byleave.code.workspace import Workspace
from byleave.core.change import SIDES, ChangedFile, Side
from byleave.core.finding import Finding, Place
from byleave.core.text import first_few
from byleave.review.check import CheckResult, Read, ReviewInput, as_one
from byleave.review.migrations import Framework, Step, forward_half, framework_of, harmful_steps

RULES = ("migration.destructive", "migration.breaking", "migration.edited")
# What one database wants and another does not: some keywords, and a schema before a name.
_DIALECT = re.compile(r"""\b(if exists|cascade|restrict|only|column)\b|\b\w++["`\]]?\.""")
_DESTROYS = (
    "This migration destroys data ({}), and undoing it will not bring that back; "
    "make sure that the data is kept elsewhere or not needed, and that no running code reads it."
)
_BREAKS = (
    "This migration renames something, or adds a required column with no default ({}), so code "
    "that is still running will fail; do it in two releases, or stop that code first."
)
_EDITED = (
    "This changes a migration that the target already has, and a database that has run it "
    "will not run it again; put the change in a new migration."
)


def check(review: ReviewInput) -> Iterator[CheckResult]:
    workspace = review.workspace
    files = sorted(review.files, key=lambda file: file.path)
    found = [(file, framework) for file in files if (framework := framework_of(file, workspace))]
    yield Read("migration", [file for file, _ in found])
    new_tables: set[str] = set()
    harms: dict[object, list[Finding]] = {}
    for file, framework in found:
        forward = forward_half(workspace.text(file), file.path, framework)
        steps = harmful_steps(forward, framework, new_tables if file.kind == "added" else set())
        if steps := [step for step in steps if step.line in file.added]:
            harms.setdefault(_cause(file, steps), []).append(_harm(file, steps))
    yield from (as_one(alike, workspace.config) for alike in harms.values())
    # Several migrations that go while another comes are being squashed.
    kinds = [file.kind for file, _ in found]
    squashed = "added" in kinds and kinds.count("deleted") > 1
    edited = [
        file
        for file, framework in found
        if file.kind != "added" and not (squashed and file.kind == "deleted")
        if file.old_path in workspace.target and _differs(file, framework, workspace)
    ]
    if edited:
        first, *others = edited
        side: Side = "new" if first.added else "old"
        yield Finding(
            "migration.edited",
            "warning",
            first.path,
            min(first.edited_on(side), default=None),
            _EDITED,
            side=side,
            subject="edited",
            related=tuple(Place(file.path) for file in others),
        )


def _cause(file: ChangedFile, steps: list[Step]) -> object:
    """A key that is equal for one migration as it is written for each of several databases."""
    worst = [step for step in steps if step.destroys] or steps
    lines = " ".join(file.added[line] for line in {step.line for step in worst})
    names = set(re.findall(r"\w+", _DIALECT.sub("", lines.lower())))
    return frozenset(step.table for step in worst), frozenset(names)


def _differs(file: ChangedFile, framework: Framework, workspace: Workspace) -> bool:
    """Whether it now runs something else, or under another name."""
    texts = [workspace.text(file, side) for side in SIDES]
    # Flyway and Prisma refuse a file whose checksum has changed.
    if re.search(r"(^|/)V\d[\d._]*__|/migration\.sql$", file.path) and texts[0] != texts[1]:
        return True
    old, new = (
        re.findall(r"\w+|[-+*/<>!]", forward_half(one, file.path, framework)) for one in texts
    )
    # Prisma and Diesel name a migration by its folder.
    names = (re.sub(r"/(migration|up|down)\.sql$", "", one) for one in (file.path, file.old_path))
    is_renamed = len(set(map(posixpath.basename, names))) > 1
    return old != new or (is_renamed and framework.name != "Alembic")


def _harm(file: ChangedFile, steps: list[Step]) -> Finding:
    worst = [step for step in steps if step.destroys] or steps
    names = first_few([f"`{name}`" for name in dict.fromkeys(step.name for step in worst)], 3)
    return Finding(
        "migration.destructive" if worst[0].destroys else "migration.breaking",
        "warning",
        file.path,
        worst[0].line,
        (_DESTROYS if worst[0].destroys else _BREAKS).format(names),
        evidence=file.added[worst[0].line].strip(),
        subject="forward",
        related=tuple(Place(file.path, one.line) for one in steps if one.line != worst[0].line),
    )
