"""Each request that rules can read, with the specialist whose tools carry it out."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from byleave.ask.agent.state import Part
from byleave.ask.agent.tool_runner import ToolRunner
from byleave.ask.replies import bugs, changes, files, one_bug, writes
from byleave.ask.replies.wording import Data


@dataclass(frozen=True)
class Intent:
    agent: str
    reply: Callable[[ToolRunner, Data], Awaitable[Part]]
    writes: bool = False
    tools: tuple[str, ...] = ()
    """If it needs only these of its specialist's, the others are not loaded."""


INTENTS = {
    "review": Intent("reviewer", changes.review),
    "review_post": Intent("reviewer", changes.review, writes=True),
    "change_summary": Intent("reviewer", changes.summary),
    "docs_check": Intent("docs_writer", changes.check_docs),
    "docs_draft": Intent("docs_writer", changes.draft_docs, writes=True),
    "api_changes": Intent("docs_writer", changes.api_changes),
    "public_api": Intent("docs_writer", files.public_api),
    "policy": Intent("policy", files.policy),
    "pull_info": Intent("repository", changes.info),
    "pull_list": Intent("repository", changes.open_pulls),
    "pull_comments": Intent("repository", changes.comments),
    "change_files": Intent("repository", changes.files),
    "change_diff": Intent("repository", changes.diff),
    "file_read": Intent("repository", files.read),
    "code_search": Intent("repository", files.search),
    "file_write": Intent("repository", writes.write_file, writes=True),
    "file_edit": Intent("repository", writes.edit_file, writes=True),
    "file_delete": Intent("repository", writes.delete_file, writes=True),
    "bug": Intent("bug_analyst", one_bug.detail),
    "bug_history": Intent("bug_analyst", one_bug.history),
    "bug_related": Intent("bug_analyst", one_bug.related),
    "bug_locate": Intent("bug_analyst", one_bug.locate),
    "bug_compare": Intent("risk_analyst", one_bug.compare),
    "bug_update": Intent("bug_analyst", writes.update_bug, writes=True),
    "bugs": Intent("bug_analyst", bugs.answer, tools=("find_bug_names",)),
    "next_page": Intent("bug_analyst", bugs.next_page),
}
