"""The files on one side of a change, read on demand."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from byleave.code.workspace import Workspace
from byleave.git.tree import Tree


class Files:
    """With `oids`, those files in place of the tree's own."""

    def __init__(self, tree: Tree, oids: dict[str, str] | None = None) -> None:
        self.oids = tree.files if oids is None else oids
        self._tree = tree
        self._texts: dict[str, str] = {}

    def __contains__(self, path: str) -> bool:
        return path in self.oids

    def text(self, path: str) -> str:
        """The file's text. Empty if it is missing or binary."""
        if path not in self._texts:
            text = self._tree.text_of(self.oids[path]) if path in self.oids else None
            self._texts[path] = (text or "").replace("\r\n", "\n")
        return self._texts[path]

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """The paths directly in each folder."""
        folders = defaultdict(list)
        for path in self.oids:
            folders[path.rpartition("/")[0]].append(path)
        return dict(folders)


def both_sides(workspace: Workspace) -> tuple[Files, Files]:
    """The head is the base with the change laid over it, which saves listing a second tree."""
    new = dict(workspace.before.files)
    for file in workspace.files.values():
        new.pop(file.old_path, None)
    new |= {f.path: f.new_oid for f in workspace.files.values() if f.new_mode.startswith("100")}
    return Files(workspace.before), Files(workspace.before, new)


def folders_above(path: str) -> Iterator[str]:
    """The folders around a path, from the nearest to the top of the repository."""
    while path:
        path = posixpath.dirname(path)
        yield path


def joined(folder: str, relative: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path


def as_glob(folder: str) -> str:
    """The folder as a glob for `Tree.grep`, with `?` for each character that git would expand."""
    return re.sub(r"[][*?\\:]", "?", folder)
