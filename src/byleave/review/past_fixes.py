"""How a review names a past fix."""

from collections.abc import Mapping

from byleave.bugs.linking import Linked
from byleave.code.fixes.log import Commit
from byleave.code.workspace import Workspace
from byleave.core.text import shorten
from byleave.guard.terminal import one_line

_MAX_TITLE = 100


def describe(commit: Commit, known: Mapping[str, Linked], workspace: Workspace) -> str:
    """Such as `1a2b3c4d ("Fix the total") for SHOP-7 ("Totals are negative", priority High)`."""

    def short(text: str) -> str:
        return shorten(one_line(workspace.mask(text)), _MAX_TITLE)

    fix = f'{commit.id[:8]} ("{short(commit.title)}")'
    tracked = sorted(
        (key for key in commit.issues if key in known), key=lambda k: not known[k].is_bug
    )
    if tracked and (bug := known[tracked[0]]).title:
        priority = f", priority {short(bug.priority)}" if bug.priority else ""
        return f'{fix} for {tracked[0]} ("{short(bug.title)}"{priority})'
    key = next(iter(tracked or commit.issues), None)
    return f"{fix} for {key}" if key and key not in fix else fix
