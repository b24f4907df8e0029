"""Everything that writes to a tracker."""

from collections.abc import Iterator
from contextlib import contextmanager

from byleave.core.bug_update import UpdateDraft
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.address import parse_remote_url
from byleave.publish.trackers.hosted import HostedWriter
from byleave.publish.trackers.jira import JiraWriter
from byleave.publish.trackers.writer import BugWriter
from byleave.trackers.hosted.api import open_issues
from byleave.trackers.jira.client import open_jira


@contextmanager
def open_writer(draft: UpdateDraft, settings: Settings, scope: Scope) -> Iterator[BugWriter]:
    if draft.kind == "jira":
        with open_jira(settings, scope, draft.url) as jira:
            yield JiraWriter(jira, draft.project or "", draft.native or "")
    else:
        with open_issues(parse_remote_url(draft.url, settings), settings, scope) as issues:
            yield HostedWriter(issues, draft.native or "")
