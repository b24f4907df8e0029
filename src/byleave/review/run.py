"""Reviewing a change, with or without a model."""

import time
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol, runtime_checkable

import msgspec

from byleave.code.kingfisher import hide_scanned_secrets
from byleave.code.request import ChangeRequest, resolve_change
from byleave.code.snapshot_masking import mask_snapshot
from byleave.code.workspace import Workspace
from byleave.core.change import Change
from byleave.core.errors import InputError
from byleave.core.finding import Finding
from byleave.core.identity import now
from byleave.core.loading import loading_libraries
from byleave.core.repo_config import Depth, RepoConfig
from byleave.core.step import Step
from byleave.core.text import shorten
from byleave.git.cache import cache_of
from byleave.guard.secrets import mask
from byleave.inbox.delivery import Delivery, Posting
from byleave.inbox.gate import gate_of
from byleave.inbox.mutes import all_mutes, muted_in
from byleave.models.names import import_backends, parse_models
from byleave.review.analysis import Analysis, analyze
from byleave.review.carrying import Memory, carry
from byleave.review.check import NotRun
from byleave.review.claims import Answer
from byleave.review.findings import finalize, with_muted_fingerprints
from byleave.review.outcome import Outcome
from byleave.review.own_agent import Prepared, prepare, with_answer
from byleave.review.past_bugs import links_of, stays_private
from byleave.review.pulls.memory import memorise, reader_of, recall
from byleave.review.report import Report, build_report, with_findings, without_muted
from byleave.review.summaries import has_structure
from byleave.review.unread import Unread, unread_files
from byleave.review.vetting import OVER_BUDGET
from byleave.runs.drive import drive
from byleave.runs.lease import Lease, new_lease
from byleave.runs.local_clone import in_local_clone
from byleave.runs.runtime import Runtime
from byleave.store.readings import Reader

_MAX_DISCUSSION = 8000
_NO_LONGER_PRIVATE = (
    "This run read a private tracker, and the repository is no longer known to be private; "
    "review it again."
)


@dataclass(frozen=True)
class ReviewOptions:
    config: RepoConfig | None = None
    sarif: tuple[Path, ...] = ()
    discussion: str = ""
    """A pull request's title, description and comments. Untrusted, and only its start is used."""
    delivery: Delivery | None = None
    run: str | None = None
    """The id that its run is to have."""
    depth: Depth | None = None
    """For every file. None leaves it to the repository's settings."""
    answer: Answer | None = None
    """What the user's own coding agent found."""
    title: str = ""
    """The pull request's, by which its run is found."""


@dataclass(frozen=True)
class Reviewed:
    """A review run's result."""

    report: Outcome


class Watcher(Protocol):
    """Follows a review as it goes. The workspace is open only during the call."""

    def checked(self, report: Report, workspace: Workspace) -> None:
        """The checks are done, and something slow comes next: a model, or posting."""

    def progress(self, message: str) -> None:
        """One line on what the model is doing."""

    def finished(self, report: Outcome, workspace: Workspace) -> None: ...


class Unwatched:
    """For a review that nobody follows."""

    def checked(self, report: Report, workspace: Workspace) -> None:
        pass

    def progress(self, message: str) -> None:
        pass

    def finished(self, report: Outcome, workspace: Workspace) -> None:
        pass


@runtime_checkable
class ProposingWatcher(Protocol):
    """A watcher with a proposal of its own, which is to arrive together with the review's."""

    def before_proposal(self) -> None: ...


@dataclass(frozen=True)
class _RunInput:
    """What a resume starts from. The checks are not run again: their input may be gone."""

    change: Change
    config: RepoConfig
    analysis: Analysis
    discussion: str
    delivery: Delivery | None = None
    needs_model: bool = True
    reader: Reader | None = None
    memory: Memory = field(default_factory=dict)
    """What still holds of the reader's earlier work. Its findings are among those of `analysis`."""
    carried: int = 0
    spares: tuple[Finding, ...] = ()
    """Its findings that were beyond the comment budget."""
    confidential: bool = False
    """The run may have read a private tracker's text."""
    dropped: dict[str, int] = field(default_factory=dict)
    """How many of a coding agent's findings did not hold, by reason."""


def review(
    runtime: Runtime, request: ChangeRequest, options: ReviewOptions, watcher: Watcher
) -> Outcome:
    with new_lease(runtime) as lease:
        change = resolve_change(request, lease.snapshot)
        return _start(lease, change, options, watcher).report


