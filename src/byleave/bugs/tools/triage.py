"""Triage as a tool. Unlike the other answers, it may read a repository."""

from typing import Annotated

from byleave.bugs.filters import Filter
from byleave.bugs.tools.operations import as_tool
from byleave.bugs.triage.suggesting import Triage, triage, with_files
from byleave.core.operation import Arg, Limit, Offset, Operation, Paging
from byleave.tools.session import Session


def _triage(
    session: Session,
    keys: Annotated[list[str] | None, Arg(hint="Omit for new and unsorted reports")] = None,
    project: str | None = None,
    files: Annotated[bool, Arg(hint="Also rank files; slow")] = False,
    repo: str | None = None,
    offset: Offset = 0,
    limit: Limit = 5,
) -> Triage:
    """Suggests each report's component, assignee, priority and duplicates, and what it lacks."""
    found = triage(session, keys or (), Filter(project=project), offset, limit)
    return session.apart(_add_files, found, repo or "") if files or repo else found


def _add_files(session: Session, found: Triage, repo: str) -> Triage:
    with session.target(repo) as tree:
        return with_files(session, found, tree)


_PAGING = Paging("results", "total")
TOOLS = [as_tool(Operation(_triage, "triage_bugs", "", "", "triage_bugs", _PAGING, ""))]
