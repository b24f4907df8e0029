"""The writer's graph: write, check, repair once what was refused, and check again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

import msgspec
from langgraph.graph import END, START, StateGraph

from byleave.agents.calls import Agent
from byleave.agents.loop import converse
from byleave.agents.prompting import fenced, prompt
from byleave.core.errors import UnavailableError
from byleave.core.text import plural
from byleave.docs.drafting.suggestions import Suggestion, Suggestions
from byleave.models.protocol import Message, Request
from byleave.models.schemas import closed_object

TOOLS = (
    "read_file",
    "search_code",
    "read_diff",
    "find_references",
    "get_history",
    "get_public_api",
)

_TEXT = {"type": "string"}
_ACTION = {**_TEXT, "enum": ["replace", "before", "after"]}
_EDIT = closed_object(path=_TEXT, anchor=_TEXT, action=_ACTION, text=_TEXT, reason=_TEXT)
_SCHEMA = closed_object(remark=_TEXT, edits={"type": "array", "items": _EDIT})


@dataclass(frozen=True)
class Assignment:
    """It stays out of the graph's state, which every checkpoint copies."""

    task: str
    language: str
    material: Callable[[Sequence[Suggestion]], Sequence[tuple[str, str]]]
    """Headings and texts from the repository, with those of these edits made that pass."""
    vet: Callable[[Sequence[Suggestion]], list[str | None]]
    """For each edit, why it is refused."""


class State(TypedDict, total=False):
    edits: list[Any]
    faults: list[str | None]
    remark: str
    repaired: bool
    failure: str


def suggestions_of(state: dict[str, Any] | State) -> list[Suggestion]:
    return msgspec.convert(state["edits"], list[Suggestion])


@dataclass(frozen=True)
class Writer:
    assignment: Assignment
    agent: Agent
    progress: Callable[[str], None]

    def graph(self) -> StateGraph[Any]:
        graph = StateGraph(State)
        graph.add_node("write", self._write)
        graph.add_node("check", self._check)
        graph.add_node("repair", self._repair)
        graph.add_edge(START, "write")
        graph.add_edge("write", "check")
        graph.add_conditional_edges("check", _next, ["repair", END])
        graph.add_edge("repair", "check")
        return graph

    async def _write(self, state: State) -> State:
        self.progress(f"{self.agent.model.name} is writing.")
        return await self._ask(state, "write", "Write the edits")

    async def _check(self, state: State) -> State:
        finish_step = self.agent.start_step()
        faults = self.assignment.vet(suggestions_of(state))
        detail = f"Checked {plural(len(faults), 'edit')} and refused {sum(map(bool, faults))}"
        await self.agent.journal.record(finish_step("code", detail))
        return {"faults": faults}

    async def _repair(self, state: State) -> State:
        pairs = list(zip(state["edits"], state["faults"], strict=True))
        refused = [{**edit, "refused": fault} for edit, fault in pairs if fault]
        self.progress(f"{self.agent.model.name} is repairing {plural(len(refused), 'edit')}.")
        listing = msgspec.json.encode(refused).decode()[: self.agent.prompt_tokens // 2]
        answer = await self._ask(
            state, "repair", "Repair", prompt(__package__, "repair", refused=fenced(listing))
        )
        mended = answer.get("edits", [])
        # One that the model gave up stays, so that it is listed as dropped with its reason.
        unmended = [edit for edit, fault in pairs if fault]
        anchors = {(edit["path"], edit.get("anchor")) for edit in unmended}
        for edit in sorted(mended, key=lambda one: (one["path"], one.get("anchor")) not in anchors):
            if alike := [one for one in unmended if one["path"] == edit["path"]]:
                unmended.remove(min(alike, key=lambda one: one.get("anchor") != edit.get("anchor")))
        kept = [edit for edit, fault in pairs if not fault or edit in unmended]
        remark = state.get("remark", "")
        return {**answer, "edits": kept + mended, "remark": remark, "repaired": True}

    async def _ask(self, state: State, key: str, detail: str, *more: str) -> State:
        agent, assignment = self.agent, self.assignment
        material = assignment.material(suggestions_of(state))
        parts = [f"{heading}:\n{fenced(agent.mask(text))}" for heading, text in material]
        text = "\n\n".join([*parts, assignment.task, assignment.language, *more])
        messages = Message("system", prompt(__package__, "writer")), Message("user", text)
        try:
            async with agent.budget.turn():
                answer = await converse(
                    agent, key, detail, Request(messages, agent.tools, _SCHEMA), Suggestions
                )
        except UnavailableError as error:
            return {"failure": agent.mask(str(error))}
        return {"edits": msgspec.to_builtins(answer.edits), "remark": agent.mask(answer.remark)}


def _next(state: State) -> str:
    return "repair" if any(state["faults"]) and not state.get("repaired") else END