def review_change(
    runtime: Runtime, change: Change, options: ReviewOptions, watcher: Watcher
) -> Reviewed:
    """The caller keeps the change's commits in place for as long as the run may be resumed."""
    with new_lease(runtime, options.run) as lease:
        return _start(lease, change, options, watcher)


def prepare_change(runtime: Runtime, change: Change, options: ReviewOptions) -> Prepared:
    """What a coding agent needs to review it. Nothing is stored."""
    with _opened(runtime, change, options) as workspace:
        links = links_of(runtime, change, lambda: stays_private(runtime, change, None))
        analysis = analyze(workspace, runtime.settings, options.sarif, links)
        return prepare(
            workspace, runtime.settings, analysis, _discussion(runtime, workspace, options), links
        )


def _opened(runtime: Runtime, change: Change, options: ReviewOptions) -> Workspace:
    workspace = Workspace(change, options.config, cache_of(runtime.settings, runtime.scope))
    if options.depth:
        paths = ("*",) if options.depth == "thorough" else ()
        workspace.config = msgspec.structs.replace(workspace.config, thorough=paths)
    return workspace


def _discussion(runtime: Runtime, workspace: Workspace, options: ReviewOptions) -> str:
    masked = mask(workspace.mask(options.discussion), known=runtime.settings.secrets())
    return shorten(masked, _MAX_DISCUSSION)


def resume_run(lease: Lease, watcher: Watcher) -> Reviewed:
    given = msgspec.convert(lease.given(), _RunInput)
    change = in_local_clone(lease.runtime, given.change)
    given = replace(given, change=change)
    if given.needs_model and not lease.runtime.settings.model.name:
        raise InputError(f"Run {lease.run} needs a model; set BYLEAVE_MODEL and resume it again.")
    cache = cache_of(lease.runtime.settings, lease.runtime.scope)
    with Workspace(change, given.config, cache) as workspace:
        folders = (Path(folder) for folder in (change.git_dir, change.snapshot) if folder)
        if not (all(map(Path.is_dir, folders)) and workspace.repository.find_commit(change.head)):
            raise InputError(
                f"The commits of run {lease.run} are no longer in {change.repository}; "
                "cancel the run and review again."
            )
        hide_scanned_secrets(workspace, lease.runtime.settings)
        return _finish(lease, workspace, given, watcher)


def _start(lease: Lease, change: Change, options: ReviewOptions, watcher: Watcher) -> Reviewed:
    settings = lease.runtime.settings
    parse_models(settings.model)  # A wrong name or a missing key is refused before any work.
    change = replace(change, notes=change.notes + lease.runtime.notes)
    with _opened(lease.runtime, change, options) as workspace:
        started, clock = now(), time.monotonic()
        links = links_of(
            lease.runtime, change, lambda: stays_private(lease.runtime, change, options.delivery)
        )
        analysis = analyze(workspace, settings, options.sarif, links)
        seconds = round(time.monotonic() - clock, 3)
        if settings.model.name or options.delivery:  # Otherwise the run ends at once.
            mask_snapshot(workspace, lease.snapshot)
        if options.depth == "thorough" and not settings.model.name:
            analysis.not_run.append(
                NotRun("model", "A thorough review needs a model; set BYLEAVE_MODEL.")
            )
        dropped: dict[str, int] = {}
        if options.answer:
            analysis, dropped = with_answer(analysis, options.answer, workspace)
            if options.delivery and has_structure(said := options.answer.summary or ""):
                options = replace(
                    options, delivery=replace(options.delivery, remarks=workspace.mask(said))
                )
        memory: Memory = {}
        carried: list[Finding] = []
        spares: list[Finding] = []
        if reader := reader_of(lease.runtime, change):
            hunks = unread_files(workspace, analysis.files, frozenset())
            memory, moved, spares = carry(hunks, recall(lease.runtime, reader))
            carried = finalize(moved, workspace)
        given = _RunInput(
            workspace.change,
            msgspec.structs.replace(workspace.config, patterns=()),
            replace(analysis, findings=analysis.findings + carried),
            _discussion(lease.runtime, workspace, options),
            options.delivery,
            needs_model=bool(settings.model.name),
            reader=reader,
            memory=memory,
            carried=len(carried),
            spares=tuple(spares),
            confidential=bool(links and links.confidential),
            dropped=dropped,
        )
        title = workspace.mask(": ".join(filter(None, (change.description, options.title))))
        lease.start("review", change.repository, title, given, change.pull_number)

        def work() -> Reviewed:
            summary = build_report(change, analysis).summary
            lease.record(Step("checks", "code", summary, started, seconds, tool="analyze_patch"))
            return _finish(lease, workspace, given, watcher)

        return drive(lease, work)


