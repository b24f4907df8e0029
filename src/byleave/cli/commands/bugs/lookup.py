from typing import TYPE_CHECKING, Annotated, Literal

import typer

from byleave.bugs.answers.filter_names import EVERY, USUAL
from byleave.cli.command import Invocation, command
from byleave.cli.commands.bugs import app
from byleave.cli.commands.bugs.filters import Key, Limit, Offset, filtered
from byleave.cli.commands.bugs.printing import (
    TableFormat,
    TableFormatOption,
    answer,
    answer_with_list,
)
from byleave.core.errors import InputError

if TYPE_CHECKING:
    from byleave.bugs.answers.selection import Filter

Sort = Literal["relevance", "created", "updated", "resolved", "priority", "risk", "reopens", "key"]


@command(app)
@filtered(*EVERY)
def search(
    invocation: Invocation,
    only: "Filter",
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...")] = None,
    sort: Annotated[Sort, typer.Option(help="Best, newest or gravest first.")] = "relevance",
    reverse: Annotated[bool, typer.Option("--reverse", help="The other way round.")] = False,
    limit: Limit = 20,
    offset: Offset = 0,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """Search titles, descriptions and comments. With no words, list what the filters select."""
    from byleave.bugs.answers.listing import search_bugs
    from byleave.bugs.answers.summary import Summary
    from byleave.cli.render.bugs.blocks import Words
    from byleave.cli.render.bugs.lists import bugs_table

    text = " ".join(words or [])
    found = search_bugs(
        invocation.runtime, text, only, sort=sort, reverse=reverse, offset=offset, limit=limit
    )
    nothing = f"--offset is past all {found.total:,}." if found.total else "Nothing matches."
    blocks = bugs_table(found.results, found.total, "Created", "Risk") or [Words(nothing)]
    answer_with_list(output, found, lambda: blocks, Summary, found.results)


@command(app)
@filtered("as_of")
def show(
    invocation: Invocation, only: "Filter", key: Key, output: TableFormatOption = TableFormat.text
) -> None:
    """Show one bug, with its risk, root cause, impact and steps to reproduce."""
    from byleave.bugs.answers.detail import bug_detail
    from byleave.cli.render.bugs.detail import detail_blocks

    bug = bug_detail(invocation.runtime, key, only.as_of)
    row = {k: v for k, v in vars(bug).items() if k not in ("factors", "comments", "basis")}
    row |= {name: row[name] and row[name].text for name in ("root_cause", "impact", "steps")}
    answer(output, bug, lambda: detail_blocks(bug), list(row), [row])


@command(app)
@filtered("as_of")
def history(
    invocation: Invocation, only: "Filter", key: Key, output: TableFormatOption = TableFormat.text
) -> None:
    """List a bug's changes."""
    from byleave.bugs.answers.detail import Change, bug_history
    from byleave.cli.render.bugs.detail import history_blocks

    result = bug_history(invocation.runtime, key, only.as_of)
    answer_with_list(output, result, lambda: history_blocks(result), Change, result.changes)


@command(app)
@filtered("as_of")
def related(
    invocation: Invocation,
    only: "Filter",
    key: Key,
    limit: Limit = 5,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """List a bug's links and its likely duplicates, with reasons."""
    from byleave.bugs.answers.detail import related_bugs
    from byleave.cli.render.bugs.detail import related_blocks

    result = related_bugs(invocation.runtime, key, only.as_of, limit)
    rows = [vars(link) | {"score": None, "shared_words": None} for link in result.links]
    rows += [vars(one) | {"relation": "reads like"} for one in result.likely_duplicates]
    headers = ("key", "relation", "title", "status", "open", "score", "shared_words")
    answer(output, result, lambda: related_blocks(result), headers, rows)


@command(app)
@filtered(*USUAL, "state")
def similar(
    invocation: Invocation,
    only: "Filter",
    key: Annotated[str | None, typer.Argument(metavar="[KEY]")] = None,
    text: Annotated[
        str | None,
        typer.Option(
            "--text", metavar="TEXT", help="In place of KEY. Its first line is the title."
        ),
    ] = None,
    earlier: Annotated[
        bool, typer.Option("--earlier", help="Only those filed before KEY.")
    ] = False,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="How many.")] = 10,
    output: TableFormatOption = TableFormat.text,
) -> None:
    """Rank the reports that read most like a bug or a text."""
    from byleave.bugs.answers.similar import Match, similar_to_bug, similar_to_text
    from byleave.cli.render.bugs.lists import matches_table

    if (key is None) == (text is None):
        raise InputError("Give either a bug's KEY or --text TEXT.")
    if key is not None:
        result = similar_to_bug(invocation.runtime, key, only, earlier, limit)
    else:
        title, _, description = (text or "").strip().partition("\n")
        result = similar_to_text(invocation.runtime, title, description, only, limit)
    answer_with_list(output, result, lambda: matches_table(result.results), Match, result.results)
