"""What is wrong in all the docs, with no change in hand."""

from dataclasses import dataclass

from byleave.docs import audit
from byleave.docs.result import Reason, StaleLine
from byleave.tools.paging import Offset, Paged, page
from byleave.tools.session import Session
from byleave.tools.tool import Repo, tool


@dataclass(frozen=True)
class Audited(audit.Audit, Paged):
    pass


@tool("docs")
def audit_docs(session: Session, offset: Offset = 0, repo: Repo = "") -> Audited:
    """Checks all docs for removed names, dead links and settings that no page mentions."""
    with session.open_files(repo) as workspace:
        workspace.hide(session.settings.distinctive_secrets())
        found = audit.audit_docs(workspace)
    rows: list[object] = [*found.stale, *found.undocumented]
    shown = page(rows, offset, session.page_tokens, "findings")
    return Audited(
        pages=found.pages,
        stale=[row for row in shown.items if isinstance(row, StaleLine)],
        undocumented=[row for row in shown.items if isinstance(row, Reason)],
        not_run=found.not_run,
        **shown.paging,
    )
