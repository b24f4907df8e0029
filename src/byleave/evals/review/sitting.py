"""Puts the cases to the real reviewer, one by one, and keeps what it has when it must stop."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from byleave.code.workspace import Workspace
from byleave.core.errors import ByleaveError
from byleave.core.identity import new_id
from byleave.core.usage import Usage
from byleave.evals.review.allowance import SpentError, for_next_review, inherit_caps
from byleave.evals.review.cases import ReviewedCase, Specimen
from byleave.evals.review.marking import marked, unmarked
from byleave.evals.suite import Trial
from byleave.jobs.outcome import Outcome
from byleave.jobs.review import ReviewOptions, review_change
from byleave.jobs.runs.drive import RunInterruptedError
from byleave.jobs.runtime import Runtime
from byleave.review.report import Report
from byleave.store.steps import steps_of

_MOST_UNANSWERED = 3


@dataclass
class Sitting:
    cases: list[ReviewedCase] = field(default_factory=list)
    stopped: str | None = None
    """Why the last cases were not reviewed."""
    interrupted: bool = False


class _DiffKeeper:
    diff = ""

    def checked(self, report: Report, workspace: Workspace) -> None:
        pass

    def progress(self, message: str) -> None:
        pass

    def finished(self, report: Outcome, workspace: Workspace) -> None:
        rows = []
        for path, file in workspace.files.items():
            for hunk in workspace.masked_hunks(file):
                rows += [f"{path} {hunk.header}", *(line.mark + line.text for line in hunk.lines)]
        self.diff = "\n".join(rows)


def sit(trial: Trial, specimens: Sequence[Specimen]) -> Sitting:
    sitting, runtime = Sitting(), trial.runtime
    model = runtime.settings.model.name
    runs = [new_id() for _ in specimens]
    try:
        if model and trial.operator:
            inherit_caps(trial.operator, runtime)
        for at, (specimen, run) in enumerate(zip(specimens, runs, strict=True), 1):
            case = _review(for_next_review(runtime) if model else runtime, specimen, run)
            sitting.cases.append(case)
            trial.progress(f"{at} of {len(specimens)}, {case.name}: {case.result}")
            if model and _unanswered(sitting.cases) and at < len(specimens):
                sitting.stopped = f"{model} answered none of the last {_MOST_UNANSWERED} reviews."
                break
    except (KeyboardInterrupt, RunInterruptedError):
        sitting.stopped, sitting.interrupted = "Interrupted.", True
    except SpentError as error:
        sitting.stopped = str(error)
    done = len(sitting.cases)
    for specimen, run in zip(specimens[done:], runs[done:], strict=True):
        # The review that was broken off may have been paid for in part.
        sitting.cases.append(replace(unmarked(specimen, "not_run"), usage=_usage(runtime, run)))
    return sitting


def _review(runtime: Runtime, specimen: Specimen, run: str) -> ReviewedCase:
    keeper, started = _DiffKeeper(), time.monotonic()
    try:
        report = review_change(runtime, specimen.change, ReviewOptions(run=run), keeper).report
        case = marked(specimen, report)
    except RunInterruptedError:
        raise
    except ByleaveError as error:
        case = unmarked(specimen, "incomplete", f"Incomplete: {error}")
    return replace(
        case,
        usage=_usage(runtime, run),
        seconds=round(time.monotonic() - started, 3),
        diff=keeper.diff if specimen.kind == "fix" else "",
    )


def _usage(runtime: Runtime, run: str) -> Usage:
    with runtime.database.read() as connection:
        steps = steps_of(connection, runtime.scope, [run])[run]
    return sum((step.usage for step in steps), Usage())


def _unanswered(cases: Sequence[ReviewedCase]) -> bool:
    last = cases[-_MOST_UNANSWERED:]
    silent = [one for one in last if one.result == "incomplete" and not one.usage.output_tokens]
    return len(silent) == _MOST_UNANSWERED
