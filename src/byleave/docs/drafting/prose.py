"""The model's part of a draft: hands the writer its material, and keeps what passes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from byleave.agents.wiring import open_agents
from byleave.code.pages import as_read
from byleave.code.workspace import Workspace
from byleave.core.text import shorten
from byleave.docs.agent.writer import TOOLS, Assignment, Writer, suggestions_of
from byleave.docs.drafting.draft import Draft, Task
from byleave.docs.drafting.language import language_of_docs, wants_russian
from byleave.docs.drafting.markup import Markup
from byleave.docs.drafting.material import material_for
from byleave.docs.drafting.suggestions import Suggestion, Vetting
from byleave.guard.terminal import one_line
from byleave.runs.drive import run_while_held
from byleave.runs.graphs import advance
from byleave.runs.lease import Lease

_MAX_BYTES = 48_000
_MAX_REMARK = 2000
_FIXED_TOKENS = 1500


def add_prose(
    lease: Lease, workspace: Workspace, draft: Draft, task: Task, progress: Callable[[str], None]
) -> Draft:
    """A model that fails leaves the draft as it was, with the failure."""
    configured = language_of_docs(workspace)
    vetting = Vetting(workspace, draft, wants_russian(workspace) if configured else None)

    async def work() -> Draft:
        async with open_agents(lease, workspace, "docs") as make_agent:
            agent = await make_agent("docs-writer", TOOLS)
            # Half of the context is left for tool results and a repair.
            room = min(max(agent.prompt_tokens - _FIXED_TOKENS, 200) * 3 // 2, _MAX_BYTES)

            def material(edits: Sequence[Suggestion]) -> list[tuple[str, str]]:
                made, faults = vetting(edits)
                refused = (one for one, fault in zip(edits, faults, strict=True) if fault)
                places = dict(filter(None, map(vetting.place_of, refused)))
                shown = Task(task.words, places, task.with_diff) if places else task
                return material_for(workspace, made, shown, room)

            assignment = Assignment(
                agent.mask(task.words),
                _language(workspace, configured, task),
                material,
                lambda suggestions: vetting(suggestions)[1],
            )
            state = await advance(lease, Writer(assignment, agent, progress).graph(), {"edits": []})
        result, _ = vetting(suggestions_of(state))
        remark = shorten(workspace.mask(state.get("remark", "")), _MAX_REMARK)
        left = (*_still_due(result, draft), *agent.shortfalls)
        result = replace(result, left=left, remark=remark)
        if failure := state.get("failure"):
            result = replace(result, failures=(*result.failures, failure))
        return result

    return run_while_held(lease, work())


def _language(workspace: Workspace, configured: str | None, task: Task) -> str:
    if configured:
        return f"Write in this language: {shorten(one_line(configured), 40)}."
    pages = (Markup(path, (workspace.after.text(path) or "").split("\n")) for path in task.focus)
    russian = ", ".join(page.path for page in pages if page.russian)
    hint = f" These are in Cyrillic, such as Russian: {one_line(russian)}." if russian else ""
    return f"Write in the language of the page that you edit.{hint}"


def _still_due(result: Draft, before: Draft) -> list[str]:
    """The rules' to-dos, less those whose subject or page the model has written."""
    old = {(file.path, line) for file in before.files for edit in file.edits for line in edit.new}
    new = {(file.path, line) for file in result.files for edit in file.edits for line in edit.new}
    paths = {path for path, _ in new - old}
    text = "\n".join(as_read(path, line) for path, line in new - old)

    def is_written(note: str) -> bool:
        subject = "".join(note.split("`")[1:2]).rpartition(".")[2]
        return subject in text if subject else note.split()[0] in paths

    return [note for note in result.left if not is_written(note)]
