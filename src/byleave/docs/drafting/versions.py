"""Where a page states the oldest supported runtime, it follows the manifest."""

import posixpath
import re
from collections.abc import Sequence

from byleave.code.edits.model import FileEdit
from byleave.code.packages import package_of
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.paths import is_doc_path, tells_the_past
from byleave.docs.result import Reason

_OLDEST = re.compile(r"`[>=^~ ]*(\d+(?:\.\d+)?)")
_FLOOR = re.compile(r"`(?:>= *)?(\d+)(?:\.(\d+))?(?:\.0)?`")
_REQUIREMENT = re.compile(
    r"\d\+|>=|or (later|newer|higher|above)|and (later|newer|up|above)|\b(requires?|needs?)\b"
    r"|и выше|или новее|требует",
    re.IGNORECASE,
)


def raised_floor(reason: Reason) -> str | None:
    """The oldest version now, if all that happened is that older ones were dropped."""
    floors = _FLOOR.findall(reason.message) if reason.kind == "support" else []
    new, old = ([int(part) for part in one if part] for one in floors) if floors[1:] else ([], [])
    return ".".join(map(str, new)) if new > old else None


def update_versions(editor: DraftEditor, reasons: Sequence[Reason], paths: Sequence[str]) -> None:
    for reason in reasons:
        versions = _OLDEST.findall(reason.message) if reason.kind == "support" else []
        if len(set(versions)) != 2:
            continue
        new, old = versions
        runtime = re.escape(reason.subject.partition(".")[0])
        # One of several versions in a row is not the oldest alone.
        stated = re.compile(
            rf"(\b{runtime}(?:\.js)?(?:\]\(\S+\))?(?: version|[^.\d]{{0,20}}\bat least)?"
            rf"[ *`>=v]+){re.escape(old)}"
            r"(?!\.?\d|,? *(?:-|to|and|or)? *\d)",
            re.IGNORECASE,
        )
        for path in dict.fromkeys([*paths, *_pages_with(editor, reason, old)]):
            for at, line in enumerate(editor.lines(path)):
                if _REQUIREMENT.search(line) and stated.search(line):
                    # A setting that the line explains must not be left to contradict it.
                    quoted = re.sub(rf"""(['"]){re.escape(old)}\1""", rf"\g<1>{new}\1", line)
                    shown = (stated.sub(rf"\g<1>{new}", quoted),)
                    why = f"{reason.subject} {new} is now the oldest supported"
                    editor.apply(path, FileEdit(at, (line,), shown, "version", why))


def _pages_with(editor: DraftEditor, reason: Reason, version: str) -> list[str]:
    """A page shares few words with a manifest, so the ranking misses most that name the version."""
    workspace, folder = editor.workspace, posixpath.dirname(reason.path)
    globs = [posixpath.join(folder, f"*.{ending}") for ending in ("md", "mdx", "rst")]
    paths = {one.path for one in workspace.after.grep([version], globs=globs, whole_words=False)}
    package = package_of(workspace.after, reason.path)
    return [
        path
        for path in sorted(paths)
        if is_doc_path(path, workspace.config) and not tells_the_past(path)
        if package_of(workspace.after, path) == package
    ]
