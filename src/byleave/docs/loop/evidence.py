"""The facts behind a draft, those nearest to a comment first."""

import posixpath
import re
from collections.abc import Callable

from byleave.code.edits.model import placed
from byleave.docs.drafting.draft import Draft
from byleave.docs.loop.wording import fact
from byleave.docs.paths import is_changelog
from byleave.docs.result import DocsCheck


def evidence(
    check: DocsCheck,
    draft: Draft,
    file_url: Callable[[str, int | None], str],
    words: str,
    path: str | None,
    line: int | None,
    *,
    mask: Callable[[str], str],
) -> list[str]:
    """`file_url` links to a source file's line. `line` is counted as the draft leaves `path`."""
    edits = [
        (file.path, edit, start, stop)
        for file in draft.files
        for edit, (start, stop) in zip(file.edits, placed(file.edits), strict=True)
    ]
    on_file = [one for one in edits if one[0] == path or (not path and _is_named(one[0], words))]
    pointed = [one for one in on_file if line and one[2] < line <= max(one[3], one[2] + 1)]
    near = pointed or on_file
    about = " ".join([words, *(text for _, edit, *_ in near for text in (*edit.old, *edit.new))])
    named = set(re.findall(r"\w+", about))

    on_log = "changelog" in words.lower() or is_changelog(path or "")

    def link(where: str, at: int | None) -> str:
        return file_url(where, at) if where else ""

    def is_named(subject: str) -> bool:
        return bool(named & set(re.findall(r"\w+", subject)[-1:]))

    found = [
        (
            on_log if why.kind == "changelog" else is_named(why.subject),
            fact(mask(why.message), link(why.path, why.line)),
        )
        for why in check.reasons
        if why.kind != "stale" and (why.kind != "changelog" or on_log)
    ]
    for one in check.stale:
        text = f"`{one.path}:{one.line}` still names `{one.name}`: {one.cause}."
        found.append((is_named(one.name), fact(mask(text), link(one.path, one.line))))
    made = [
        fact(f"The edit at `{where}:{start + 1}`: {edit.reason}")
        for where, edit, start, _ in near or edits
        if edit.reason
    ]
    return [*([text for fits, text in found if fits] or [text for _, text in found]), *made]


def _is_named(path: str, words: str) -> bool:
    """By its file's name, or for the likes of README.md by the part before the dot."""
    name = posixpath.basename(path).lower()
    stem = name.partition(".")[0]
    return name in words.lower() or (stem in ("readme", "changelog") and stem in words.lower())
