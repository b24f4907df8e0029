"""Where and how each package records its changes."""

import posixpath
import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from byleave.code.api.files import folders_above
from byleave.code.workspace import Workspace
from byleave.docs.history import CommitPaths
from byleave.docs.paths import is_changelog, is_doc_path, is_fragment
from byleave.docs.result import ChangelogForm

_CATEGORY = re.compile(
    r"keepachangelog\.com|^#{3,4} (Added|Changed|Deprecated|Removed|Fixed|Security)\s*$",
    re.MULTILINE,
)
_ONLY_INCLUDES = re.compile(r"\.\. (md)?include::|\{include\}|--8<--|\{%\s*include")
_FRAGMENT_FOLDER = re.compile(r"(?<![^/])((changelog|changes|news)\.d|newsfragments)(?=/)")
_STUB_CHARS = 600


class ChangelogPlace(NamedTuple):
    path: str
    """A file, or a folder of fragments."""
    form: ChangelogForm

    def holds(self, path: str) -> bool:
        if self.form in ("towncrier", "changesets"):
            name = posixpath.basename(path).lower()
            apart = name.startswith((".", "readme", "config.", "template."))
            return path.startswith(f"{self.path}/") and not apart
        # A changelog keeps its history when it changes its markup.
        return posixpath.splitext(path)[0] == posixpath.splitext(self.path)[0]


class ChangelogPlaces:
    def __init__(self, workspace: Workspace, commits: Sequence[CommitPaths]) -> None:
        self._tree = workspace.after
        self._commits = commits
        self._paths = [
            path
            for path in self._tree.files
            if is_changelog(path) and is_doc_path(path, workspace.config)
        ]
        self._found: dict[str, ChangelogPlace | None] = {}

    def of(self, path: str) -> ChangelogPlace | None:
        """The nearest one above a file."""
        for folder in folders_above(path):
            if folder not in self._found:
                self._found[folder] = next(self._at(f"{folder}/" if folder else ""), None)
            if place := self._found[folder]:
                return place
        return None

    def _at(self, prefix: str) -> Iterator[ChangelogPlace]:
        # These tools write the changelog file themselves, so people must not.
        if self._uses_changesets and prefix:
            return
        if not prefix and self._uses_changesets:
            yield ChangelogPlace(".changeset", "changesets")
        if folder := self._towncrier_folder(prefix):
            yield ChangelogPlace(folder, "towncrier")
        near = re.compile(rf"{re.escape(prefix)}(docs?/(source/)?)?[^/]+")
        files = [path for path in self._paths if near.fullmatch(path) and not is_fragment(path)]
        files.sort(key=lambda path: (-sum(path in c for c in self._commits), len(path)))
        for path in files:
            text = self._tree.text(path) or ""
            if len(text) > _STUB_CHARS or not _ONLY_INCLUDES.search(text):
                keeps = _CATEGORY.search(text[:20_000])
                yield ChangelogPlace(path, "keep-a-changelog" if keeps else "headings")

    @property
    def _uses_changesets(self) -> bool:
        return ".changeset/config.json" in self._tree or ".changeset/README.md" in self._tree

    def _towncrier_folder(self, prefix: str) -> str | None:
        for name in ("towncrier.toml", "pyproject.toml"):
            text = self._tree.text(prefix + name) or ""
            if "tool.towncrier" not in text:
                continue
            try:
                table = tomllib.loads(text)["tool"]["towncrier"]
                beside = (table.get("package_dir", ""), table.get("package", ""), "newsfragments")
                folder = posixpath.normpath(
                    prefix + (table.get("directory") or posixpath.join(*beside))
                )
            except (tomllib.TOMLDecodeError, LookupError, TypeError, AttributeError):
                continue  # The manifest is listed among the files that do not parse.
            if not folder.startswith((".", "/")):
                return folder
        return self._fragment_folders.get(prefix)

    @cached_property
    def _fragment_folders(self) -> dict[str, str]:
        """Each by the prefix of the folder that holds it."""
        found = filter(None, map(_FRAGMENT_FOLDER.search, self._tree.files))
        return {one.string[: one.start()]: one.string[: one.end()] for one in reversed([*found])}
