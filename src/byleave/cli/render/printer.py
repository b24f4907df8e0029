"""Prints a review in the format that was asked for."""

import sys

from byleave.cli.output import print_json, say
from byleave.cli.render.annotations import as_annotations
from byleave.cli.render.code_quality import as_code_quality
from byleave.cli.render.markdown import as_markdown
from byleave.cli.render.posting import posting_lines
from byleave.cli.render.sarif import as_sarif
from byleave.cli.render.wording import gaps
from byleave.code.workspace import Workspace
from byleave.review.outcome import Outcome
from byleave.review.run import Unwatched, Watcher


class QuietPrinter(Unwatched):
    """Shows only progress."""

    def progress(self, message: str) -> None:
        say(message)


class DocumentPrinter(QuietPrinter):
    """For the formats that are one document, printed when the review ends."""

    def __init__(self, output: str) -> None:
        self._output = output

    def finished(self, report: Outcome, workspace: Workspace) -> None:
        match self._output:
            case "markdown":
                print(as_markdown(report))
            case "github":
                print(as_annotations(report, workspace))
            case "codequality":
                print_json(as_code_quality(report, workspace))
                # The report has no place for what was not checked, so the job's log gets it.
                for line in (report.not_checked, *gaps(report), report.summary):
                    say(line)
            case "sarif":
                print_json(as_sarif(report, workspace))
            case _:
                print_json(report)
        if report.posting:
            print("\n".join(posting_lines(report.posting)), file=sys.stderr)


def printer_for(output: str) -> Watcher:
    if output != "text":
        return DocumentPrinter(output)
    from byleave.cli.render.terminal import TerminalPrinter

    return TerminalPrinter()
