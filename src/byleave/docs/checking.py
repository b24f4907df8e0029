"""Checking the docs for a local change or a pull request. Nothing is stored."""

from pathlib import Path

from byleave.code.request import ChangeRequest, resolve_change
from byleave.code.workspace import Workspace
from byleave.core.repo_config import RepoConfig
from byleave.core.scope import Scope
from byleave.core.scratch import scratch_folder
from byleave.core.settings import Settings
from byleave.docs.check import check_docs
from byleave.docs.report import DocsReport, build_report


def check_local(request: ChangeRequest, config: RepoConfig | None = None) -> DocsReport:
    with (
        scratch_folder() as folder,
        Workspace(resolve_change(request, Path(folder, "snapshot")), config) as workspace,
    ):
        return build_report(workspace, check_docs(workspace))


def check_pull(
    settings: Settings, scope: Scope, url: str, config: RepoConfig | None = None
) -> DocsReport:
    # A local change need not pay for an HTTP client.
    from byleave.code.pull import change_at

    change = change_at(url, settings, scope)
    with Workspace(change, config) as workspace:
        return build_report(workspace, check_docs(workspace))
