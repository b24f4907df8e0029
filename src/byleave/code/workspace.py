"""An open change: its files, the trees around it and the repository's settings."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from byleave.code.diff import changed_files
from byleave.code.statements import Statements
from byleave.core.change import SIDES, SUBMODULE_MODE, Change, ChangedFile, Hunk, Line, Side
from byleave.core.file_text import split_lines
from byleave.core.repo_config import FILE_NAME, RepoConfig, parse_repo_config
from byleave.git.repository import Repository
from byleave.git.tree import Texts, Tree
from byleave.guard.secrets import Secret, find_secrets, mask

if TYPE_CHECKING:  # A docs check keeps nothing, and need not load SQLite.
    from byleave.git.cache import ObjectCache


class Workspace:
    """`config` stands in for the target's `.byleave.toml`."""

    def __init__(
        self, change: Change, config: RepoConfig | None = None, cache: "ObjectCache | None" = None
    ) -> None:
        self.change = change
        self.cache = cache
        self.repository = Repository(
            Path(change.git_dir),
            Path(change.work_tree) if change.work_tree else None,
            Path(change.snapshot) if change.snapshot else None,
        )
        self._texts: Texts = {}
        self.before, self.after = self._tree(change.base), self._tree(change.head)
        same = change.target == change.base
        self.target = self.before if same else self._tree(change.target)
        self._config = config
        self._secrets: dict[tuple[str, Side], list[Secret]] = {}
        self._masked: dict[tuple[str, Side], list[str]] = {}
        self._statements: dict[tuple[str, Side], Statements] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.repository.close()

    @cached_property
    def files(self) -> dict[str, ChangedFile]:
        """The changed files, by their new path."""
        files = changed_files(self.repository, self.change.base, self.change.head)
        return {file.path: file for file in files}

    @cached_property
    def files_before(self) -> dict[str, ChangedFile]:
        """The changed files, by their old path."""
        return {file.old_path: file for file in reversed(self.files.values())}

    @cached_property
    def config(self) -> RepoConfig:
        if self._config is not None:
            return self._config
        source = f"{FILE_NAME} at the target commit {(self.change.target or '')[:8]}"
        return parse_repo_config(self.target.read(FILE_NAME) or b"", source)

    def move_to(self, change: Change, oids: Mapping[str, str]) -> None:
        """Goes on with a copy of the same change, in which these blobs have other ids."""
        self.files = {
            path: replace(
                file,
                old_oid=oids.get(file.old_oid, file.old_oid),
                new_oid=oids.get(file.new_oid, file.new_oid),
            )
            for path, file in self.files.items()
        }
        self.change = change
        self.before, self.after = self._tree(change.base), self._tree(change.head)

    def text(self, file: ChangedFile, side: Side = "new") -> str:
        """One whole side of a changed file, not masked. Empty where there is no text."""
        oid, mode = (
            (file.new_oid, file.new_mode) if side == "new" else (file.old_oid, file.old_mode)
        )
        if not oid or file.binary or mode == SUBMODULE_MODE:
            return ""
        return self.after.text_of(oid) or ""

    def secrets(self, file: ChangedFile, side: Side = "new") -> list[Secret]:
        """Every secret on one side of a changed file, whether the change brought it or not."""
        if (file.path, side) not in self._secrets:
            self._secrets[file.path, side] = find_secrets(self.text(file, side), file.path_on(side))
        return self._secrets[file.path, side]

    def mask(self, text: str, path: str = "") -> str:
        """The text without what looks like a secret, or is one anywhere in the changed files."""
        return mask(text, path, known=self._secret_values)

    def hide(self, values: Iterable[str]) -> None:
        """From now on, also masks these secrets, which another scanner found."""
        self._secret_values = self._secret_values.union(values)
        self._masked.clear()

    def masked_lines(self, file: ChangedFile, side: Side = "new") -> list[str]:
        """The lines, masked as a whole, since the middle of a key does not look like one."""
        if (file.path, side) not in self._masked:
            masked = self.mask(self.text(file, side), file.path_on(side))
            self._masked[file.path, side] = split_lines(masked)
        return self._masked[file.path, side]

    def statement_at(self, path: str, line: int | None, side: Side) -> str:
        """The masked statement at a line of a changed file, whatever its layout. Else empty."""
        if not (line and (file := self.files.get(path))):
            return ""
        if (path, side) not in self._statements:
            text = "\n".join(self.masked_lines(file, side))
            self._statements[path, side] = Statements(text, path)
        return self._statements[path, side].at(line)

    def masked_hunks(self, file: ChangedFile) -> tuple[Hunk, ...]:
        """The hunks as they may be shown, stored or sent."""
        if not file.is_text:
            return ()

        def masked(line: Line) -> Line:
            side: Side = "old" if line.new is None else "new"
            number = line.number(side) or 0
            return line._replace(text="".join(self.masked_lines(file, side)[number - 1 : number]))

        # Git cuts a heading short, which can leave half a secret that no pattern knows.
        def heading(hunk: Hunk) -> str:
            above = self.masked_lines(file, "old")[: hunk.old_start] if hunk.heading else []
            whole = any(line.startswith(hunk.heading) for line in reversed(above))
            return hunk.heading if whole else ""

        return tuple(
            replace(hunk, heading=heading(hunk), lines=tuple(map(masked, hunk.lines)))
            for hunk in file.hunks
        )

    def _tree(self, commit: str | None) -> Tree:
        return Tree(self.repository, commit, self._texts)

    @cached_property
    def _secret_values(self) -> frozenset[str]:
        return frozenset(
            secret.value
            for file in self.files.values()
            if file.hunks
            for side in SIDES
            if side == "new" or _may_lose_a_secret(file)
            for secret in self.secrets(file, side)
            if secret.distinctive
        )


def _may_lose_a_secret(file: ChangedFile) -> bool:
    """Whether the old side may have one that the new side lacks. Its hunks would show that."""
    if file.kind != "modified":
        return file.kind != "added"
    lines = (line.text for hunk in file.hunks for line in hunk.lines if line.mark != "+")
    return bool(file.removed and find_secrets("\n".join(lines), file.old_path))
