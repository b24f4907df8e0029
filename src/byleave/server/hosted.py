"""The server's forms of commands that take a folder. Its callers may not name one.

Routes call those that read a repository through `Runtime.apart`.
"""

from dataclasses import replace

from byleave.accounts.repositories import find_repository, list_repositories
from byleave.bugs.locating.locate import Located, locate
from byleave.bugs.triage.suggesting import Triage, with_files
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import ForbiddenError, InputError
from byleave.docs import audit
from byleave.docs.checking import check_pull
from byleave.docs.drafting.drafter import Drafted, draft_workspace, for_bootstrap
from byleave.docs.report import DocsReport
from byleave.forges.clones import Clone
from byleave.review.analysis import analyze
from byleave.review.report import Report, build_report
from byleave.review.tools.checks import Passages, search_policy
from byleave.runs.runtime import Runtime
from byleave.store.runs import find_run, input_of
from byleave.tools.session import Session


def check_patch(runtime: Runtime, patch: str) -> Report:
    """The checks' report on the patch's hunks, since there is nothing to apply it to."""
    with Session(runtime.settings, runtime.scope, runtime.database).open(patch=patch) as workspace:
        report = build_report(workspace.change, analyze(workspace, runtime.settings))
    return replace(report, change=replace(report.change, description="a patch", notes=()))


def check_docs(runtime: Runtime, url: str) -> DocsReport:
    return check_pull(runtime.settings, runtime.scope, url)


def locate_bug(runtime: Runtime, key: str, repository: str, limit: int) -> Located:
    with _default_branch(runtime, repository) as workspace:
        return locate(runtime, key, workspace.after, limit)


def add_files(runtime: Runtime, found: Triage, repository: str) -> Triage:
    with _default_branch(runtime, repository) as workspace:
        return with_files(runtime, found, workspace.after)


def search_policies(runtime: Runtime, query: str, repository: str | None, path: str) -> Passages:
    remotes = (find_repository(runtime, repository).remote,) if repository else ()
    found = search_policy.handler(replace(session_of(runtime), remotes=remotes), query, path)
    assert isinstance(found, Passages)
    return found


def audit_docs(runtime: Runtime, repository: str) -> audit.Audit:
    with _default_branch(runtime, repository) as workspace:
        workspace.hide(runtime.settings.distinctive_secrets())
        return audit.audit_docs(workspace)


def bootstrap_docs(runtime: Runtime, repository: str) -> Drafted:
    with _default_branch(runtime, repository) as workspace:
        return draft_workspace(runtime, workspace, lambda _: None, start=for_bootstrap)


def require_hosted(runtime: Runtime, prefix: str) -> str:
    """The run's id. One that a terminal started may read or write the server's own disk."""
    with runtime.database.read() as connection:
        run = find_run(connection, runtime.scope, prefix)
        given = input_of(connection, runtime.scope, run.id) or {}
    connected = [each.remote.key for each in list_repositories(runtime)]
    outbox = (given.get("delivery") or {}).get("outbox")
    if outbox or given.get("folders") or run.repository not in (None, *connected):
        raise ForbiddenError(
            f"Run {run.id} is not on a connected repository; resume it where it was started."
        )
    return run.id


def _default_branch(runtime: Runtime, repository: str) -> Workspace:
    remote = find_repository(runtime, repository).remote
    clone = Clone(remote, runtime.settings, runtime.scope)
    if not (tip := clone.default_tip()):
        raise InputError(f"{remote.key} has no commit yet; push one first.")
    return Workspace(Change(remote.key, str(clone.folder), tip, tip, tip, "the default branch"))


def session_of(runtime: Runtime) -> Session:
    """It reaches the connected repositories in the caller's scope, and no folder."""
    remotes = tuple(each.remote for each in list_repositories(runtime))
    return Session(
        runtime.settings,
        runtime.scope,
        runtime.database,
        remotes=remotes,
        on_server=True,
        host=runtime.host,
    )
