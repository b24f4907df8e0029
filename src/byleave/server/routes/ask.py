"""Questions, whole or streamed, and the caller's threads."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from fastapi import FastAPI, Request, Response

from byleave.accounts.callers import Caller
from byleave.ask import threads
from byleave.ask.answer import Answer, Listener
from byleave.core.errors import TooManyError
from byleave.core.step import Step
from byleave.runs.runtime import Runtime
from byleave.server.bodies import Body, Line, Prose
from byleave.server.callers import Me, Viewer, lane
from byleave.server.errors import EXPLAINED, Problem, explain, problem
from byleave.server.hosted import session_of
from byleave.server.paging import Page, Paged
from byleave.server.routing import EVENT_STREAM, PULSE_SECONDS, Router, event_stream, turn_in

if TYPE_CHECKING:
    from byleave.ask.answerer import Answerer

router = Router("ask")


class Question(Body, frozen=True):
    """With no `thread`, it starts a new one."""

    question: Prose
    thread: Line | None = None


@dataclass(frozen=True)
class ChatEvent:
    """`started`, then any number of `step`, and last `answer` or `error`."""

    type: Literal["started", "step", "answer", "error"]
    thread: str | None = None
    run: str | None = None
    step: Step | None = None
    answer: Answer | None = None
    error: Problem | None = None


class _LazyAnswerer:
    """Opens the answerer for the first question, since its libraries are slow to import."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._lock = stack, threading.Lock()
        self._answerer: Answerer | None = None

    def ask(
        self, runtime: Runtime, me: Caller, body: Question, listener: Listener | None = None
    ) -> Answer:
        with self._lock:
            from byleave.ask.answerer import Repositories, open_answerer

            answerer = self._answerer = self._answerer or self._stack.enter_context(open_answerer())
        reach = Repositories(remotes=session_of(runtime).remotes, on_server=True)
        answer = answerer.ask(
            runtime, body.question, body.thread, reach, listener, attended=me.attends
        )
        if answer.retry_after:
            raise TooManyError(answer.answer, answer.retry_after)
        return answer


class _Relay:
    def __init__(self, tell: Callable[[ChatEvent], object]) -> None:
        self._tell = tell

    def started(self, thread: str, run: str) -> None:
        self._tell(ChatEvent("started", thread, run))

    def step(self, step: Step) -> None:
        self._tell(ChatEvent("step", step=step))


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    with ExitStack() as stack:
        app.state.answerer, app.state.answering = _LazyAnswerer(stack), set()
        yield


@router.post("/ask", lane="questions")
def ask(request: Request, runtime: Viewer, me: Me, body: Question) -> Answer:
    """Answers from the organisation's bugs and connected repositories."""
    answerer: _LazyAnswerer = request.app.state.answerer
    return answerer.ask(runtime, me, body)


@router.post("/chat", lane="questions", answer=ChatEvent, media_type=EVENT_STREAM)
async def chat(request: Request, runtime: Viewer, me: Me, body: Question) -> Response:
    """The same, with each step as it ends. The thread gets the answer even if nobody listens."""
    state, loop = request.app.state, asyncio.get_running_loop()
    events: asyncio.Queue[ChatEvent | Exception] = asyncio.Queue()
    relay = _Relay(lambda event: loop.call_soon_threadsafe(events.put_nowait, event))

    async def answer() -> None:
        try:
            async with turn_in(request, "questions", watched=False):
                done = await lane(request, "questions").start(
                    lambda: state.answerer.ask(runtime, me, body, relay)
                )
            events.put_nowait(ChatEvent("answer", done.thread, done.run, answer=done))
        except Exception as error:  # noqa: BLE001 - the stream reports it
            events.put_nowait(error)

    task = asyncio.create_task(answer())
    state.answering.add(task)
    task.add_done_callback(state.answering.discard)
    # What is refused before the run starts gets a status of its own.
    if isinstance(first := await events.get(), Exception):
        raise first
    return event_stream(_follow(request, first, events))


@router.get("/threads")
def list_threads(runtime: Viewer, paging: Paged) -> Page[threads.ThreadSummary]:
    """The caller's own, the latest first."""
    end = paging.offset() + paging.limit
    found = threads.list_threads(runtime, end + 1)
    return Page(found[paging.offset() : end], paging.next_offset(len(found)))


@router.get("/threads/{thread}")
def get_thread(runtime: Viewer, thread: str) -> threads.Conversation:
    """Every question and answer in it."""
    return threads.show_thread(runtime, thread)


async def _follow(
    request: Request, first: ChatEvent, events: "asyncio.Queue[ChatEvent | Exception]"
) -> AsyncIterator[ChatEvent | None]:
    event: ChatEvent | Exception = first
    yield first
    while isinstance(event, ChatEvent) and event.type != "answer":
        try:
            event = await asyncio.wait_for(events.get(), PULSE_SECONDS)
        except TimeoutError:
            yield None
            continue
        if isinstance(event, ChatEvent):
            yield event
        elif isinstance(event, EXPLAINED):
            yield ChatEvent("error", error=explain(request, event)[1])
        else:
            yield ChatEvent("error", error=problem(500, "byleave failed; its run has the cause."))
