from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from byleave.bugs.answers.filter_names import USUAL
from byleave.cli.command import Invocation, command
from byleave.cli.commands.bugs import app
from byleave.cli.commands.bugs.filters import Limit, filtered
from byleave.cli.commands.bugs.printing import (
    TableFormat,
    TableFormatOption,
    answer,
    answer_with_list,
)
from byleave.core.errors import InputError

if TYPE_CHECKING:
    from byleave.bugs.answers.selection import Filter


@command(app)
@filtered(*USUAL)
def risk(
    invocation: Invocation,
    only: "Filter",
    key: Annotated[str | None, typer.Argument(metavar="[KEY]")] = None,
    limit: Limit = 10,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """Rank components by risk, or score the bug KEY, or give a verdict on --release."""
    from byleave.bugs.answers.risk import Blocker, Factor, component_risks, release_risk
    from byleave.cli.render.bugs.risks import components_blocks, release_blocks

    if key:
        from byleave.bugs.answers.detail import bug_detail
        from byleave.cli.render.bugs.detail import risk_blocks

        if only != type(only)(as_of=only.as_of):
            raise InputError("A bug's risk takes no filter but --as-of; leave out KEY or them.")
        bug = bug_detail(invocation.runtime, key, only.as_of)
        answer_with_list(output, bug, lambda: risk_blocks(bug), Factor, bug.factors)
    elif only.release:
        release = release_risk(invocation.runtime, only, limit)
        listed = [*release.blockers, *(Blocker(**vars(one), why="") for one in release.riskiest)]
        answer_with_list(output, release, lambda: release_blocks(release), Blocker, listed)
    else:
        ranked = component_risks(invocation.runtime, only, limit=limit)
        headers = ("name", "score", "open", "serious_open", "filed_in_90_days", "riskiest")
        answer(
            output, ranked, lambda: components_blocks(ranked), headers, map(vars, ranked.components)
        )


@command(app)
@filtered(*USUAL)
def report(
    invocation: Invocation,
    only: "Filter",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: standard output.")
    ] = None,
    output: Annotated[
        Literal["markdown", "html", "json"] | None,
        typer.Option("--format", help="Default: by the ending of --out, else markdown."),
    ] = None,
) -> None:
    """Write a printable report with charts, for a release, a sprint or a period."""
    from byleave.bugs.answers.report import build_report
    from byleave.cli.output import say
    from byleave.cli.render.bugs.report import written

    ending = out.suffix.lower().lstrip(".") if out else ""
    if ending == "pdf":
        raise InputError("byleave writes no PDF; write an .html file and print it from a browser.")
    shape = output or {"html": "html", "htm": "html", "json": "json"}.get(ending, "markdown")
    text = written(build_report(invocation.runtime, only), shape)
    if out is None:
        print(text, end="")
        return
    try:
        out.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"Cannot write {out} ({error.strerror}); give another --out.") from error
    say(f"Wrote {out}.")
