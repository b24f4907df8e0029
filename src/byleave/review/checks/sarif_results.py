"""Other linters' results, given with `--sarif`, on the lines that the change adds."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from byleave.core.change import ChangedFile
from byleave.core.finding import Finding
from byleave.core.text import plural
from byleave.review.check import CheckResult, Failure, NotRun, Ran, ReviewInput

if TYPE_CHECKING:
    from byleave.review.sarif.log import Region, Run

RULES = ()
_NAME = "sarif_results"


def check(review: ReviewInput) -> Iterator[CheckResult]:
    for path in review.sarif:
        from byleave.review.sarif.log import read_log

        for run in read_log(path).runs:
            yield from _outcomes(run, path, review)


def _outcomes(run: "Run", source: Path, review: ReviewInput) -> Iterator[CheckResult]:
    from byleave.review.sarif.locations import Paths, full_uri
    from byleave.review.sarif.results import Describer

    describer, paths = Describer(run), Paths(review.workspace)
    if not all(invocation.execution_successful for invocation in run.invocations or ()):
        yield Failure(_NAME, f"{source} says that {describer.name} failed; run it again.")
    yield Ran(describer.name)
    files = {file.path: (file, list(file.added)) for file in review.files}
    problems = [result for result in run.results or () if result.is_problem]
    placed = False
    for result in problems:
        for location in result.locations or ():
            place = location.physical_location
            if not (place and place.artifact_location):
                continue
            path = paths.resolve(full_uri(place.artifact_location, run))
            placed = placed or path is not None
            if path is None or path not in files:
                continue
            file, added = files[path]
            span = _lines(place.region, review.workspace.text(file))
            if finding := _on_added_line(describer.finding(result, path), span, file, added):
                yield finding
                break
    if problems and not placed:
        count = plural(len(problems), "result")
        yield NotRun(_NAME, f"{source} has {count}, and none names a file of this repository.")


def _lines(region: "Region | None", text: str) -> tuple[int, int] | None:
    if region and region.start_line:
        # A region that ends at the start of a line holds none of that line.
        last = (region.end_line or region.start_line) - (region.end_column == 1)
        return region.start_line, max(region.start_line, last)
    if region and region.char_offset >= 0:
        line = text.count("\n", 0, region.char_offset) + 1
        return line, line
    return None


def _on_added_line(
    finding: Finding, span: tuple[int, int] | None, file: ChangedFile, added: list[int]
) -> Finding | None:
    if span is None:
        # What is said of a whole file is the change's doing only if the file is.
        return replace(finding, subject=finding.message) if file.kind == "added" else None
    index = bisect_left(added, span[0])
    if index == len(added) or added[index] > span[1]:
        return None
    return replace(finding, line=added[index], evidence=file.added[added[index]].strip())
