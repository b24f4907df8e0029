"""The time and memory of `docs check`, beside those of `griffe check` on the same real changes.

Exits 1 if a target is missed, and 2 if something could not be measured.
"""

import argparse
import json
import os
import platform
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.changes import Range, clone_of
from benchmarks.measure import BenchmarkError, Sample, interleaved, measure, scratch
from benchmarks.review import CLICK_CHANGES, CLICK_RELEASE
from benchmarks.targets import Target, judge, print_table

OURS, PEER = "byleave docs check", "griffe check"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.docs", description=__doc__)
    parser.add_argument("clones", type=Path, help="folder with a clone named pallets+click")
    parser.add_argument("--peer", default="griffe", help="the griffe program")
    parser.add_argument("--repeats", type=int, default=5, help="rounds to take the median of")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    try:
        if not (griffe := shutil.which(options.peer)):
            raise BenchmarkError(f"{options.peer} is not a program; install griffe or give --peer.")
        return run(clone_of(options.clones, "pallets/click"), Path(griffe), options.repeats)
    except BenchmarkError as error:
        print(error, file=sys.stderr)
        return 2


def run(click: Path, griffe: Path, repeats: int) -> int:
    changes = [Range(click, *revisions) for revisions in (*CLICK_CHANGES, CLICK_RELEASE)]
    cases: dict[tuple[str, str], Callable[[], Sample]] = {}
    with scratch() as folder:
        for number, change in enumerate(changes):
            # griffe makes work trees and branches, so it gets a repository of its own.
            checkout = folder / str(number)
            checkout.mkdir()
            change.check_out(checkout)
            cases[OURS, str(change)] = partial(_docs_check, change)
            cases[PEER, str(change)] = partial(_griffe_check, griffe.absolute(), change, checkout)
        # Untimed, so that nobody pays for compiling bytecode or for a cold disk cache.
        for who in (OURS, PEER):
            cases[who, str(changes[0])]()
        results = interleaved(cases, repeats)
    print(
        f"Medians of {repeats}, on {platform.system()} {platform.machine()} with {os.cpu_count()} "
        f"cores and Python {platform.python_version()}.\n"
    )
    print_table(
        ("Change", "Program", "Seconds", "Peak MB"),
        (
            (what, who, f"{s.seconds:.2f}", f"{s.megabytes:.0f}")
            for (who, what), s in results.items()
        ),
    )
    ours, theirs = ([results[who, str(change)] for change in changes] for who in (OURS, PEER))
    share = sum(sample.seconds for sample in ours) / sum(sample.seconds for sample in theirs)
    peak = max(sample.megabytes for sample in ours)
    return judge(
        [
            Target("Time / griffe's", share, 1),
            Target("The release: time / griffe's", ours[-1].seconds / theirs[-1].seconds, 1),
            Target("Peak MB", peak, 150),
        ]
    )


def _docs_check(change: Range) -> Sample:
    named = ("--repo", change.repo, "--base", change.base, "--head", change.head)
    with scratch() as folder:
        command = [sys.executable, "-m", "byleave", "docs", "check", *named, "--format", "json"]
        sample = measure(command, {"BYLEAVE_HOME": str(folder / "state")}, folder)
    if not json.loads(sample.output)["targets"]:
        raise BenchmarkError(f"byleave ranked no page for {change}.")
    return sample


def _griffe_check(griffe: Path, change: Range, checkout: Path) -> Sample:
    """The head is read from the checkout, which is griffe's quickest way."""
    command = [griffe, "check", "click", "--search", "src", "--against", change.base]
    # It exits 1 when it finds a break.
    return measure(command, {}, checkout, ok=(0, 1))


if __name__ == "__main__":
    sys.exit(main())
