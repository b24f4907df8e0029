"""Answering questions. An answerer keeps a model's MCP client open for the next one."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from byleave.accounts.spending import within_caps
from byleave.ask.agent.guards import MAX_CHARS
from byleave.ask.agent.state import Focus, Turn
from byleave.ask.answer import Answer, Listener, NoListener
from byleave.ask.deciding import Decision, read_decision
from byleave.ask.engines import Engine, require_engine, run_group_chat
from byleave.ask.services import RunServices
from byleave.ask.turns import advance_turn, conclude
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import InputError
from byleave.core.identity import new_id, now
from byleave.core.loading import loading_libraries
from byleave.core.pull import Remote
from byleave.core.text import shorten
from byleave.guard.personal import mask_personal
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line
from byleave.models.names import parse_models
from byleave.runs.drive import drive, run_while_held
from byleave.runs.lease import Lease, new_lease
from byleave.runs.runtime import Runtime
from byleave.store import threads
from byleave.store.threads import Exchange, Thread
from byleave.tools.session import Session

if TYPE_CHECKING:
    from byleave.ask.mcp_link import Link

KIND = "ask"
_REMEMBERED = 6
_TITLE_CHARS = 80


@dataclass(frozen=True)
class Repositories:
    """What a question may be about."""

    folders: Mapping[str, Path] = field(default_factory=dict)
    remotes: tuple[Remote, ...] = ()
    pinned: Change | None = None
    """The only change that it may be about. Private trackers are then out of its reach."""
    on_server: bool = False


@dataclass(frozen=True)
class _Given:
    thread: str
    folders: dict[str, str]
    remotes: tuple[Remote, ...]
    turn: Turn
    engine: Engine = "langgraph"
    pinned: Change | None = None
    on_server: bool = False


class Answerer:
    """Any number of threads may ask at once, each as its own `runtime`'s user."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup, self._linking = cleanup, threading.Lock()
        self._link: Link | None = None

    def ask(
        self,
        runtime: Runtime,
        question: str,
        thread: str | None = None,
        repositories: Repositories | None = None,
        listener: Listener | None = None,
        *,
        attended: bool = False,
        engine: Engine = "langgraph",
    ) -> Answer:
        """`attended` says that a person is at a terminal or signed in, for a decision's record."""
        listener = NoListener() if listener is None else listener
        repositories = repositories or Repositories()
        parse_models(runtime.settings.model)  # A wrong name is refused before any work.
        require_engine(engine, runtime.settings)
        runtime, question = within_caps(runtime), _masked(runtime, question)
        found, earlier, waiting = _open_thread(runtime, thread, question)
        decision = read_decision(question) if len(question) <= MAX_CHARS else None
        if decision and (shown := _meant(decision, earlier, waiting)):
            from byleave.ask.decided import decide_in_chat

            listener.started(found.id, shown.run)
            return decide_in_chat(runtime, shown, question, decision, attended)
        if waiting and _woke(runtime, waiting):
            earlier = _open_thread(runtime, found.id, question)[1]
        focus = msgspec.convert({**found.focus, "private": found.private}, Focus)
        if pinned := repositories.pinned:
            focus.last, focus.change = "change", pinned.pull or ""
        # What the guard turned away must not reach a model as history.
        history = [(one.question, one.answer) for one in earlier if one.status != "refused"]
        # A model has no say in a decision, even one that comes too late.
        is_decision = decision is not None and not decision.is_reply
        by_model = bool(runtime.settings.model.name) and not is_decision
        turn = Turn(question, history, focus, by_model, news=_news(earlier))
        folders = {name: str(path) for name, path in repositories.folders.items()}
        remotes, on_server = repositories.remotes, repositories.on_server
        given = _Given(found.id, folders, remotes, turn, engine, pinned, on_server)
        with new_lease(runtime) as lease:
            lease.start(KIND, None, "a question", given)
            listener.started(found.id, lease.run)
            return drive(lease, lambda: self.answer(lease, given, listener))

    def answer(self, lease: Lease, given: _Given, listener: Listener) -> Answer:
        services = RunServices(lease, listener)
        work = partial(self._advance, lease, services, given)
        if given.turn.by_model:
            link = self._linked(lease.runtime)
            services.connection = link.connection
            turn = link.run_while_held(lease, work)
        else:
            turn = run_while_held(lease, work())
        turn.answer = "\n\n".join((*turn.news, turn.answer, *lease.runtime.notes))
        return conclude(lease, services, given.thread, given.turn.question, turn, keep_focus=True)

    def _linked(self, runtime: Runtime) -> "Link":
        with self._linking:
            if self._link is None:
                with loading_libraries():
                    from byleave.ask.mcp_link import open_link
                self._link = self._cleanup.enter_context(open_link(runtime))
            return self._link

    async def _advance(self, lease: Lease, services: RunServices, given: _Given) -> Turn:
        runtime, folders = lease.runtime, {name: Path(one) for name, one in given.folders.items()}
        services.session = Session(
            runtime.settings,
            runtime.scope,
            runtime.database,
            folders,
            run=lease.run,
            remotes=given.remotes,
            origin="chat",
            on_server=given.on_server,
            host=runtime.host,
        )
        async with AsyncExitStack() as stack:
            if given.pinned:
                workspace = stack.enter_context(Workspace(given.pinned))
                services.session = replace(services.session, pinned=workspace)
            if given.turn.by_model:
                from byleave.agents.wiring import open_agent_factory

                factory = open_agent_factory(lease, services.journal, services.mask)
                services.factory = await stack.enter_async_context(factory)
                services.session = replace(
                    services.session, page_tokens=services.factory.page_tokens
                )
                if given.engine == "autogen":
                    return await run_group_chat(lease, services, given.turn)
            return await advance_turn(lease, services, given.turn)


