"""Runs the programs of the `scanners` extra, where they are installed."""

from collections.abc import Iterator

from byleave.code.programs import find_program
from byleave.core.errors import ByleaveError
from byleave.review.check import CheckResult, Ran, ReviewInput, each_file, failure

RULES = ("secret.scanner",)


def check(review: ReviewInput) -> Iterator[CheckResult]:
    if not review.settings.review.scanners:
        return
    workspace = review.workspace
    if kingfisher := find_program("kingfisher"):
        from byleave.review.scanners.kingfisher import find_leaks

        try:
            yield from find_leaks(kingfisher, workspace)
            yield Ran("kingfisher")
        except ByleaveError as error:
            yield failure("kingfisher", error)
    if zizmor := find_program("zizmor"):
        from byleave.review.scanners.zizmor import audit, is_workflow

        files = (file for file in review.files if file.added and is_workflow(file.path))
        yield from each_file("zizmor", files, lambda file: audit(zizmor, workspace, file))
        yield Ran("zizmor")
