import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, print_table
from byleave.cli.status import no_status
from byleave.core.errors import InputError
from byleave.core.text import plural

RepoOption = Annotated[
    str | None, typer.Option(metavar="URL|DIR", help="Bind the tracker to this repository.")
]
PublicOption = Annotated[
    bool | None,
    typer.Option("--public/--private", help="Whether its text may be quoted in public places."),
]


@command("import")
def import_(
    invocation: Invocation,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="`-` reads stdin.")],
    tracker: Annotated[
        str | None, typer.Option(metavar="NAME", help="For data that names no tracker.")
    ] = None,
    mapping: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="COLUMN=FIELD", help="Read a column of your own as a field."),
    ] = None,
    date_order: Annotated[
        Literal["day-first", "month-first"] | None, typer.Option(help="How to read 01/02/2024.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Take the export over local edits and newer data.")
    ] = False,
    repo: RepoOption = None,
    public: PublicOption = None,
) -> None:
    """Load a tracker's exports: CSV, JSON or xlsx, gzipped or not."""
    from byleave.bugs.binding import Binding
    from byleave.bugs.importing import ImportOptions, import_files
    from byleave.cli.render.loading import print_loaded
    from byleave.trackers.exports.columns import parse_mapping

    options = ImportOptions(
        tracker, parse_mapping(mapping or []), date_order, overwrite, Binding(repo, public)
    )
    print_loaded(import_files(invocation.runtime, files, options), invocation.as_json)


@command()
def trackers(
    invocation: Invocation,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    repo: RepoOption = None,
    public: PublicOption = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Give it this name.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Delete it and its bugs here.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Remove it without asking.")] = False,
) -> None:
    """List the trackers, or rename or remove one, bind it to a repository or mark it public."""
    from byleave.bugs.binding import Binding, bound_trackers, remove_tracker

    changes = (repo, public, rename) != (None, None, None)
    if name is None and (changes or remove):
        raise InputError("Name the tracker to change; `byleave bugs trackers` lists them.")
    if changes and remove:
        raise InputError("--remove takes no other change; leave out one of them.")
    found = bound_trackers(invocation.runtime, name, Binding(repo, public), rename)
    if remove:
        name = found[0].name
        question = f"Delete {name} and its bugs from byleave, with the edits made here?"
        with no_status():
            is_agreed = yes or (sys.stdin.isatty() and typer.confirm(question, err=True))
        if not is_agreed:
            raise InputError(f"{name} was not removed; add --yes to delete it and its bugs.")
        deleted = remove_tracker(invocation.runtime, name)
        removed = {"trackers": [], "removed": name, "deleted": deleted}
        invocation.show(removed, f"Removed {name} and its {plural(deleted, 'report')}.")
    elif invocation.as_json:
        shown = ("name", "kind", "public", "repository", "fields", "as_of")
        rows = [{key: getattr(t, key) for key in shown} | {"synced": bool(t.sync)} for t in found]
        print_json({"trackers": rows})
    elif not found:
        print("There is no tracker yet; load one with `byleave bugs import` or `bugs sync`.")
    else:
        lines = [
            (
                *(one.name, one.kind + (", synced" if one.sync else "")),
                *(one.as_of and one.as_of.date(), "public" if one.public else "private"),
                one.repository,
            )
            for one in found
        ]
        print_table(("Tracker", "Kind", "As of", "Text", "Repository"), lines)
