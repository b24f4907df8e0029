"""One run that reads a reply to a finding, and proposes the answer."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import msgspec
from msgspec.structs import replace as amend

from byleave.code.kingfisher import hide_scanned_secrets
from byleave.code.pull import pull_change, readable
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from byleave.core.file_text import split_lines
from byleave.core.identity import digest
from byleave.core.proposal import STEERABLE
from byleave.core.pull import PullRequest, ReviewedPull, Thread
from byleave.core.text import plural, shorten
from byleave.forges.connect import open_reader
from byleave.forges.reader import ForgeReader
from byleave.guard.markdown import code_span
from byleave.inbox import actions
from byleave.inbox.delivery import Delivery, Posting
from byleave.inbox.gate import Gate, gate_of
from byleave.inbox.markers import own_comments
from byleave.review.comments.draft import ReviewDraft
from byleave.review.comments.ledger import read_ledger
from byleave.review.replies.proposal import KIND, ReplyDraft
from byleave.review.replies.threads import MAX_IN_A_PULL, OpenThread, open_threads
from byleave.runs import drive
from byleave.runs.lease import Lease, new_lease
from byleave.runs.local_clone import in_local_clone
from byleave.runs.runtime import Runtime
from byleave.store import runs

_log = logging.getLogger(__name__)

_COMMENT_CHARS = 2000
_REPLY_CHARS = 2000
_LINES_AROUND = 40
_MAX_EVIDENCE = 3


@dataclass(frozen=True)
class _RunInput:
    change: Change
    draft: ReplyDraft
    """All but the model's part."""
    finding: str
    thread: str
    delivery: Delivery


def unanswered(runtime: Runtime, reader: ForgeReader, pull: PullRequest) -> list[OpenThread]:
    """Those whose last reply no run has finished with. None without a model, or past the cap.

    A withdrawal that waits is for the code as it was, so after a push its reply is due again.
    """
    if not runtime.settings.model.name or pull.state != "open":
        return []
    gate = gate_of(runtime)
    earlier = gate.listed(kind="reply", target=pull.url)
    for one in earlier:
        if one.state == "pending" and one.version != pull.head and KIND.load(one).withdraws:
            with suppress(ConflictError):
                gate.supersede(one, f"{pull.url} has moved on since this withdrawal was written.")
    try:
        threads = list(
            open_threads(reader.comments(pull.number), reader.login(), cache(reader.may_write))
        )
    except ForbiddenError as error:  # The token may review, and may not ask who can write.
        _log.warning("No reply on %s is answered: %s", pull.url, error)
        return []
    states = ((one, _state_of(runtime, run_id(runtime, pull, one))) for one in threads)
    due = [one for one, state in states if state in (None, *runs.OPEN)]
    return due[: max(MAX_IN_A_PULL - len(earlier), 0)]


def run_id(runtime: Runtime, pull: PullRequest, thread: OpenThread) -> str:
    """The model reads a reply once, even if it then says nothing, unless its answer goes stale."""
    comment = thread.said[-1].id
    stale = gate_of(runtime).listed(["superseded"], kind="reply", target=pull.url)
    tries = sum(
        KIND.load(one).thread.comment == comment and one.version != pull.head for one in stale
    )
    return digest(runtime.scope.org, pull.url, str(comment), str(tries))[:12]


def answer(runtime: Runtime, pull: PullRequest, thread: OpenThread, how: Delivery) -> Posting:
    """The proposal, which is sent if it has leave. A run that was cut off goes on."""
    run = run_id(runtime, pull, thread)
    if _state_of(runtime, run):
        resumed = drive.resume(runtime, run, lambda _: None)
        assert isinstance(resumed, Posting)
        return resumed
    change = pull_change(pull, runtime.settings, runtime.scope)
    with new_lease(runtime, run) as lease, Workspace(change) as workspace:
        hide_scanned_secrets(workspace, runtime.settings)
        given = _input(gate_of(runtime), workspace, pull, thread, how)
        title = f"A reply on {workspace.mask(change.description)}"
        lease.start("reply", change.repository, title, given, pull.number)
        return drive.drive(lease, lambda: _finish(lease, workspace, given))


def resume_run(lease: Lease, watcher: object) -> Posting:
    given, settings = msgspec.convert(lease.given(), _RunInput), lease.runtime.settings
    if not settings.model.name:
        raise InputError(f"Run {lease.run} needs a model; set BYLEAVE_MODEL and resume it again.")
    with Workspace(in_local_clone(lease.runtime, given.change)) as workspace:
        hide_scanned_secrets(workspace, settings)
        return _finish(lease, workspace, given)


def _state_of(runtime: Runtime, run: str) -> runs.State | None:
    with suppress(NotFoundError), runtime.database.read() as connection:
        return runs.find_run(connection, runtime.scope, run).state
    return None


