"""A specialist with a model: it calls tools, and then finishes, asks or delegates."""

import re
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import Struct

from byleave.agents.calls import Agent, request_tokens
from byleave.agents.loop import REPAIR_TOKENS, clipped, converse
from byleave.agents.prompting import fenced, prompt
from byleave.ask.agent import recovery
from byleave.ask.agent.evidence import keys_in, mentions
from byleave.ask.agent.reflection import KEY
from byleave.ask.agent.specialists import SPECIALISTS
from byleave.ask.agent.state import Fact, Part, Task, Turn
from byleave.ask.agent.supervisor import briefing
from byleave.ask.agent.tool_runner import ToolRunner
from byleave.ask.replies import changes
from byleave.ask.rules.words import is_english
from byleave.core.tool_result import ToolResult
from byleave.models.protocol import Message, Request, ToolSpec
from byleave.models.schemas import closed_object

_MAX_CANDIDATES = 8
_UNNAMED_SHORTLIST = 3
_NAMES_TOKENS = 800
_LISTING = ("search_bugs", "query_bugs")
_COMPARES = re.compile(
    r"(?i)\b(compar|riskie[rs]|wors[et]|most (risk|serious|urgent|import|danger|critic)|versus|vs\b"
    r"|сравн|порівн|опасн|небезпечн|рискован|ризиков)"
)


class Finish(Struct, frozen=True):
    answer: str
    needs_input: bool = False
    shortlist: list[str] = []
    delegate: str | None = None


_SCHEMA = closed_object(
    shortlist={"type": "array", "items": {"type": "string"}},
    answer={"type": "string"},
    needs_input={"type": "boolean"},
    delegate={"type": "string", "enum": ["none", *SPECIALISTS]},
)


@dataclass(frozen=True)
class _Recovering:
    """The model's view of the tools: a miss comes back with what a search found."""

    runner: ToolRunner

    @property
    def specs(self) -> tuple[ToolSpec, ...]:
        return self.runner.tools.specs

    async def call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        runner = self.runner
        result = await runner.call(name, arguments)
        if result.code not in ("no_file", "no_bug", "not_found"):
            return result
        if result.code == "no_file" and runner.offers("search_code"):
            near = await recovery.files_like(runner, str(arguments.get("path")))
        elif result.code == "no_bug" and runner.offers("search_bugs"):
            bugs = await recovery.bugs_like(runner, str(arguments.get("key")))
            near = [f"{key} ({title})" for key, title in bugs]
        else:
            runner.turn.note(_tried(name, result.text))
            return replace(result, text=f"{result.text} Search for it by name, if a tool can.")
        return replace(result, text=f"{result.text} Near matches: {', '.join(near) or 'none'}.")


async def work(runner: ToolRunner, task: Task) -> Part:
    turn, key = runner.turn, f"task{runner.turn.delegations}"
    await _look_up_names(runner)
    before, waiting = len(turn.facts), turn.proposal
    if task.agent == "reviewer" or (task.agent == "docs_writer" and task.write):
        # These have graphs of their own, whose findings and edits are checked already.
        job = changes.review if task.agent == "reviewer" else changes.draft_docs
        said = await job(runner, {"change": task.change, "post": task.write})
        if task.write or said.status != "answered" or is_english(turn.question):
            return said
    agent = runner.services.make_agent(runner.name, _Recovering(runner))
    async with agent.budget.turn():
        request = _request(agent, turn, task, turn.facts[before:], with_tools=True)
        done = await converse(agent, key, "Answer", request, Finish, needs_tools=True)
        for shortfall in agent.shortfalls:
            turn.note(shortfall)
        if turn.proposal != waiting:
            # A model's word on a write could say that it is done, so code says what it is.
            return Part(runner.name, "")
        for attempt in range(2):
            if done.needs_input or not await _fetch_candidates(runner, task, done, before):
                break
            request = _request(
                agent, turn, task, turn.facts[before:], prompt(__package__, "compare")
            )
            done = await converse(agent, f"{key}/compare{attempt}", "Compare", request, Finish)
    if done.delegate in SPECIALISTS and done.delegate != task.agent:
        passed_on = _passed_on(task, done.delegate)
        if all(one.agent != done.delegate for one in turn.tasks):
            turn.tasks.append(passed_on)
    return _part(runner, turn.facts[before:], done)


def _part(runner: ToolRunner, own: list[Fact], done: Finish) -> Part:
    """The answer, which is incomplete unless some result of a tool stands behind it."""
    turn = runner.turn
    _follow(turn, own, done.answer)
    for problem in runner.tools.unavailable:
        turn.note(problem)
    if done.needs_input:
        return Part(runner.name, done.answer, "needs_input", by_model=True)
    # Some servers drop the tools without a word.
    if not (own or turn.parts or turn.history or turn.tasks):
        turn.note("The model called no tool, so nothing here is checked; try `byleave doctor`.")
        return Part(runner.name, done.answer, "incomplete", by_model=True)
    failed = bool(own) and all(fact.error for fact in own)
    if failed:
        turn.note(_tried(own[-1].tool, own[-1].error))
    return Part(runner.name, done.answer, "incomplete" if failed else "answered", by_model=True)


