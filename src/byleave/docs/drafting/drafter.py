"""Drafts as runs: the rules first, then a model if there is one, then the proposal."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import msgspec

from byleave.code.snapshot_masking import mask_snapshot
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.identity import now
from byleave.core.loading import loading_libraries
from byleave.core.repo_config import RepoConfig
from byleave.core.step import Step
from byleave.core.text import plural
from byleave.docs.check import check_docs
from byleave.docs.drafting.bootstrap import draft_bootstrap, plan_bootstrap
from byleave.docs.drafting.draft import Draft, Task
from byleave.docs.drafting.progress import Progress
from byleave.docs.drafting.rules import draft_by_rules, pages_for
from byleave.docs.edits import considered
from byleave.docs.facts import wants_docs
from byleave.docs.names import ships
from byleave.inbox.delivery import Delivery, Posting
from byleave.models.names import parse_models
from byleave.runs.drive import drive
from byleave.runs.lease import Lease, new_lease
from byleave.runs.runtime import Runtime

Start = Callable[[Workspace], tuple[Draft, Task | None]]
"""Gives the draft so far, and what a model should add to it."""

Deliver = Callable[[Runtime, Workspace, Draft, Delivery, str, Progress], Posting]
"""Handed in, since the docs pull request that a draft may go to makes drafts of its own."""

KIND = "docs-draft"
_PAGES_SHOWN = 3


@dataclass(frozen=True)
class Drafted:
    """A run's result."""

    draft: Draft
    change: str
    """What it was drafted for, in words."""
    run: str
    posting: Posting | None = None


@dataclass(frozen=True)
class Given:
    change: Change
    config: RepoConfig
    draft: Draft
    task: Task | None
    delivery: Delivery | None


def for_change(workspace: Workspace) -> tuple[Draft, Task | None]:
    check = check_docs(workspace)
    draft = draft_by_rules(workspace, check)
    is_due = bool(check.needs_docs or draft.unmended or draft.left)
    shipped = any(file.hunks and ships(file.path) for file in considered(workspace))
    wanted = any(wants_docs(workspace, path) for path in workspace.files)
    if draft.failures or not (is_due or (shipped and wanted and check.targets)):
        return draft, None
    lines = {target.path: (target.line or 1) - 1 for target in check.targets}
    lines |= {one.beside.path: one.beside.line - 1 for one in check.reasons[::-1] if one.beside}
    focus = {path: lines[path] for path in pages_for(workspace, check)[:_PAGES_SHOWN]}
    focus |= {log.path: 0 for log in check.changelogs if log.needed and log.path in workspace.after}
    words = "Decide whether the change needs docs. If it does, bring the pages up to date."
    return draft, Task(words, focus, is_doubtful=not check.needs_docs)


def for_bootstrap(workspace: Workspace) -> tuple[Draft, Task | None]:
    draft = draft_bootstrap(workspace, plan_bootstrap(workspace))
    words = (
        "Give a new README.md a sentence on what the project is for, and one short usage example. "
        "Under a new table of settings, explain the few that a user must set."
    )
    focus = {file.path: 0 for file in draft.files if file.path != "docs/reference.md"}
    return draft, Task(words, focus, with_diff=False) if focus else None


def draft_workspace(
    runtime: Runtime, workspace: Workspace, progress: Progress, start: Start = for_change
) -> Drafted:
    """In a run of its own. Nothing is proposed."""
    with new_lease(runtime) as lease:
        return start_draft(lease, workspace, start, None, progress, None)


def start_draft(
    lease: Lease,
    workspace: Workspace,
    start: Start,
    delivery: Delivery | None,
    progress: Progress,
    deliver: Deliver | None,
) -> Drafted:
    parse_models(lease.runtime.settings.model)  # A wrong name is refused before any work.
    started = now()
    workspace.hide(lease.runtime.settings.secrets())
    draft, task = start(workspace)
    if task and lease.runtime.settings.model.name:  # Otherwise the run ends at once.
        mask_snapshot(workspace, lease.snapshot)
    change = workspace.change
    if task:
        draft = replace(draft, left=draft.left + lease.runtime.notes)
    config = msgspec.structs.replace(workspace.config, patterns=())
    given = Given(change, config, draft, task, delivery)
    title = workspace.mask(change.description)
    lease.start(KIND, change.repository, title, given, change.pull_number)

    def work() -> Drafted:
        edits = plural(sum(len(file.edits) for file in draft.files), "edit")
        seconds = round((now() - started).total_seconds(), 3)
        lease.record(Step("rules", "code", f"Drafted {edits}", started, seconds))
        return finish_draft(lease, workspace, given, progress, deliver)

    return drive(lease, work)


def finish_draft(
    lease: Lease, workspace: Workspace, given: Given, progress: Progress, deliver: Deliver | None
) -> Drafted:
    runtime, draft = lease.runtime, given.draft
    workspace.hide(runtime.settings.secrets())
    if given.task and runtime.settings.model.name:
        # LangGraph and the MCP client take longer to import than the rules take to run.
        with loading_libraries():
            from byleave.docs.drafting.prose import add_prose

        draft = add_prose(lease, workspace, draft, given.task, progress)
    result = Drafted(draft, workspace.mask(given.change.description), lease.run)
    if given.delivery and deliver:
        posting = deliver(runtime, workspace, draft, given.delivery, lease.run, progress)
        result = replace(result, posting=posting)
    lease.stop("incomplete" if draft.failures else "done", draft)
    return result
