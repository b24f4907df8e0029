"""Revising a draft as a person asks, by rules where they can and else with the model."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from byleave.code.request import as_it_stands
from byleave.code.workspace import Workspace
from byleave.core.errors import InputError, UnavailableError
from byleave.core.proposal import Proposal
from byleave.core.scratch import scratch_folder
from byleave.core.text import shorten
from byleave.docs.drafting.draft import Draft, Task
from byleave.docs.drafting.drafter import draft_workspace
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.progress import Progress
from byleave.docs.drafting.requests import Request, carry_out
from byleave.docs.proposal import KIND
from byleave.docs.pulls.proposal import PullKind, with_files
from byleave.docs.pulls.propose import OPENING
from byleave.inbox import decisions
from byleave.inbox.gate import gate_of
from byleave.runs.runtime import Runtime

_MAX_WORDS = 4000
_COMMENTED = (
    "The pages show a patch that is under review, and a maintainer has commented on it. If the "
    "comment asks for an edit or shows that the patch is wrong, make that edit and no other. If it "
    "asks a question or objects, confirm the facts and answer it in the remark, in the comment's "
    "language. If it needs no answer, as thanks do, leave the remark empty."
)
_NEEDS_MODEL = (
    'That request needs a model; set BYLEAVE_MODEL, or write it like `replace "a" with "b"` or '
    "`drop the changelog entry`."
)


@dataclass(frozen=True)
class Revised:
    outcome: Literal["revised", "answered", "needs_model", "refused", "failed"]
    """`refused`: it cannot be done as asked. `failed`: the model did, so it may work later."""
    draft: Draft
    """Unchanged, unless the outcome is `revised`."""
    message: str
    """What was done, or why not. It may quote the person or the model."""


def revise(
    runtime: Runtime, workspace: Workspace, draft: Draft, request: Request, progress: Progress
) -> Revised:
    """`workspace` has the docs without the draft's edits. The words are obeyed: mind whose."""
    if not request.words.strip():
        return Revised("refused", draft, "The request is empty; say what should change.")
    workspace.hide(runtime.settings.secrets())
    editor = DraftEditor(workspace, draft)
    start = editor.draft()
    try:
        if done := carry_out(editor, request):
            return Revised("revised", editor.draft(), workspace.mask(done))
    except InputError as error:
        return Revised("refused", draft, workspace.mask(str(error)))
    if not runtime.settings.model.name:
        return Revised("needs_model", draft, _NEEDS_MODEL)
    words = shorten(workspace.mask(request.words), _MAX_WORDS)
    focus = {request.path: (request.lines or (1, 1))[0] - 1} if request.path else {}
    place = f" about {request.path}, line {focus[request.path] + 1}" if request.path else ""
    task = Task(f"{_COMMENTED}\nThe comment{place}:\n{words}", focus)
    blank = replace(start, dropped=(), failures=(), remark="")
    new = draft_workspace(runtime, workspace, progress, start=lambda _: (blank, task)).draft
    if new.files == start.files:
        if new.failures:
            return Revised("failed", draft, new.failures[0])
        if not new.dropped:
            return Revised("answered", draft, new.remark)
        why = " ".join(one.reason for one in new.dropped)
        return Revised("refused", draft, f"{why} Ask in other words, or edit it by hand.")
    refused = "".join(f" Dropped an edit to {one.path}: {one.reason}" for one in new.dropped)
    return Revised("revised", new, f"{new.remark or 'Revised the draft.'}{refused}")


def revise_proposal(
    runtime: Runtime,
    seen: Proposal,
    words: str,
    progress: Progress,
    *,
    attended: bool,
    digest: str | None = None,
) -> Proposal:
    gate = gate_of(runtime)
    decisions.require_decidable(gate, seen, "edit", ("pending",), attended, digest)
    if seen.kind not in ("files", OPENING):
        raise InputError(f"A {seen.kind} proposal takes no request; use --text or --drop.")
    pull = PullKind().load(seen) if seen.kind == OPENING else None
    old = pull.commit.files if pull and pull.commit else KIND.load(seen)
    if any(file.deleted for file in old.files):
        raise InputError("A deletion cannot be revised; approve it or reject it.")
    with scratch_folder() as folder:
        change = old.source
        if change.snapshot:  # It ended with its run, and the working tree is what is left of it.
            change = replace(as_it_stands(Path(change.repository), folder), base=change.base)
        with Workspace(change) as workspace:
            result = revise(runtime, workspace, Draft(old.going), Request(words), progress)
    if result.outcome != "revised":
        why = result.message or "The model changed nothing; ask in other words, or edit it by hand."
        raise (UnavailableError if result.outcome == "failed" else InputError)(why)
    progress(result.message)
    lost = (f"Dropped an edit to {one.path}: {one.reason}" for one in result.draft.dropped)
    new = replace(old.with_files(result.draft.files), notes=(*old.notes, *lost))
    details = {"unattended": not attended, "request": shorten(gate.masked(words), 500)}
    if pull and pull.commit:
        opening = with_files(pull, new)
        return gate.redraft(seen, opening, "proposal.edit", details)
    return gate.redraft(seen, new, "proposal.edit", details)
