"""The supervisor, the specialists and reflection, each with a model or with rules.

What only a model needs is imported where it is used, so that rules start quickly.
"""

from contextlib import suppress
from dataclasses import replace

from byleave.ask.agent.ports import Services
from byleave.ask.agent.specialists import ATTACHED, SPECIALISTS
from byleave.ask.agent.state import Choice, Part, Request, Task, Turn
from byleave.ask.agent.tool_runner import VIEWER, ToolRunner, status_of
from byleave.ask.replies.intents import INTENTS
from byleave.ask.rules import routing
from byleave.core.errors import ByleaveError, ForbiddenError, UnavailableError
from byleave.core.identity import now
from byleave.core.step import Step
from byleave.core.text import plural

MAX_DELEGATIONS = 4
_NOTHING_LEFT = "I found nothing in the tools' results that answers this."


async def supervise(turn: Turn, services: Services) -> None:
    if not turn.routed:
        if turn.by_model:
            try:
                await _route_by_model(turn, services)
            except UnavailableError as error:
                _fall_back(turn, error)
        if not turn.by_model:
            await _route_by_rules(turn, services)
        turn.routed = True
    elif turn.tasks and turn.parts and turn.parts[-1].status == "needs_input":
        turn.note("I left the rest of your message for after your answer; ask it again then.")
        turn.tasks = []
    if turn.tasks and turn.delegations >= MAX_DELEGATIONS:
        left = f"I take {MAX_DELEGATIONS} steps for one message, so ask again for the rest."
        turn.parts.append(Part("supervisor", left, "incomplete"))
        turn.tasks = []


async def specialise(turn: Turn, services: Services) -> None:
    task = turn.tasks.pop(0)
    turn.delegations += 1
    runner = ToolRunner(
        task.agent, turn, services, await services.tools(task.agent, _allowed(task, services))
    )
    try:
        if task.write and not services.may_write:
            raise ForbiddenError(VIEWER)
        if task.request:
            part = await _reply(runner, task.request)
        else:
            from byleave.ask.agent import analyst

            part = await analyst.work(runner, task)
    except ByleaveError as error:
        if isinstance(error, UnavailableError) and not (task.request or turn.proposal):
            _fall_back(turn, error)
            return
        part = Part(task.agent, str(error), status_of(error))
        if error.code == "which_repository":
            turn.focus.repo = ""
            turn.focus.pending = f"{turn.question.rstrip('?.')} in repo {{}}"
            turn.choices = [Choice(name) for name in services.repositories()]
    turn.parts.append(part)


async def reflect(turn: Turn, services: Services) -> None:
    """A template only copies from a result, so it is a model's words that are checked."""
    written = [(at, part) for at, part in enumerate(turn.parts) if part.by_model]
    if not written:
        return
    from byleave.ask.agent import analyst
    from byleave.ask.agent.reflection import ClaimChecker

    asked = "\n".join([*(question for question, _ in turn.history), turn.question])
    started, support = now(), ClaimChecker(turn.facts, asked)
    for at, part in written:
        if (lacking := support.lacks(part.text)) and part.agent in SPECIALISTS:
            with suppress(UnavailableError):  # Then the claims are removed, and that is said.
                agent = services.make_agent("reflection", await services.tools("reflection", ()))
                part.text = await analyst.repair(agent, turn, at, lacking) or part.text
        if lacking := support.lacks(part.text):
            turn.removed += lacking
            part.text = support.pruned(part.text)
    if not (turn.proposal or any(part.text.strip() for part in turn.parts)):
        turn.parts[-1].text, turn.parts[-1].status = _NOTHING_LEFT, "incomplete"
    if turn.removed:
        claims = plural(len(turn.removed), "claim")
        turn.note(f"I removed {claims} that the tools' results do not support.")
    seconds = round((now() - started).total_seconds(), 3)
    detail = f"Checked the answer, and removed {plural(len(turn.removed), 'claim')}"
    await services.journal.record(Step("reflection", "code", detail, started, seconds))


async def _reply(runner: ToolRunner, request: Request) -> Part:
    try:
        return await INTENTS[request.intent].reply(runner, request.args)
    except ByleaveError:
        if "or_issue" in request.args and (as_issue := await _as_an_issue(runner, request)):
            return as_issue
        raise


async def _as_an_issue(runner: ToolRunner, request: Request) -> Part | None:
    """For a number that is no pull request's."""
    intent, args = request.args["or_issue"]
    name = INTENTS[intent].agent
    other = replace(
        runner, name=name, tools=await runner.services.tools(name, SPECIALISTS[name].reads)
    )
    found = (await other.attempt("get_bug", key=args["key"])).data
    return await INTENTS[intent].reply(other, args) if found else None


async def _route_by_model(turn: Turn, services: Services) -> None:
    from byleave.ask.agent import supervisor

    chosen = await supervisor.route(turn, services)
    if chosen.off_topic:
        said = chosen.reply or routing.OFF_TOPIC
        turn.parts.append(Part("supervisor", said, "refused", by_model=bool(chosen.reply)))
    elif chosen.delegations:
        turn.tasks = supervisor.tasks_of(chosen)
    elif chosen.reply:
        turn.parts.append(Part("supervisor", chosen.reply, "needs_input", by_model=True))
    else:
        raise UnavailableError("The model chose no specialist.")
    turn.focus.pending = turn.focus.offer = ""


async def _route_by_rules(turn: Turn, services: Services) -> None:
    started = now()
    read = routing.route(turn.question, turn.focus)
    if isinstance(read, Part):
        # The question may be a fair one, which only the model could have answered.
        if turn.notes and read.status != "answered":
            read.status = "incomplete"
        turn.parts.append(read)
        return
    turn.tasks = [
        Task(INTENTS[one.intent].agent, write=INTENTS[one.intent].writes, request=one)
        for one in read
    ]
    detail = f"Routed by rules: {', '.join(one.intent for one in read)}"
    seconds = round((now() - started).total_seconds(), 3)
    await services.journal.record(Step("supervisor", "code", detail, started, seconds))


def _fall_back(turn: Turn, error: UnavailableError) -> None:
    turn.by_model = turn.routed = False
    turn.tasks, turn.parts, turn.delegations = [], [], 0
    turn.note(f"No model answered, so rules did. {error}")


def _allowed(task: Task, services: Services) -> tuple[str, ...]:
    """A write tool is offered only if the person's own message asked for a write."""
    if task.request and (few := INTENTS[task.request.intent].tools):
        return few
    specialist = SPECIALISTS[task.agent]
    tools = specialist.allowlist if task.write and services.may_write else specialist.reads
    return tuple(name for name in tools if not (task.request and name == ATTACHED))