def _tried(tool: str, error: str | None) -> str:
    return f"I tried {tool}, which failed: {error}"


async def _look_up_names(runner: ToolRunner) -> None:
    """They tell an analyst when the data ends, and save it a turn."""
    if runner.offers("query_bugs") and all(
        one.tool != "find_bug_names" for one in runner.turn.facts
    ):
        await runner.attempt("find_bug_names", words=runner.turn.question)


def _passed_on(task: Task, agent: str) -> Task:
    """A specialist has read strangers' text, so it passes on neither words nor leave to write."""
    return Task(agent, task.text, task.change, compare=task.compare)


async def repair(agent: Agent, turn: Turn, at: int, lacking: list[str]) -> str:
    part = turn.parts[at]
    demand = prompt(
        __package__, "repair", answer=fenced(part.text), claims=fenced("\n".join(lacking))
    )
    facts = [fact for fact in turn.facts if fact.agent == part.agent] or turn.facts
    request = _request(agent, turn, Task(part.agent), facts, demand)
    async with agent.budget.turn():
        return (await converse(agent, f"reflect{at}", "Mend the answer", request, Finish)).answer


async def _fetch_candidates(runner: ToolRunner, task: Task, done: Finish, since: int) -> bool:
    """Whether the model compared a bug that it had not read. If so, it has been fetched now."""
    turn = runner.turn
    comparing = task.compare or len(done.shortlist) > 1 or _COMPARES.search(turn.question)
    if not (comparing and runner.offers("get_bug")):
        return False
    own = turn.facts[since:]
    listed = [key for fact in own if fact.tool in _LISTING for key in keys_in(fact.data)]
    named = [key for key in listed if mentions(done.answer, key)]
    wanted = list(dict.fromkeys([*KEY.findall(turn.question), *done.shortlist, *named]))
    if len(wanted) < 2:
        wanted = list(dict.fromkeys([*wanted, *listed[:_UNNAMED_SHORTLIST]]))
    if len(wanted) > _MAX_CANDIDATES:
        turn.note(f"I compared only the first {_MAX_CANDIDATES} of {len(wanted)} candidates.")
    read = {str(fact.arguments.get("key")).upper() for fact in own if fact.tool == "get_bug"}
    unread = [key for key in wanted[:_MAX_CANDIDATES] if key.upper() not in read]
    for key in unread:
        await runner.attempt("get_bug", key=key)
    return bool(unread)


def _request(
    agent: Agent,
    turn: Turn,
    task: Task,
    facts: list[Fact],
    demand: str = "",
    with_tools: bool = False,
) -> Request:
    lines = [briefing(turn)]
    lines += [f"Your part of it: {task.text}"] * (task.text not in ("", turn.question))
    lines += [f"The change: {task.change}"] * bool(task.change)
    known = (fact.data for fact in turn.facts if fact.tool == "find_bug_names" and fact.data)
    if with_tools and (names := next(known, None)):
        shown = msgspec.json.encode({k: v for k, v in names["names"].items() if v}).decode()
        room = min(agent.prompt_tokens // 10, _NAMES_TOKENS)
        lines.append(f"The tracker's data ends on {names['basis']['as_of']}; ages count to then.")
        lines.append(f"Some of its names:\n{fenced(clipped(shown, room))}")
    if with_tools and (found := "\n".join(part.text for part in turn.parts)):
        lines.append(f"Others have answered their parts:\n{fenced(clipped(found, 500))}")
    system = Message("system", SPECIALISTS[task.agent].prompt)
    tools = agent.toolbox.specs if with_tools else ()
    bare = Request((system, Message("user", "\n\n".join([*lines, demand]))), tools, _SCHEMA)
    room = (agent.prompt_tokens - request_tokens(bare) - REPAIR_TOKENS) // (1 + with_tools)
    for fact in facts:
        result = fact.error or msgspec.json.encode(fact.data).decode()
        shown = clipped(result, max(room // len(facts) - 60, 0))
        lines.append(f"Result of {fact.tool} {fact.arguments}:\n{fenced(shown)}")
    return replace(bare, messages=(system, Message("user", "\n\n".join([*lines, demand]).strip())))


def _follow(turn: Turn, facts: list[Fact], answer: str) -> None:
    """Keeps the focus, so that rules can take over the conversation."""
    focus = turn.focus
    for fact in (one for one in facts if one.data):
        if change := fact.arguments.get("change"):
            focus.change, focus.last = str(change), "change"
        elif keys := [key for key in keys_in(fact.data) if mentions(answer, key)]:
            focus.bug, focus.bugs, focus.last = keys[0], keys, "bug"
        elif fact.tool == "read_file":
            focus.path, focus.last = str(fact.arguments["path"]), "path"
