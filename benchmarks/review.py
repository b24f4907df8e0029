"""A review's time, memory and prompt size, beside PR-Agent's in the same run.

Exits 1 if a target is missed, and 2 if something could not be measured.
"""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.changes import Range, clone_of, generated
from benchmarks.measure import BenchmarkError, Sample, interleaved, scratch
from benchmarks.reviewers import PrAgent, byleave_alone, byleave_help, byleave_with_model
from benchmarks.targets import Target, judge, print_table

CLICK_CHANGES = (("2103e157", "a1d87858"), ("cbd7a410", "bc32a92c"), ("333c28d7", "c2ed4149"))
# From click 8.3.0 to 8.4.0, which changes 78 files.
CLICK_RELEASE = ("00fadb89", "41f410fb")

PEER, ALONE, MODEL, HELP = "PR-Agent", "byleave, no model", "byleave, instant model", "byleave"
SMALL, TENFOLD, RELEASE = "generated", "generated, tenfold", "click 8.3.0..8.4.0"

Case = tuple[str, str]
"""Who does what."""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    parser.add_argument("clones", type=Path, help="folder with a clone named pallets+click")
    parser.add_argument("--peer", required=True, help="the pr-agent program")
    parser.add_argument("--repeats", type=int, default=5, help="rounds to take the median of")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    try:
        return run(
            clone_of(options.clones, "pallets/click"), PrAgent(options.peer), options.repeats
        )
    except BenchmarkError as error:
        print(error, file=sys.stderr)
        return 2


def run(click: Path, peer: PrAgent, repeats: int) -> int:
    changes = [Range(click, *revisions) for revisions in CLICK_CHANGES]
    release = Range(click, *CLICK_RELEASE)
    ours = {ALONE: byleave_alone, MODEL: byleave_with_model}
    reviewers = {PEER: peer.review, **ours}
    # Untimed, so that nobody pays for compiling bytecode or for a cold disk cache.
    for review in reviewers.values():
        review(changes[0])
    cases: dict[Case, Callable[[], Sample]] = {(HELP, "--help"): byleave_help}
    for change in changes:
        cases |= {(who, str(change)): partial(review, change) for who, review in reviewers.items()}
    with scratch() as folder:
        for name, scale in ((SMALL, 1), (TENFOLD, 10)):
            change = generated(folder / str(scale), scale)
            cases |= {(who, name): partial(review, change) for who, review in ours.items()}
        cases[MODEL, RELEASE] = partial(byleave_with_model, release)
        results = interleaved(cases, repeats)
    _print_results(results, repeats)
    unread = release.unread(results[MODEL, RELEASE].prompts)
    for path in unread:
        print(f"Not all of {path} reached the model.", file=sys.stderr)
    sources = f"{len(release.source_paths())} source files of a {len(release.paths())}-file change"
    return judge([*_targets(results, changes), Target(f"Unread, of the {sources}", len(unread), 0)])


def _targets(results: dict[Case, Sample], changes: Sequence[Range]) -> list[Target]:
    def each(who: str, figure: str) -> list[float]:
        return [getattr(results[who, str(change)], figure) for change in changes]

    def share(who: str, figure: str) -> float:
        return sum(each(who, figure)) / sum(each(PEER, figure))

    def growth(who: str) -> float:
        return results[who, TENFOLD].seconds / results[who, SMALL].seconds

    help_share = results[HELP, "--help"].seconds * len(changes) / sum(each(PEER, "seconds"))
    return [
        Target("No model: time / PR-Agent's", share(ALONE, "seconds"), 0.1),
        Target("No model: peak MB", max(each(ALONE, "megabytes")), 120),
        Target("Instant model: time / PR-Agent's", share(MODEL, "seconds"), 0.5),
        Target("Instant model: peak MB", max(each(MODEL, "megabytes")), 220),
        Target("Prompt characters / PR-Agent's", share(MODEL, "prompt_characters"), 1),
        Target("--help: time / PR-Agent's review", help_share, 0.06),
        Target("Ten times the diff, no model: times as long", growth(ALONE), 12),
        Target("Ten times the diff, instant model: times as long", growth(MODEL), 12),
    ]


def _print_results(results: dict[Case, Sample], repeats: int) -> None:
    print(
        f"Medians of {repeats}, on {platform.system()} {platform.machine()} with {os.cpu_count()} "
        f"cores and Python {platform.python_version()}. The extras are off.\n"
    )
    print_table(
        ("Input", "Program", "Seconds", "Peak MB", "Model calls", "Prompt characters"),
        (
            (
                what,
                who,
                f"{sample.seconds:.2f}",
                f"{sample.megabytes:.0f}",
                str(len(sample.prompts)),
                f"{sample.prompt_characters:,}",
            )
            for (who, what), sample in results.items()
        ),
    )


if __name__ == "__main__":
    sys.exit(main())
