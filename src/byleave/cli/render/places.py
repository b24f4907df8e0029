"""Where a finding goes in formats that know only the files as they are after the change."""

from byleave.code.workspace import Workspace
from byleave.core.finding import Finding


def lines_after(finding: Finding, workspace: Workspace) -> tuple[int, int] | None:
    """A finding on removed code points at the line that now stands in its place."""
    if finding.line is None:
        return None
    if finding.side == "new":
        return finding.line, finding.end_line or finding.line
    file = workspace.files.get(finding.path)
    hunk = file.hunk_at(finding.line, "old") if file else None
    if hunk is None or not hunk.new_count:
        return None
    at = next(index for index, line in enumerate(hunk.lines) if line.old == finding.line)
    last = hunk.new_start + hunk.new_count - 1
    number = next((line.new for line in hunk.lines[at:] if line.new), last)
    return number, number
