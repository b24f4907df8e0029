"""Deciding by rules what a change means for the docs."""

from byleave.code.api.surface import diff_api
from byleave.code.workspace import Workspace
from byleave.docs.result import DocsCheck, Reason


def check_docs(workspace: Workspace) -> DocsCheck:
    diff = diff_api(workspace)
    reasons = tuple(
        Reason("api", f"`{c.name}` {c.description}.", c.name, c.symbol.path, c.symbol.line, c.kind)
        for c in diff.changes
    )
    return DocsCheck(bool(reasons), False, reasons, (), (), diff.changes, (), diff.unparsed)
