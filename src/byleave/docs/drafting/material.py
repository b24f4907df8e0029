"""What a model is shown before it writes, within the room that it has."""

from collections.abc import Iterator, Sequence

from byleave.code.edits.model import placed
from byleave.code.paths import is_test
from byleave.code.workspace import Workspace
from byleave.docs.drafting.draft import Draft, Task
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.markup import Markup
from byleave.docs.edits import considered
from byleave.docs.library import Library
from byleave.docs.names import ships
from byleave.docs.paths import tells_the_past

_MAX_PAGES = 6
_MAX_SPOTS = 20
_AROUND = 25
_AHEAD = 60
_LEAST_OF_A_FILE = 1500


def material_for(
    workspace: Workspace, draft: Draft, task: Task, room: int
) -> list[tuple[str, str]]:
    """Headings and their texts. `room` is in bytes."""
    editor = DraftEditor(workspace, draft)
    stale = (f"{one.path}:{one.line} still names `{one.symbol}`." for one in draft.unmended)
    facts = "\n".join([*stale, *draft.left, *draft.reasons])
    parts = [("What the rules found", _cut(facts, room // 10))]
    if task.with_diff:
        parts.append(("The change", _cut("\n".join(_diff(workspace, room // 2)), room // 2)))
        paths = (path for path in Library(workspace).paths if not tells_the_past(path))
        parts.append(("The pages", _cut("\n".join(sorted(paths, key=len)), room // 16)))
    spots: dict[str, list[int]] = {path: [line] for path, line in task.focus.items()}
    for one in draft.unmended:
        spots.setdefault(one.path, []).append(one.line - 1)
    for path, edits in editor.edits.items():
        spots.setdefault(path, []).extend(start for start, _ in placed(edits))
    pages = list(spots.items())[:_MAX_PAGES]
    for count, (path, lines) in enumerate(pages):
        share = (room - sum(len(text.encode()) + 80 for _, text in parts)) // (len(pages) - count)
        share = min(share, room // 16) if task.is_doubtful else share
        text = _excerpt(Markup(path, editor.lines(path)), lines[:_MAX_SPOTS], share)
        source = editor.generated_by(path, lines[0] + 1)
        note = f"generated here ({source})\n" if source else ""
        parts.append(("A page", f"path: {path}\n{note}\n{text}"))
    return parts


def _diff(workspace: Workspace, room: int) -> Iterator[str]:
    """What ships comes first, and a large file leaves room for the others."""
    files = sorted(considered(workspace), key=lambda file: not ships(file.path))
    yield _cut("Files: " + ", ".join(file.path for file in files), room // 8)
    shown = [file for file in files if not is_test(file.path)][:50]
    for count, file in enumerate(shown):
        hunks = workspace.masked_hunks(file)
        text = "\n...\n".join("\n".join(one.mark + one.text for one in h.lines) for h in hunks)
        text = _cut(text, max(2 * room // (len(shown) - count + 1), _LEAST_OF_A_FILE))
        room -= len(text.encode())
        yield f"## {file.path}\n{text}"


def _cut(text: str, room: int) -> str:
    data = text.encode("utf-8", "replace")
    return text if len(data) <= room else f"{data[:room].decode('utf-8', 'ignore')}\n[cut]"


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
