"""Drives a run from its checkpoint to its next wait or its end."""

import asyncio
import pkgutil
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from byleave.core.disk import is_disk_full
from byleave.core.errors import ByleaveError, InputError, UnavailableError
from byleave.core.scope import DEFAULT_ORG
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line
from byleave.runs.folders import KEPT_DAYS
from byleave.runs.lease import Lease, LeaseLostError, take_lease
from byleave.runs.runtime import Runtime
from byleave.store.runs import State

T = TypeVar("T")

_CHECK_SECONDS = 0.2
KINDS = {
    "ask": "byleave.ask.answerer:resume_run",
    "review": "byleave.review.run:resume_run",
    "reply": "byleave.review.replies.run:resume_run",
    "docs-draft": "byleave.docs.run:resume_run",
    "docs-loop": "byleave.docs.loop.handling:resume_run",
}
"""Each is `resume_run(lease, watcher)`, which goes on from `lease.given()` to `lease.stop(...)`."""


class RunInterruptedError(ByleaveError):
    exit_code = 130


def drive(lease: Lease, work: Callable[[], T]) -> T:
    """The result of `work`. If it raises, the run is marked as interrupted or failed."""
    try:
        with lease.beating():
            return work()
    except KeyboardInterrupt:
        if not _stop(lease, "interrupted"):
            raise
        advice = how_to_resume(lease.run, lease.runtime.scope.org)
        if lease.snapshot.is_dir():
            advice += (
                f" A private, unmasked copy of the change is kept for {KEPT_DAYS} days, or until "
                "you resume or cancel the run."
            )
        raise RunInterruptedError(f"Interrupted; {advice}") from None
    except (ByleaveError, BrokenPipeError) as error:
        # The user can mend these and resume, without paying for the model's calls again.
        _stop(lease, "interrupted", str(error))
        raise
    except Exception as error:
        state: State = "interrupted" if is_disk_full(error) else "failed"
        _stop(lease, state, f"{type(error).__name__}: {error}")
        raise


def run_while_held(lease: Lease, work: Coroutine[Any, Any, T]) -> T:
    """Runs `work` in an event loop, and breaks it off if the lease is lost."""

    async def watched() -> T:
        task = asyncio.create_task(work)
        try:
            while not task.done():
                lease.require_wanted()
                await asyncio.wait([task], timeout=_CHECK_SECONDS)
            return task.result()
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    try:
        return asyncio.run(watched())
    except BaseExceptionGroup as group:
        # The MCP client's task groups wrap whatever passes through them.
        cause: BaseException = group
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        raise cause from None


def resume(runtime: Runtime, prefix: str, watcher_for: Callable[[str], object]) -> object:
    """Returns what the run's kind returns. `watcher_for` is given the kind."""
    with take_lease(runtime, prefix) as lease:

        def work() -> object:
            if lease.kind not in KINDS:
                raise InputError(f"This byleave has no {lease.kind!r} runs; upgrade it.")
            return pkgutil.resolve_name(KINDS[lease.kind])(lease, watcher_for(lease.kind))

        return drive(lease, work)


def how_to_resume(run: str, org: str) -> str:
    arguments = run if org == DEFAULT_ORG else f"{run} --org {org}"
    return f"`byleave runs resume {arguments}` goes on from here."


def _stop(lease: Lease, state: State, cause: str = "") -> bool:
    """False if the run had stopped already, or is no longer ours."""
    error = one_line(mask(cause, known=lease.runtime.settings.secrets())) or None
    with suppress(LeaseLostError, UnavailableError):
        lease.stop(state, error=error)
        return True
    return False
