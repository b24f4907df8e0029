"""Small changes in a large monorepo, beside the same kinds of change in a small library.

A cold state folder is a new one. A warm one has seen the review of one older change, and never
that of the change measured.
Exits 1 if a target is missed, and 2 if something could not be measured.
"""

import argparse
import os
import shutil
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.changes import Range, clone_of
from benchmarks.measure import BenchmarkError, Sample, interleaved, scratch
from benchmarks.reviewers import byleave_alone
from benchmarks.small_changes import KINDS, PYTHON, TYPESCRIPT, small_changes
from benchmarks.targets import Target, judge, print_table

SMALL, LARGE = "pallets/click", "polarsource/polar"
COLD, WARM = STATES = ("cold", "warm")

Case = tuple[str, str, str, Range]
"""The repository, the kind of change, the state folder and the change."""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.monorepo", description=__doc__)
    parser.add_argument("clones", type=Path, help="folder with pallets+click and polarsource+polar")
    parser.add_argument("--changes", type=int, default=3, help="of each kind, in each repository")
    parser.add_argument("--repeats", type=int, default=3, help="rounds to take the median of")
    options = parser.parse_args()
    if min(options.changes, options.repeats) < 1:
        parser.error("--changes and --repeats must be at least 1")
    try:
        return run(options.clones, options.changes, options.repeats)
    except BenchmarkError as error:
        print(error, file=sys.stderr)
        return 2


def run(clones: Path, count: int, repeats: int) -> int:
    cases: dict[Case, Callable[[], Sample]] = {}
    with scratch() as folder:
        for name in (SMALL, LARGE):
            chosen, older = choose(clone_of(clones, name), count)
            byleave_alone(older, folder / name)
            for kind, change in chosen:
                cases[name, kind, COLD, change] = partial(byleave_alone, change)
                cases[name, kind, WARM, change] = partial(_from_copy, change, folder / name)
        # By kind, so that the changes to be compared run close together.
        by_kind = dict(sorted(cases.items(), key=lambda case: case[0][1]))
        return _report(interleaved(by_kind, repeats))


def choose(repo: Path, count: int) -> tuple[list[tuple[str, Range]], Range]:
    """The latest of each kind, and the change to Python that comes before them all."""
    changes = list(small_changes(repo))
    chosen = [one for kind in KINDS for one in [c for c in changes if c[0] == kind][:count]]
    before = changes[max(map(changes.index, chosen), default=0) + 1 :]
    older = next((change for kind, change in before if kind == PYTHON), None)
    if older is None:
        raise BenchmarkError(f"{repo} has too few small changes; lower --changes.")
    return chosen, older


def _from_copy(change: Range, state: Path) -> Sample:
    with scratch() as folder:
        return byleave_alone(change, shutil.copytree(state, folder / "state"))


def _report(results: dict[Case, Sample]) -> int:
    def mean(figure: str, *group: str) -> float:
        samples = (sample for case, sample in results.items() if case[:3] == group)
        return statistics.mean(float(getattr(sample, figure)) for sample in samples)

    rows, targets = [], []
    for kind in KINDS:
        # click has no TypeScript.
        peer = PYTHON if kind == TYPESCRIPT else kind
        for state in STATES:
            small, large, small_cpu, large_cpu = figures = [
                mean(figure, *group, state)
                for figure in ("seconds", "cpu_seconds")
                for group in ((SMALL, peer), (LARGE, kind))
            ]
            shown = (f"{figure:.2f}" for figure in (*figures, large_cpu / small_cpu))
            rows.append((kind, state, *shown))
            targets.append(Target(f"{kind}, {state}: polar's time / click's", large / small, 2))
    print(f"Means, with no model, on {os.cpu_count()} cores. The extras are off.\n")
    times = ("click, s", "polar, s", "click, CPU s", "polar, CPU s", "CPU ratio")
    print_table(("Change", "State folder", *times), rows)
    peak = max(sample.megabytes for sample in results.values())
    return judge([*targets, Target("Peak MB", peak, 120)])


if __name__ == "__main__":
    sys.exit(main())
