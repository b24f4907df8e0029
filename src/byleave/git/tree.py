"""The files of one commit. Symlinks and submodules are left out, so no path leads elsewhere."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple

from byleave.core.file_text import decode, is_binary
from byleave.git.process import GitError, decode_path
from byleave.git.repository import Repository

_FILE_ENTRY = re.compile(rb"(?:^|(?<=\0))100\d{3} blob (\w+)\t([^\0]*)")
_ROW = re.compile(rb"\w+:([^\0]*)\0(\d+)\0([^\n]*)\n")
# Git reads every file once for each fixed string, and once for a whole pattern of this many.
_A_PATTERN = 200
# Git would inflate each of these, only to find that it is binary.
_BINARY = ("png", "jpg", "jpeg", "gif", "webp", "mp4", "ttf", "woff", "woff2", "mo", "zip", "jar")
_NOT_BINARY = [f":!*.{suffix}" for suffix in _BINARY]

Texts = dict[str, str | None]


class Match(NamedTuple):
    path: str
    line: int
    text: str


class Tree:
    """`commit` is None for the empty tree that comes before a first commit.

    With `texts`, what is read is kept there by object id, for other trees too.
    """

    def __init__(
        self, repository: Repository, commit: str | None, texts: Texts | None = None
    ) -> None:
        self.repository = repository
        self.commit = commit
        self._texts = texts

    @cached_property
    def files(self) -> dict[str, str]:
        """Every regular file's object id, by path."""
        if self.commit is None:
            return {}
        listing = self.repository.run("ls-tree", "-r", "-z", "--full-tree", self.commit)
        return {decode_path(path): oid.decode() for oid, path in _FILE_ENTRY.findall(listing)}

    def __contains__(self, path: str) -> bool:
        return path in self.files

    def read(self, path: str) -> bytes | None:
        oid = self.files.get(path)
        return None if oid is None else self.repository.blob(oid)

    def text(self, path: str) -> str | None:
        """None if the file is missing or binary."""
        return self.text_of(self.files[path]) if path in self.files else None

    def text_of(self, oid: str) -> str | None:
        """None if the blob is binary."""
        texts = {} if self._texts is None else self._texts
        if oid not in texts:
            data = self.repository.blob(oid)
            texts[oid] = None if is_binary(data) else decode(data)
        return texts[oid]

    def prefetch(self, paths: Iterable[str]) -> None:
        """Call this before reading many files: it saves a partial clone a request for each."""
        if self.commit:
            self.repository.fetch_missing(self.commit, (self.files[path] for path in paths))

    def grep(
        self,
        needles: Iterable[str],
        *,
        globs: Sequence[str] = (),
        whole_words: bool = True,
        ignore_case: bool = False,
    ) -> list[Match]:
        """Lines that hold any of the fixed strings. In `globs`, `*` crosses folders."""
        wanted = sorted({line for one in needles for line in one.split("\n") if line.strip()})
        if not wanted or self.commit is None:
            return []
        if self.repository.is_partial:
            self.prefetch(self.files)

        def search(patterns: Iterable[str], *flags: str) -> bytes:
            return self.repository.run(
                "grep", "-I", "-n", "-z", "--no-color", "--no-column", "--no-textconv",
                "--no-recurse-submodules", *flags, *["-i"] * ignore_case,
                "-f", "-", str(self.commit), "--", *globs, *_NOT_BINARY,
                stdin="".join(f"{one}\n" for one in patterns).encode("utf-8", "replace"),
                ok=(0, 1),
            )  # fmt: skip

        form = r"(?<!\w){}(?!\w)" if whole_words else "{}"
        groups = (wanted[at : at + _A_PATTERN] for at in range(0, len(wanted), _A_PATTERN))
        try:
            output = search((form.format(_any_of(group)) for group in groups), "-P")
        except GitError:  # This git was built without PCRE, or a pattern is too long for it.
            output = search(wanted, "-F", *["-w"] * whole_words)
        return [
            Match(decode_path(row[1]), int(row[2]), decode(row[3]).removesuffix("\r"))
            for row in _ROW.finditer(output)
        ]


def _any_of(texts: Sequence[str]) -> str:
    """A pattern for the sorted texts, in which those that start alike share their start."""
    start = commonprefix(texts)  # noqa: RUF071 - these are no paths
    if len(texts) == 1:
        return re.escape(start)
    rests = groupby((text[len(start) :] for text in texts), key=lambda rest: rest[:1])
    return f"{re.escape(start)}(?:{'|'.join(_any_of([*group]) for _, group in rests)})"