@contextmanager
def open_answerer() -> Iterator[Answerer]:
    with ExitStack() as cleanup:
        yield Answerer(cleanup)


def resume_run(lease: Lease, watcher: object) -> Answer:
    """The answer of a run that waited for a decision, or that was interrupted."""
    with lease.runtime.database.read() as connection:
        waiting = threads.still_waiting(connection, lease.runtime.scope, run=lease.run)
    if waiting:
        from byleave.ask.decided import report_decision

        return report_decision(lease, waiting[-1])
    runtime, given = lease.runtime, msgspec.convert(lease.given(), _Given)
    with runtime.database.read() as connection:
        threads.find_thread(connection, runtime.scope, given.thread)  # Only its owner may.
    with open_answerer() as answerer:
        return answerer.answer(lease, given, NoListener())


def _masked(runtime: Runtime, question: str) -> str:
    """Enough is kept of a long one for the input guard to see that it is too long."""
    text = question.strip().replace("\0", "").encode("utf-8", "replace").decode()
    if not text:
        raise InputError('The question is empty; try "how many open bugs are there?".')
    masked = mask(text[: 4 * MAX_CHARS], known=runtime.settings.secrets())
    return masked if len(text) <= MAX_CHARS else masked[:MAX_CHARS].ljust(MAX_CHARS + 1, "…")


def _open_thread(
    runtime: Runtime, prefix: str | None, question: str
) -> tuple[Thread, list[Exchange], list[Exchange]]:
    """The thread, its last exchanges, and those whose runs wait."""
    scope = runtime.scope
    if prefix is None:
        title = shorten(one_line(mask_personal(question)), _TITLE_CHARS)
        thread = Thread(new_id(), title, {}, False, now(), now())
        with runtime.database.write() as connection:
            threads.add_thread(connection, scope, thread)
        return thread, [], []
    with runtime.database.read() as connection:
        thread = threads.find_thread(connection, scope, prefix)
        earlier = threads.last_exchanges(connection, scope, thread.id, _REMEMBERED)
        # Read again, since `private` must be no older than the words that it guards.
        thread = threads.find_thread(connection, scope, thread.id)
        return thread, earlier, threads.still_waiting(connection, scope, thread=thread.id)


def _woke(runtime: Runtime, waiting: list[Exchange]) -> bool:
    from byleave.inbox.actions import wake_chats

    return wake_chats(runtime, waiting)


def _news(earlier: list[Exchange]) -> list[str]:
    """What came of the decisions that were made elsewhere since the user last spoke."""
    since = list(takewhile(lambda one: not one.question, reversed(earlier)))
    return [one.answer for one in reversed(since) if one.status != "awaiting_approval"]


def _meant(decision: Decision, earlier: list[Exchange], waiting: list[Exchange]) -> Exchange | None:
    """The exchange that is decided: the one named, or just shown, or the only one that waits."""
    if decision.proposal:
        named = (one for one in waiting if (one.proposal or "").startswith(decision.proposal))
        return next(named, None)
    if waiting and waiting[-1] == earlier[-1]:
        return waiting[-1]
    return waiting[0] if len(waiting) == 1 and not decision.is_reply else None
