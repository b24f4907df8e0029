"""`byleave eval`. Its suites are the modules of `byleave.evals.suites`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Format, FormatOption, Invocation, command, new_app

if TYPE_CHECKING:
    from byleave.evals.runner import SuiteResult
    from byleave.evals.suite import Figure

app = new_app()

_MOST_FAULTS = 20


@command(app, "eval")
def evaluate(
    invocation: Invocation,
    suite: Annotated[str | None, typer.Argument(metavar="[SUITE]", help="Default: all.")] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="At most this many cases a suite.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each suite's results there.")
    ] = None,
    repo: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Replay this repository's own history.")
    ] = None,
    output: FormatOption = Format.text,
) -> int:
    """Measure byleave on cases with known answers. Exits with 1 if a figure misses its bound."""
    from byleave.cli.output import print_json, say
    from byleave.evals.runner import run_suites, save

    results = run_suites(invocation.runtime, suite, limit, repo, say)
    if output is Format.json:
        print_json(results)
    else:
        for each in results.suites:
            _print(each)
    if out:
        save(results, out)
    return int(not results.passed) if all(each.complete for each in results.suites) else 3


def _print(suite: "SuiteResult") -> None:
    from byleave.cli.output import print_table
    from byleave.core.text import plural
    from byleave.guard.terminal import one_line

    verdict = "passed" if suite.passed else "failed" if suite.complete else "incomplete"
    print(f"{suite.name}: {plural(len(suite.cases), 'case')}, {verdict}")
    print_table(("Figure", "Value", "Cases", "Bound", ""), map(_row, suite.figures))
    faults = [f"{case.name}: {' '.join(case.faults)}" for case in suite.cases if case.faults]
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"{len(faults) - _MOST_FAULTS} more are in the JSON."]
    for line in (*faults, *suite.notes):
        print(one_line(line))


def _row(figure: "Figure") -> tuple[object, ...]:
    bounds = (("at least", figure.at_least), ("at most", figure.at_most))
    bound = ", ".join(f"{words} {limit:g}" for words, limit in bounds if limit is not None)
    value = "none" if figure.value is None else f"{figure.value:.3f}"
    return figure.name, value, figure.cases, bound, "" if figure.holds else "missed"