def _finish(lease: Lease, workspace: Workspace, given: _RunInput, watcher: Watcher) -> Reviewed:
    runtime, change = lease.runtime, given.change
    is_muted = muted_in(gate_of(runtime), change.repository)
    name = next((each.name for each in parse_models(runtime.settings.model)), None)
    report = replace(build_report(change, given.analysis), model=name, run=lease.run)
    unread = unread_files(workspace, given.analysis.files, frozenset(given.memory)) if name else {}
    if unread or given.delivery:
        watcher.checked(
            without_muted(_named_as_muted(report, runtime), change, is_muted), workspace
        )
    if name:
        given = replace(given, analysis=given.analysis.read_by_model())
        report = replace(build_report(change, given.analysis), model=name, run=lease.run)
    if unread:
        report = _read(lease, workspace, given, unread, watcher)
    report = replace(report, dropped=dict(Counter(report.dropped) + Counter(given.dropped)))
    report, promoted = _with_spares(report, workspace, given)
    report = _named_as_muted(report, runtime)
    shown = without_muted(report, change, is_muted)
    outcome = Outcome(
        **vars(shown),
        muted=len(report.findings) - len(shown.findings),
        carried=given.carried + promoted,
    )
    if given.delivery and given.confidential and not stays_private(runtime, change, given.delivery):
        outcome = replace(outcome, posting=Posting("stopped", error=_NO_LONGER_PRIVATE))
    elif given.delivery:
        from byleave.review.pulls.delivery import deliver

        if isinstance(watcher, ProposingWatcher):
            watcher.before_proposal()
        # With the muted findings too, or those that were posted would be taken for fixed.
        posting = deliver(runtime, report, workspace, given.delivery, watcher.progress)
        proposal = posting.proposal.id if posting.proposal else None
        outcome = replace(outcome, posting=posting, proposal=proposal)
    result = Reviewed(outcome)
    # Ended first, so that a reader who goes away leaves no open run and no snapshot.
    lease.stop("done" if report.complete else "incomplete", result)
    watcher.finished(outcome, workspace)
    return result


def _named_as_muted(report: Report, runtime: Runtime) -> Report:
    muted = {mute.selector for mute in all_mutes(gate_of(runtime))}
    return replace(report, findings=with_muted_fingerprints(report.findings, muted))


def _read(
    lease: Lease,
    workspace: Workspace,
    given: _RunInput,
    unread: dict[str, Unread],
    watcher: Watcher,
) -> Report:
    # LangGraph and the MCP client take longer to import than the checks take to run.
    with loading_libraries():
        import_backends(lease.runtime.settings.model)
        from byleave.review.model_review import review_with_model

    links = links_of(lease.runtime, given.change, lambda: given.confidential)
    report, read, spares = review_with_model(
        lease, workspace, given.analysis, unread, given.discussion, links, watcher.progress
    )
    # A run that was resumed with another model is the reading of neither.
    if given.reader and given.reader == reader_of(lease.runtime, given.change):
        new = [finding for finding in report.findings if finding not in given.analysis.findings]
        memorise(lease, given.reader, given.memory, unread, read, new, spares)
    if given.carried:
        report = _renumbered(report, workspace)
    return report


def _with_spares(report: Report, workspace: Workspace, given: _RunInput) -> tuple[Report, int]:
    """Fills the room that fixes have made in the comment budget, and says how many that took."""
    if not (spares := finalize(given.spares, workspace)):
        return report, 0
    used = sum(finding.family == "model" for finding in report.findings)
    promoted = spares[: max(0, workspace.config.comment_budget - used)]
    dropped = Counter(report.dropped) + Counter({OVER_BUDGET: len(spares) - len(promoted)})
    report = replace(report, findings=report.findings + promoted, dropped=dict(dropped))
    return _renumbered(report, workspace), len(promoted)


def _renumbered(report: Report, workspace: Workspace) -> Report:
    """Fingerprints number the findings that quote the same code, so they are given together."""
    models = (replace(one, fingerprint="") for one in report.findings if one.family == "model")
    checks = [finding for finding in report.findings if finding.family != "model"]
    return with_findings(report, workspace.change, checks + finalize(models, workspace))
