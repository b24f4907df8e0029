"""What a model is shown before it writes, within the room that it has."""

from collections.abc import Mapping, Sequence

from byleave.code.edits.model import placed
from byleave.code.paths import is_source
from byleave.code.workspace import Workspace
from byleave.docs.drafting.draft import Draft
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.markup import Markup

_MAX_PAGES = 6
_AROUND = 15
_AHEAD = 80


def material_for(
    workspace: Workspace, draft: Draft, focus: Mapping[str, int], room: int, with_diff: bool
) -> list[tuple[str, str]]:
    """`focus` has the best pages, each with the line that fits best. `room` is in bytes."""
    editor = DraftEditor(workspace, draft)
    stale = (f"{one.path}:{one.line} still names `{one.symbol}`." for one in draft.unmended)
    facts = "\n".join([*stale, *draft.left, *draft.reasons])
    parts = [("What the rules found", _cut(facts, room // 8))]
    if with_diff:
        parts.append(("The change", _cut(_diff(workspace), room // 3)))
    spots: dict[str, list[int]] = {}
    for one in draft.unmended:
        spots.setdefault(one.path, []).append(one.line - 1)
    for path, line in focus.items():
        spots.setdefault(path, []).append(line)
    for path, edits in editor.edits.items():
        spots.setdefault(path, []).extend(start for start, _ in placed(edits))
    pages = list(spots.items())[:_MAX_PAGES]
    for count, (path, lines) in enumerate(pages):
        share = (room - sum(len(text.encode()) + 80 for _, text in parts)) // (len(pages) - count)
        text = _excerpt(Markup(path, editor.lines(path)), lines, share)
        parts.append(("A page", f"path: {path}\n\n{text}"))
    return parts


def _diff(workspace: Workspace) -> str:
    files = sorted(workspace.files.values(), key=lambda file: not is_source(file.path))
    return "\n".join(
        f"## {file.path}\n" + "\n".join(line.mark + line.text for line in hunk.lines)
        for file in files[:50]
        for hunk in workspace.masked_hunks(file)
    )


def _excerpt(page: Markup, spots: Sequence[int], room: int) -> str:
    whole = "\n".join(page.lines)
    if len(whole.encode()) <= room:
        return whole
    near = {at for spot in spots for at in range(spot - _AROUND, spot + _AHEAD)}
    outline = (heading.start for heading in page.headings)
    shown: set[int] = set()
    for at in (*sorted(near, key=lambda at: min(abs(at - spot) for spot in spots)), *outline):
        if 0 <= at < len(page.lines) and (room := room - len(page.lines[at].encode()) - 7) > 0:
            shown.add(at)
    lines = []
    for at in sorted(shown):
        if at > 0 and at - 1 not in shown:
            lines.append("[...]")
        lines.append(page.lines[at])
    return "\n".join(lines)


def _cut(text: str, room: int) -> str:
    return text.encode("utf-8", "replace")[:room].decode("utf-8", "ignore")
