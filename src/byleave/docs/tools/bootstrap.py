"""What a repository with no docs should get first."""

from dataclasses import dataclass

from byleave.docs.drafting.bootstrap import Planned, Project, plan_bootstrap
from byleave.docs.drafting.markup import summary
from byleave.tools.paging import Offset, Paged, clip, page
from byleave.tools.session import Session
from byleave.tools.tool import Repo, tool

_MAX_PATHS = 20


@dataclass(frozen=True)
class Entry:
    name: str
    signature: str
    summary: str


@dataclass(frozen=True)
class BootstrapPlan(Paged):
    project: Project
    missing: list[Planned]
    existing: list[str]
    unparsed: list[str]
    symbols: list[Entry]


@tool("docs")
def plan_docs_bootstrap(session: Session, offset: Offset = 0, repo: Repo = "") -> BootstrapPlan:
    """Says whether the repository lacks a README or a reference, and gives the facts to write
    them from: name, install command, commands and public symbols."""
    with session.open_files(repo) as workspace:
        plan = plan_bootstrap(workspace)
    entries = (
        Entry(one.name, clip(one.signature), clip(summary(session.mask(one.docstring))))
        for one in (plan.symbols if plan.pages else ())
    )
    shown = page(list(entries), offset, session.page_tokens * 4 // 5, "symbols")
    return BootstrapPlan(
        plan.project,
        list(plan.pages),
        list(plan.existing[:_MAX_PATHS]),
        unparsed=list(plan.unparsed)[:_MAX_PATHS],
        symbols=shown.items,
        **shown.paging,
    )
