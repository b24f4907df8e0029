"""The fixes whose lines still stand in or near a change."""

import re

from byleave.code.fixes.edits import code_around, code_of, edits_of, joined
from byleave.code.fixes.history import FixHistory
from byleave.code.fixes.log import Commit
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.file_text import decode

_ADDED = re.compile(rb"^\+(.*)", re.MULTILINE)
_LINES_AROUND = 15
# Shorter code could be anybody's.
_DISTINCTIVE = 20
_SHORTEST_LINE = 8


def fixes_near(history: FixHistory, file: ChangedFile, workspace: Workspace) -> list[Commit]:
    """Those in the hunks come first, and then the newest. `file` may hold only some hunks."""
    patches = history.patches.get(file.old_path, [])
    if not patches:
        return []
    text = workspace.text(file, "old")
    inside, near = (code_around(text, file.hunks, "old", margin) for margin in (0, _LINES_AROUND))
    # By their code, since a merge and its branch's commit are one fix.
    authors: dict[str, Commit] = {}
    for patch in patches:
        lines = map(code_of, decode(b"\n".join(_ADDED.findall(patch.text))).split("\n"))
        if any(len(code) > _SHORTEST_LINE and code in near for code in lines):
            for edit in edits_of(patch.hunks):
                code = joined(edit.added)
                if len(code) >= _DISTINCTIVE and code in near and not edit.is_layout:
                    authors.setdefault(code, patch.commit)
    ordered = sorted(authors, key=lambda code: code not in inside)
    return list(dict.fromkeys(authors[code] for code in ordered))
