"""Prints a review in the format that was asked for."""

from byleave.cli.output import print_json, say
from byleave.code.workspace import Workspace
from byleave.jobs.review import Watcher
from byleave.review.report import Report


class _Json:
    def checked(self, report: Report, workspace: Workspace) -> None:
        pass

    def progress(self, message: str) -> None:
        say(message)

    def finished(self, report: Report, workspace: Workspace) -> None:
        print_json(report)


def printer_for(output: str) -> Watcher:
    return _Json()
