"""The folders that a change touches, with what it defines, changes and removes in each."""

import posixpath
from collections import Counter
from collections.abc import Sequence

from byleave.code.definitions import definitions
from byleave.code.languages import language_of
from byleave.code.paths import is_source, is_test
from byleave.code.syntax import find, lines_of, span_of
from byleave.code.workspace import Workspace
from byleave.core.change import SIDES, ChangedFile, Side
from byleave.review.brief.facts import Area

_MAX_AREAS = 6
_MAX_PARSED = 100
_MAX_SYMBOLS = 30


def areas_of(files: Sequence[ChangedFile], workspace: Workspace) -> list[Area]:
    """Source first, and then by the lines changed."""
    ranked = sorted(files, key=lambda one: (not is_source(one.path), -len(one.added | one.removed)))
    parsed = () if workspace.change.hunks_only else ranked[:_MAX_PARSED]
    edits = {file.path: _edits(file, workspace) for file in parsed if not is_test(file.path)}
    groups: dict[str, list[str]] = {}
    folders = _folders([file.path for file in files])
    for file in ranked:
        groups.setdefault(folders[file.path], []).append(file.path)
    areas = []
    for folder, paths in groups.items():
        added, changed, removed = (
            dict.fromkeys(name for path in paths if path in edits for name in edits[path][kind])
            for kind in range(3)
        )
        # What leaves one file for another has only moved.
        lists = (
            [n for n in added if n not in removed],
            [*changed],
            [n for n in removed if n not in added],
        )
        areas.append(Area(folder, len(paths), *(names[:_MAX_SYMBOLS] for names in lists)))
    return areas


def _folders(paths: list[str]) -> dict[str, str]:
    """Each path's area. The deepest folders are merged until few are left."""
    homes = {path: posixpath.dirname(path) for path in paths}
    while len(folders := set(homes.values())) > _MAX_AREAS:
        above = Counter(up for folder in folders for up in _and_above(folder))
        shared = [folder for folder, count in above.items() if count > 1]
        if not shared:
            break
        depth = max(folder.count("/") for folder in shared)
        merged = {folder for folder in shared if folder.count("/") == depth}
        homes = {
            path: next((up for up in _and_above(home) if up in merged), home)
            for path, home in homes.items()
        }
    return homes


def _and_above(folder: str) -> list[str]:
    return [folder, *_and_above(posixpath.dirname(folder))] if folder else []


def _edits(file: ChangedFile, workspace: Workspace) -> tuple[list[str], list[str], list[str]]:
    """The added, changed and removed names. A class that comes or goes stands for its members."""
    old, new = (_touched(file, workspace, side) for side in SIDES)
    added, removed = (
        [name for name in ours if name not in theirs and name.rpartition(".")[0] not in only]
        for ours, theirs in ((new, old), (old, new))
        for only in [ours.keys() - theirs.keys()]
    )
    changed = [name for name in new if name in old and (old[name] or new[name])]
    owners = {name.rpartition(".")[0] for name in (*added, *changed, *removed)}
    return added, [name for name in changed if name not in owners], removed


def _touched(file: ChangedFile, workspace: Workspace, side: Side) -> dict[str, bool]:
    """Each name on that side, and whether a line of its own is edited."""
    language, text = language_of(file.path), workspace.text(file, side)
    if not (language and file.hunks and text):
        return {}
    edited = {line for line, code in file.edited_on(side).items() if code.strip()}
    tests = [range(*span_of(node)) for node in find(text, language, language.rules.inline_tests)]
    touched: dict[str, bool] = {}
    # Members come after their class, and take their lines first.
    for name, node in reversed(definitions(text, language)):
        first, last = lines_of(node)
        own = edited.intersection(range(first, last + 1))
        edited -= own
        if not any(span_of(node)[0] in span for span in tests):
            touched[name] = touched.get(name, False) or bool(own)
    return dict(reversed(touched.items()))
