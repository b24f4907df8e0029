"""The suites, and running them."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from byleave.core.errors import InputError
from byleave.evals.ask import engines
from byleave.evals.ask import suite as ask
from byleave.evals.bugs import suite as bugs
from byleave.evals.docs.gold import run_gold
from byleave.evals.docs.replay import replay
from byleave.evals.meter import LimitReachedError
from byleave.evals.review import suite as review
from byleave.evals.safety import suite as safety
from byleave.evals.scores import Options, Scores, Trial
from byleave.runs.drive import RunInterruptedError
from byleave.runs.runtime import Runtime
from byleave.store.database import Database

Verdict = Literal["passed", "failed", "measured", "skipped", "incomplete"]


@dataclass(frozen=True)
class _Suite:
    run: Callable[[Trial], Scores]
    options: tuple[str, ...] = ()
    """Those that it takes besides `limit`."""
    by_default: bool = True


_SUITES = {
    "ask": _Suite(ask.run),
    "bugs": _Suite(bugs.run),
    "docs": _Suite(lambda t: replay(t, t.repo) if t.repo else run_gold(t), ("repo",)),
    "engines": _Suite(engines.run),
    "review": _Suite(review.run, ("repo", "seed", "cases", "against"), by_default=False),
    "safety": _Suite(safety.run),
}


@dataclass(frozen=True, kw_only=True)
class SuiteResult(Scores):
    name: str
    passed: bool
    """It is complete and missed no bound. `verdict` says whether it had any on quality."""
    verdict: Verdict


@dataclass(frozen=True)
class Results:
    passed: bool
    suites: list[SuiteResult]


def run_suites(
    runtime: Runtime, name: str | None, options: Options, progress: Callable[[str], None]
) -> Results:
    """No `name` means all that need not be named. Ctrl-C keeps the suites that are done."""
    results = []
    for each, suite in _chosen(name, options).items():
        try:
            scores = _run(each, suite, runtime, options, progress)
        except (KeyboardInterrupt, RunInterruptedError):
            scores = Scores((), (), ("Interrupted.",), complete=False, interrupted=True)
        except LimitReachedError as error:
            scores = Scores((), (), (str(error),), complete=False)
        verdict = _verdict(scores)
        passed = verdict not in ("failed", "incomplete")
        results.append(SuiteResult(name=each, passed=passed, verdict=verdict, **vars(scores)))
        if scores.interrupted:
            break
    return Results(all(result.passed for result in results), results)


def _chosen(name: str | None, options: Options) -> dict[str, _Suite]:
    if name is not None and name not in _SUITES:
        raise InputError(f"There is no suite {name!r}; choose from {', '.join(_SUITES)}.")
    suites = {name: _SUITES[name]} if name else {n: s for n, s in _SUITES.items() if s.by_default}
    given = (key for key, value in vars(options).items() if value is not None and key != "limit")
    for option in given:
        suites = {n: suite for n, suite in suites.items() if option in suite.options}
        if not suites:
            who = f"The {name} suite takes no" if name else "Name the suite that is to take"
            raise InputError(f"{who} --{option}; see `byleave eval --help`.")
    return suites


def _run(
    name: str, suite: _Suite, runtime: Runtime, options: Options, progress: Callable[[str], None]
) -> Scores:
    with tempfile.TemporaryDirectory(prefix="byleave-") as folder:
        settings = runtime.settings
        own = replace(settings, home=Path(folder, "home"), database=type(settings.database)())
        with closing(Database(own)) as database:
            apart = Runtime(own, runtime.scope, database)
            trial = Trial(
                apart, Path(folder), progress, operator=runtime, suite=name, **vars(options)
            )
            return suite.run(trial)


def _verdict(scores: Scores) -> Verdict:
    if not scores.complete:
        return "incomplete"
    if not all(figure.holds for figure in scores.figures):
        return "failed"
    bounded = any((one.at_least, one.at_most) != (None, None) for one in scores.figures)
    if bounded and scores.gated:
        return "passed"
    return "measured" if scores.figures else "skipped"


def prepare(folder: Path) -> None:
    """Before the suites run, so that no model is paid for a result that cannot be kept."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(folder, error) from error


def save(results: Results, folder: Path) -> None:
    """A suite that stopped with no case to show leaves an earlier result alone."""
    try:
        for suite in (one for one in results.suites if one.cases or one.complete):
            text = msgspec.json.format(msgspec.json.encode(suite), indent=2)
            (folder / f"{suite.name}.json").write_bytes(text + b"\n")
    except OSError as error:
        raise _unwritable(folder, error) from error


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write to {folder} ({error.strerror}); give another --out.")
