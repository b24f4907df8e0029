"""Everything that writes to a tracker. Only the publisher may import this package."""

from collections.abc import Iterator
from contextlib import contextmanager

from byleave.core.bug_update import UpdateDraft
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.address import parse_remote_url
from byleave.trackers.hosted.api import open_issues
from byleave.trackers.jira.client import open_jira
from byleave.trackers.writing.hosted import HostedWriter
from byleave.trackers.writing.jira import JiraWriter
from byleave.trackers.writing.writer import BugWriter


@contextmanager
def open_writer(draft: UpdateDraft, settings: Settings, scope: Scope) -> Iterator[BugWriter]:
    if draft.kind == "jira":
        with open_jira(settings, scope, draft.url) as jira:
            yield JiraWriter(jira, draft.project or "", draft.native or "")
    else:
        with open_issues(parse_remote_url(draft.url, settings), settings, scope) as issues:
            yield HostedWriter(issues, draft.native or "")
