"""The fixes whose lines still stand in or near a change."""

from collections.abc import Iterator

from byleave.code.fixes.edits import code_of, edits_of, joined
from byleave.code.fixes.history import FixHistory
from byleave.code.fixes.log import Commit
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.text import split_lines

_LINES_AROUND = 15
# Shorter code could be anybody's.
_DISTINCTIVE = 20


def fixes_near(history: FixHistory, file: ChangedFile, workspace: Workspace) -> list[Commit]:
    """Those in the hunks come first, and then the newest. `file` may hold only some hunks."""
    patches = history.patches.get(file.old_path, [])
    if not patches:
        return []
    lines = split_lines(workspace.text(file, "old"))

    def within(margin: int) -> Iterator[Commit]:
        spans = ((max(h.old_start - 1 - margin, 0), h.old_start + h.old_count) for h in file.hunks)
        code = "\n".join("".join(map(code_of, lines[a : b - 1 + margin])) for a, b in spans)
        for patch in patches:
            added = (joined(edit.added) for edit in edits_of(patch.hunks) if not edit.is_layout)
            if any(len(each) >= _DISTINCTIVE and each in code for each in added):
                yield patch.commit

    return list(dict.fromkeys([*within(0), *within(_LINES_AROUND)]))
