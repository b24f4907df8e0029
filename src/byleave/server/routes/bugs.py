"""Figures about bugs, and finding them. The answers are the commands' JSON."""

from dataclasses import fields
from typing import Annotated

from fastapi import Query, Response

from byleave.accounts.repositories import find_repository
from byleave.bugs.answers import listing, similar
from byleave.bugs.answers.selection import select
from byleave.bugs.answers.summary import Summary
from byleave.bugs.filters import Filter
from byleave.bugs.locating.locate import Located
from byleave.bugs.triage.suggesting import Triage, triage
from byleave.core.operation import Offset, operations_in
from byleave.guard.spreadsheet import csv_lines
from byleave.server import hosted
from byleave.server.bodies import Body, Line, Prose
from byleave.server.callers import Viewer
from byleave.server.operations import add_route
from byleave.server.routing import Router

router = Router("bugs")

_EVERYTHING = 10_000_000
Few = Annotated[int, Query(ge=1, le=100)]


class UnfiledBug(Body, frozen=True):
    title: Line
    description: Prose = ""


@router.get("/bugs/export", lane="figures", answer=str, media_type="text/csv")
def export_bugs(
    runtime: Viewer, only: Filter, sort: listing.Order = "relevance", reverse: bool = False
) -> Response:
    """All that a search finds, as CSV in which no cell is a formula."""
    found = listing.search_bugs(runtime, only, sort, reverse, limit=_EVERYTHING)
    text = "".join(csv_lines([each.name for each in fields(Summary)], map(vars, found.results)))
    saved = {"content-disposition": 'attachment; filename="bugs.csv"'}
    return Response(text, media_type="text/csv", headers=saved)


@router.get("/bugs/filters", lane="figures")
def list_bug_filters(runtime: Viewer, project: str | None = None) -> dict[str, list[str]]:
    """The values that each field has in the data, for pickers."""
    names: dict[str, set[str]] = {}
    for sheet in select(runtime, Filter(project=project), "all").sheets:
        for field, values in sheet.names.items():
            names.setdefault(field, set()).update(values)
    return {field: sorted(values) for field, values in names.items()}


@router.post("/bugs/similar", lane="figures")
def find_similar_to_text(runtime: Viewer, body: UnfiledBug, limit: Few = 10) -> similar.Similar:
    """Likely duplicates of a report that is not filed yet. It changes nothing."""
    return similar.similar_to_text(runtime, body.title, body.description, Filter(), limit)


@router.get("/bugs/triage", lane="questions")
def triage_bugs(
    runtime: Viewer,
    only: Filter,
    key: Annotated[list[str] | None, Query(max_length=100)] = None,
    repository: str | None = None,
    offset: Offset = 0,
    limit: Few = 10,
) -> Triage:
    """Suggestions for each `key`, or for new and unsorted reports. `repository` adds files."""
    if repository:
        find_repository(runtime, repository)  # A wrong name is refused before any work.
    found = triage(runtime, key or (), only, offset, limit)
    return runtime.apart(hosted.add_files, found, repository) if repository else found


@router.get("/bugs/{key}/locate", lane="parsing")
def locate_bug(runtime: Viewer, key: str, repository: str, limit: Few = 10) -> Located:
    """The files of a connected repository's default branch that likely need the fix."""
    return runtime.apart(hosted.locate_bug, key, repository, limit)


# `/bugs/{key}` would match every other path, so it comes last.
for _each in sorted(operations_in("byleave.bugs.answers"), key=lambda one: "{" in one.route):
    if _each.route:
        add_route(router, _each)
