"""Several workers on PostgreSQL: what survives faults, and what a second worker adds.

    python -m benchmarks.workers chaos [--runs 200] [--workers 3]
    python -m benchmarks.workers scaling [--seconds 40] [--concurrency 2]

The forge and the model are the tests' own, on loopback, and the database is a private one.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.targets import Target, judge, print_table
from tests.support.cluster import cluster
from tests.support.gitea import wait_until

_MODEL_SECONDS = 2
_LEAST_GAIN = 1.7


def chaos(folder: Path, given: argparse.Namespace) -> int:
    with cluster(folder, model_seconds=0.5, concurrency=given.concurrency, write_seconds=0.3) as at:
        pulls = at.open_pulls(given.runs)
        for _ in range(given.workers):
            at.start_worker()
        started = time.monotonic()
        at.submit(pulls)
        at.rough_ride(given.seconds or 900, given.apart, given.seed)
        seconds, tally = time.monotonic() - started, at.tally()
        for job in at.jobs(state="failed"):
            print(f"Failed: {job.title}: {job.error}", file=sys.stderr)
    wrong = tally.pop("wrong")
    facts = {**tally, "seconds": round(seconds)}
    print_table(("What", "Count"), ((name, str(value)) for name, value in facts.items()))
    return judge([Target(name, count, 0) for name, count in wrong.items()])


def scaling(folder: Path, given: argparse.Namespace) -> int:
    seconds = given.seconds or 40
    done = [_finished(folder / str(n), n, given.concurrency, seconds) for n in (1, 2)]
    print_table(
        ("Workers", f"Reviews in {seconds:g} s"), ((str(n), str(done[n - 1])) for n in (1, 2))
    )
    gain = done[1] / max(done[0], 1)
    print(f"Two workers finish {gain:.2f} times as many; the target is at least {_LEAST_GAIN}.")
    return int(gain < _LEAST_GAIN)


def _finished(folder: Path, workers: int, concurrency: int, seconds: float) -> int:
    """Counted once every worker has its clone and its imports, with the queue never empty."""
    folder.mkdir()
    places = workers * concurrency
    with cluster(folder, model_seconds=_MODEL_SECONDS, concurrency=concurrency) as at:
        pulls = at.open_pulls(int(places * (seconds / _MODEL_SECONDS + 4)))
        for _ in range(workers):
            at.start_worker()
        at.submit(pulls)

        def done() -> int:
            time.sleep(0.2)
            return len(at.jobs(kind="review", state="done"))

        wait_until(lambda: done() >= 2 * places, "the first reviews", 120)
        before = done()
        time.sleep(seconds)
        return done() - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("which", choices=("chaos", "scaling"))
    parser.add_argument("--runs", type=int, default=200, help="chaos: reviews to start")
    parser.add_argument("--workers", type=int, default=3, help="chaos: processes")
    parser.add_argument("--apart", type=float, default=8, help="chaos: seconds between faults")
    parser.add_argument("--seed", type=int, default=0, help="chaos: picks the workers to harm")
    parser.add_argument("--concurrency", type=int, default=2, help="runs in each worker at once")
    parser.add_argument("--seconds", type=float, help="the time limit, or the time measured")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="byleave-workers-") as folder:
        return {"chaos": chaos, "scaling": scaling}[given.which](Path(folder), given)


if __name__ == "__main__":
    sys.exit(main())
