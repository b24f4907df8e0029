"""`/byleave ask` and `/byleave help`: the answer becomes a proposal for a reply."""

import re
from dataclasses import replace
from typing import NamedTuple

from byleave.accounts.owners import record_recipients
from byleave.ask.answerer import Repositories, open_answerer
from byleave.code.pull import pull_change
from byleave.core.pull import PullRequest
from byleave.core.text import shorten
from byleave.forges.address import parse_pull_url
from byleave.forges.connect import open_reader
from byleave.guard.markdown import code_span, inert, inert_line
from byleave.inbox.replies.proposal import MAX_CHARS, CommentDraft
from byleave.runs.runtime import Runtime
from byleave.worker.jobs.pulls import RunResult
from byleave.worker.jobs.replies import add_reply, reply_to
from byleave.worker.queue.attempt import Attempt, NotYetError
from byleave.worker.queue.kinds import AnswerWork

_QUOTED_CHARS = 300
_HELP = """Anyone with write access can start a comment with one of these:

- `/byleave review` reviews this pull request.
- `/byleave docs` drafts the docs that it needs.
- `/byleave ask QUESTION` answers a question about it or the repository.
- `/byleave help` shows this list."""


class _Reply(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    run: str | None = None
    complete: bool = True


def answer(attempt: Attempt, work: AnswerWork) -> RunResult:
    runtime = attempt.runtime
    if earlier := reply_to(runtime, work.url, work.comment):
        return RunResult(earlier.run, True, earlier.id)
    remote, number = parse_pull_url(work.url, runtime.settings)
    with open_reader(remote, runtime.settings, runtime.scope) as reader:
        pull = reader.pull(number)
    record_recipients(runtime, pull)
    reply = _reply(runtime, pull, work) if work.question else _Reply(_HELP)
    draft = CommentDraft(remote, number, work.comment, work.asker, reply.text, reply.notes)
    # From chat, so that no standing approval can cover what a model chose to say.
    proposal = add_reply(runtime, pull, work.comment, draft, reply.run, "chat")
    return RunResult(reply.run, reply.complete, proposal.id)


def _reply(runtime: Runtime, pull: PullRequest, work: AnswerWork) -> _Reply:
    # Tied to the change, it gets no private tracker's text, and as a viewer it proposes nothing.
    reach = Repositories(
        remotes=(pull.remote,), pinned=pull_change(pull, runtime.settings, runtime.scope)
    )
    viewer = replace(runtime, scope=replace(runtime.scope, role="viewer"))
    with open_answerer() as answerer:
        said = answerer.ask(viewer, work.question, repositories=reach)
    if said.retry_after:
        raise NotYetError(said.answer, said.retry_after)
    blocks = (
        f"{code_span(work.asker)} asked: {inert_line(shorten(work.question, _QUOTED_CHARS))}",
        _with_lists(inert(shorten(said.answer, MAX_CHARS // 6))),
    )
    notes = () if said.status == "answered" else (f"The question ended as {said.status}.",)
    return _Reply("\n\n".join(blocks), notes, said.run, said.status != "incomplete")


def _with_lists(text: str) -> str:
    """Gives an answer's lists their bullets back. Text with a code block is left as it is."""
    if "```" in text:
        return text
    # Only before a word or code, where no other block can start.
    text = re.sub(r"^\\- (?=[^\W\d]|`)", "- ", text, flags=re.MULTILINE)
    return re.sub(r"^(- .*\n)(?=[^-\n])", r"\1\n", text, flags=re.MULTILINE)
