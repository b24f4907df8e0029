from pathlib import Path
from typing import Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, say
from byleave.core.errors import InputError

_SUITES = "ask, bugs, docs, engines, review or safety. Default: all but review."
_REPO = (
    "docs, review: replay this repository's history. With --cases, a clone or a folder of clones."
)
_INTERRUPTED = 130


@command("eval")
def evaluate(
    invocation: Invocation,
    suite: Annotated[str | None, typer.Argument(metavar="[SUITE]", help=_SUITES)] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="At most this many cases a suite.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each suite's results there.")
    ] = None,
    repo: Annotated[Path | None, typer.Option(metavar="DIR", help=_REPO)] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=2**32, help="review: draw other cases.")
    ] = None,
    cases: Annotated[
        Path | None, typer.Option(metavar="FILE", help="review: cases in AACR-Bench's format.")
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="review: repeat the cases of that --out, and compare."),
    ] = None,
) -> int:
    """Measure byleave on cases with known answers. Exits with 1 if a figure misses its bound."""
    from byleave.cli.render.evals import print_results
    from byleave.evals.runner import prepare, run_suites, save
    from byleave.evals.scores import Options

    if out and against and out.resolve() == against.resolve():
        raise InputError("--out would overwrite the result in --against; give another folder.")
    if out:
        prepare(out)
    options = Options(limit=limit, repo=repo, seed=seed, cases=cases, against=against)
    results = run_suites(invocation.runtime, suite, options, say)
    # Neither a reader who goes away nor a full disk may cost both copies.
    try:
        (print_json if invocation.as_json else print_results)(results)
    finally:
        if out:
            save(results, out)
    if any(each.interrupted for each in results.suites):
        return _INTERRUPTED
    if suite is None:
        say("`byleave eval review` measures the reviewer on a repository's own history.")
    return int(not results.passed) if all(each.complete for each in results.suites) else 3