def _input(
    gate: Gate, workspace: Workspace, pull: PullRequest, thread: OpenThread, how: Delivery
) -> _RunInput:
    def plain(text: str) -> str:
        return shorten(gate.masked(workspace.mask(readable(text))), _COMMENT_CHARS)

    last, finding = thread.said[-1], thread.finding
    draft = ReplyDraft(
        pull=ReviewedPull(
            pull.remote, pull.number, pull.author, pull.base_branch, plain(pull.title)
        ),
        entry=amend(thread.entry, line=finding.line or thread.entry.line),
        finding=finding.id,
        thread=Thread.of(last),
        asker=last.author,
        objection=plain(last.body),
        text="",
        withdraws=False,
    )
    names = ("byleave" if own_comments([one], one.author) else one.author for one in thread.said)
    said = (f"{name}:\n{plain(one.body)}" for name, one in zip(names, thread.said, strict=True))
    found = f"{draft.entry.location}\n{plain(finding.body)}"
    return _RunInput(workspace.change, draft, found, "\n\n".join(said), how)


def _finish(lease: Lease, workspace: Workspace, given: _RunInput) -> Posting:
    runtime, posting = lease.runtime, Posting("nothing_new")
    gate, draft = gate_of(runtime), _judged(lease, workspace, given)
    url, repository = given.change.pull or "", given.change.repository
    earlier = gate.listed(kind="reply", target=url)
    proposal = next((one for one in earlier if one.run == lease.run), None)
    if proposal is None:
        for one in earlier:
            if one.state == "pending" and KIND.load(one).finding == given.draft.finding:
                gate.supersede(one, "There has been another reply since.")
        if draft:
            where = {"target": url, "repository": repository, "version": given.change.head}
            origin, whole = given.delivery.origin, _with_summary(gate, draft)
            proposal = gate.add(gate.new("reply", whole, origin=origin, run=lease.run, **where))
    if proposal:
        sent = actions.send_if_allowed(runtime, proposal, lambda _: None, yes=given.delivery.yes)
        posting = Posting(sent.state, actions.describe(runtime, sent))
    lease.stop("done", posting)
    return posting


def _judged(lease: Lease, workspace: Workspace, given: _RunInput) -> ReplyDraft | None:
    """The draft with the model's answer, or None if it has nothing to say."""
    # LangGraph and the MCP client are slow to import, and most pull requests have no reply.
    from byleave.agents.wiring import open_agents
    from byleave.review.agent.replier import TOOLS, Judgement, judge

    gate, entry = gate_of(lease.runtime), given.draft.entry

    def lines(path: str) -> list[str]:
        text = workspace.after.text(path) if path in workspace.after else None
        return split_lines(gate.masked(workspace.mask(text or "", path)))

    async def work() -> Judgement:
        first = max((entry.line or 1) - _LINES_AROUND, 1)
        near = enumerate(lines(entry.path)[first - 1 : first + 2 * _LINES_AROUND], first)
        code = "\n".join(f"{number} {shorten(text, 300)}" for number, text in near)
        async with open_agents(lease, workspace, "review") as make_agent:
            agent = await make_agent("replier", TOOLS)
            return await judge(agent, given.finding, code or "The file is gone.", given.thread)

    said = drive.run_while_held(lease, work())
    if said.outcome == "silent" or not said.reply.strip():
        return None
    places = [_place_of(one.path, lines(one.path), one.quote, one.line) for one in said.evidence]
    text = shorten(gate.masked(workspace.mask(said.reply.strip())), _REPLY_CHARS)
    if shown := list(dict.fromkeys(filter(None, places)))[:_MAX_EVIDENCE]:
        text += f"\n\nSee {', '.join(map(code_span, shown))}."
    missing = places.count(None)
    notes = (f"The model cited {plural(missing, 'line')} that the code does not have.",) * bool(
        missing
    )
    return amend(given.draft, text=text, withdraws=said.outcome == "withdrawn", notes=notes)


def _place_of(path: str, lines: list[str], quote: str, near: int) -> str | None:
    """Where the quote's first line really is."""
    wanted = "".join(quote.strip().partition("\n")[0].split())
    found = [at for at, text in enumerate(lines, 1) if wanted and wanted in "".join(text.split())]
    return f"{path}:{min(found, key=lambda at: abs(at - near))}" if found else None


def _with_summary(gate: Gate, draft: ReplyDraft) -> ReplyDraft:
    if not draft.withdraws:
        return draft
    remote, number = draft.pull.remote, draft.pull.number
    posted = gate.listed(["published"], kind="review", target=remote.pull_url(number))
    own = (msgspec.convert(one.draft, ReviewDraft) for one in posted if one.origin not in STEERABLE)
    with open_reader(remote, gate.settings, gate.scope) as reader:
        ledger = read_ledger(reader.comments(number), reader.login())
    return draft.withdrawing(ledger, next(own, None))
