"""The commands that choose between several operations, or that write a file."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from byleave.bugs.filters import Filter
from byleave.cli.command import (
    Invocation,
    TableFormatOption,
    command,
)
from byleave.cli.output import print_json, say
from byleave.core.errors import InputError
from byleave.core.operation import Arg, Limit, Offset

OptionalKey = Annotated[str | None, typer.Argument(metavar="[KEY]")]


@command()
def similar(
    invocation: Invocation,
    only: Filter,
    key: OptionalKey = None,
    text: Annotated[
        str | None, Arg("In place of KEY. Its first line is the title.", "TEXT")
    ] = None,
    earlier: Annotated[bool, Arg("Only those filed before KEY.")] = False,
    limit: Annotated[int, Arg("How many.", least=1, most=100)] = 10,
    output: TableFormatOption = "text",
) -> None:
    """Rank the reports that read most like a bug or a text."""
    from byleave.bugs.answers.similar import similar_to_bug, similar_to_text

    if (key is None) == (text is None):
        raise InputError("Give either a bug's KEY or --text TEXT.")
    if key is not None:
        result = similar_to_bug(invocation.runtime, key, only, earlier, limit)
    else:
        title, _, description = (text or "").strip().partition("\n")
        result = similar_to_text(invocation.runtime, title, description, only, limit)
    if output == "json":  # Scripts call this for each report, and need no renderer.
        return print_json(result)
    from byleave.cli.render.bugs.answers import print_answer

    return print_answer(result, output)


@command()
def risk(
    invocation: Invocation,
    only: Filter,
    key: OptionalKey = None,
    limit: Limit = 10,
    offset: Offset = 0,
    output: TableFormatOption = "text",
) -> None:
    """Rank components by risk, or score the bug KEY, or give a verdict on --release."""
    from byleave.bugs.answers.detail import bug_detail
    from byleave.bugs.answers.risk import component_risks, release_risk
    from byleave.cli.render.bugs.answers import print_answer, sheet_of
    from byleave.cli.render.bugs.detail import risk_blocks

    if not key:
        rank = release_risk if only.release else component_risks
        print_answer(rank(invocation.runtime, only, offset, limit), output)
    elif only != Filter(as_of=only.as_of):
        raise InputError("A bug's risk takes no filter but --as-of; leave out KEY or them.")
    else:
        bug = bug_detail(invocation.runtime, key, only.as_of)
        print_answer(bug, output, risk_blocks(bug), sheet_of(bug, "factors"))


@command()
def locate(
    invocation: Invocation,
    key: Annotated[str, typer.Argument(metavar="KEY")],
    repo: Annotated[Path, Arg("The repository.", "DIR")] = Path(),
    rev: Annotated[str, Arg("The commit to search.", "REV")] = "HEAD",
    limit: Limit = 10,
) -> None:
    """Rank the files most likely to need a bug's fix, and say why."""
    from byleave.bugs.locating.locate import locate_in
    from byleave.cli.render.located import print_located

    found = locate_in(invocation.runtime, key, repo, rev, limit)
    (print_json if invocation.as_json else print_located)(found)


@command()
def report(
    invocation: Invocation,
    only: Filter,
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
