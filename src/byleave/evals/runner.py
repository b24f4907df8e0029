"""Finds the suites and runs them."""

import importlib
import pkgutil
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from byleave.core.errors import InputError
from byleave.evals import suites
from byleave.evals.suite import Outcome, Trial
from byleave.jobs.runtime import Runtime
from byleave.store.database import Database


@dataclass(frozen=True, kw_only=True)
class SuiteResult(Outcome):
    name: str
    passed: bool


@dataclass(frozen=True)
class Results:
    passed: bool
    suites: list[SuiteResult]


def run_suites(
    runtime: Runtime,
    name: str | None,
    limit: int | None,
    repo: Path | None,
    progress: Callable[[str], None],
) -> Results:
    """No `name` means all of them."""
    known = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    if name is not None and name not in known:
        raise InputError(f"There is no suite {name!r}; choose from {', '.join(known)}.")
    modules = {
        n: importlib.import_module(f"{suites.__name__}.{n}") for n in known if name in (None, n)
    }
    if repo:
        modules = {n: module for n, module in modules.items() if getattr(module, "REPLAYS", False)}
        if not modules:
            raise InputError(f"The {name} suite replays no repository; leave --repo out.")
    results = []
    for each, module in modules.items():
        with tempfile.TemporaryDirectory(prefix="byleave-") as folder:
            settings = runtime.settings
            own = replace(settings, home=Path(folder, "home"), database=type(settings.database)())
            with closing(Database(own)) as database:
                apart = Runtime(own, runtime.scope, database)
                outcome = module.run(Trial(apart, Path(folder), progress, limit, repo, runtime))
        passed = outcome.complete and all(figure.holds for figure in outcome.figures)
        results.append(SuiteResult(name=each, passed=passed, **vars(outcome)))
    return Results(all(result.passed for result in results), results)


def save(results: Results, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for suite in results.suites:
            text = msgspec.json.format(msgspec.json.encode(suite), indent=2)
            (folder / f"{suite.name}.json").write_bytes(text + b"\n")
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder} ({error.strerror}); give another --out."
        ) from error
