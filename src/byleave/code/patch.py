"""Reading unified diffs, from git or from `diff -u`."""

import codecs
import re
from dataclasses import dataclass, field

from byleave.core.change import ChangedFile, FileKind, Hunk, Line
from byleave.core.errors import InputError
from byleave.core.file_text import decode
from byleave.git.process import decode_path

_HUNK = re.compile(rb"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@ ?(.*)")
_QUOTED = rb'"(?:[^"\\]|\\.)*"'
_BINARY = re.compile(rb"Binary files (?>(.+?) and )(.+) differ")
_MODE = re.compile(rb"(old|new|new file|deleted file) mode (\d{6})$|index \w+\.\.\w+ (\d{6})$")
# Lines that stand for a part of the change, and that are no unified diff of it.
_OTHER_FORMS = {
    rb"diff --c(?:c|ombined) |@@@+ -\d": (
        "the combined diff of a merge",
        "name the merge commit itself, or add --first-parent to the git command",
    ),
    rb"\*{15}$": ("a context diff", "make it with `diff -u`"),
    rb"@@ -\d+(?:,\d+)? \+\d": ("a hunk that names no file", "include its `---` and `+++` lines"),
    rb"Only in .+: ": ("a file that one side lacks", "make it with `diff -ruN`"),
    rb"Submodule \S+ \w+\.\.": ("a submodule's log", "make it with --submodule=short"),
}
_MAIL = re.compile(rb"From [0-9a-f]{40,64} ")
_PAST_MESSAGE = re.compile(rb"---( |$)|diff -")
_UNREAD = re.compile(b"|".join(_OTHER_FORMS))


@dataclass
class _Section:
    """One file's part of a patch. A path is None on the side where the file does not exist."""

    old: str | None
    new: str | None
    old_mode: str = ""
    new_mode: str = ""
    binary: bool = False
    named: bool = False
    hunks: list[Hunk] = field(default_factory=list)

    def read_header(self, line: bytes) -> None:
        if mode := _MODE.match(line):
            self._read_mode(mode)
        elif line.startswith(b"rename from "):
            self.old = _unquote(line.split(b" ", 2)[2])
        elif line.startswith((b"rename to ", b"copy to ")):
            self.new = _unquote(line.split(b" ", 2)[2])
        elif line.startswith(b"copy from "):
            self.old = None
        elif line.startswith(b"GIT binary patch"):
            self.binary = True

    def _read_mode(self, mode: re.Match[bytes]) -> None:
        which, value = mode[1], (mode[2] or mode[3]).decode()
        if which not in (b"new", b"new file"):
            self.old_mode = value
        if which not in (b"old", b"deleted file"):
            self.new_mode = value
        if which == b"new file":
            self.old = None
        if which == b"deleted file":
            self.new = None

    def finish(self) -> ChangedFile:
        kind: FileKind = "modified" if self.old == self.new else "renamed"
        if self.old is None or self.new is None:
            kind = "added" if self.old is None else "deleted"
        path = self.new or self.old or ""
        return ChangedFile(
            path=path,
            old_path=self.old or path,
            kind=kind,
            old_mode=self.old_mode,
            new_mode=self.new_mode,
            binary=self.binary,
            hunks=tuple(self.hunks),
        )


def parse_patch(patch: bytes) -> list[ChangedFile]:
    """The files of a patch, in order. Text around them, such as a mail's, is passed over."""
    lines = patch.removesuffix(b"\n").split(b"\n")
    sections: list[_Section] = []
    at, in_message = 0, False
    while at < len(lines):
        line = lines[at].removesuffix(b"\r")
        at += 1
        current = sections[-1] if sections else None
        # A mailed commit's message is any text, and ends at a line of dashes or at its diff.
        in_message = bool(_MAIL.match(line)) or (in_message and not _PAST_MESSAGE.match(line))
        if in_message:
            continue
        if line.startswith(b"diff --git "):
            sections.append(_git_section(line.removeprefix(b"diff --git ")))
        elif line.startswith(b"--- ") and at < len(lines) and lines[at].startswith(b"+++ "):
            if current is None or current.named or current.binary:
                sections.append(current := _plain_section(line, lines[at]))
            elif line == b"--- /dev/null":
                current.old = None
            current.named = True
            at += 1
        elif current and current.named and (header := _HUNK.match(line)):
            hunk, at = _read_hunk(header, lines, at)
            current.hunks.append(hunk)
            _require_end(lines, at)
        elif line.endswith(b" differ") and (binary := _BINARY.fullmatch(line)):
            if current is None or current.named or current.binary:
                sections.append(current := _plain_section(b"--- " + binary[1], b"+++ " + binary[2]))
            current.binary = True
        elif _UNREAD.match(line):
            raise _unread(line, at)
        elif current and not current.named:
            current.read_header(line)
    return [section.finish() for section in sections]


def _require_end(lines: list[bytes], at: int) -> None:
    """A hunk that was edited by hand may go on past the length that its header gives."""
    for number in range(at, len(lines)):
        line = lines[number].rstrip(b"\r")
        if not line.startswith((b" ", b"+", b"-", b"\\")) or re.fullmatch(
            rb"--- .*|---?|-- ", line
        ):
            return
        if line.startswith((b"+", b"-")):
            raise InputError(
                f"Line {number + 1} of the patch lies past the end that its hunk's header gives; "
                "make the patch again."
            )


def _unread(line: bytes, number: int) -> InputError:
    what, remedy = next(words for start, words in _OTHER_FORMS.items() if re.match(start, line))
    return InputError(f"Line {number} of the patch is {what}, which byleave cannot read; {remedy}.")


def _git_section(names: bytes) -> _Section:
    if quoted := re.fullmatch(rb"(%b) (.*)|(.*) (%b)" % (_QUOTED, _QUOTED), names):
        old, new = (name for name in quoted.groups() if name is not None)
    else:
        # Spaces are not quoted. The two halves name one file, unless `rename` lines follow.
        old, new = names[: len(names) // 2], names[len(names) // 2 + 1 :]
    before, after = _unquote(old), _unquote(new)
    if before == after:
        return _Section(before, after)
    return _Section(before.partition("/")[2], after.partition("/")[2])


def _plain_section(old_line: bytes, new_line: bytes) -> _Section:
    old, new = (_unquote(line[4:].rstrip(b"\r").split(b"\t")[0]) for line in (old_line, new_line))
    if old == "/dev/null":
        return _Section(None, new.removeprefix("b/"))
    if new == "/dev/null":
        return _Section(old.removeprefix("a/"), None)
    # `diff -u x.orig x` compares two names of one file; `diff -ru a b` compares two folders.
    inner = new.partition("/")[2]
    path = inner if old != new and inner and inner == old.partition("/")[2] else new
    return _Section(path, path)


def _unquote(name: bytes) -> str:
    if len(name) > 1 and name.startswith(b'"') and name.endswith(b'"'):
        escape = rb"\\(?:[0-3][0-7]{2}|[abfnrtv\\\"])"
        name = re.sub(escape, _unescape, name[1:-1])
    return decode_path(name)


def _unescape(escape: re.Match[bytes]) -> bytes:
    return codecs.decode(escape[0], "unicode_escape").encode("latin-1")


def _read_hunk(header: re.Match[bytes], lines: list[bytes], at: int) -> tuple[Hunk, int]:
    old_start, old_count = int(header[1]), int(header[2] or 1)
    new_start, new_count = int(header[3]), int(header[4] or 1)
    old, new, first = old_start, new_start, at
    body: list[Line] = []
    while old < old_start + old_count or new < new_start + new_count:
        # Editors and mailers strip the lone space that marks a blank context line.
        raw = (lines[at].removesuffix(b"\r") or b" ") if at < len(lines) else b"?"
        at += 1
        mark = chr(raw[0])
        if mark == "\\":
            continue
        in_old, in_new = mark in " -", mark in " +"
        if not (in_old or in_new):
            raise InputError(
                f"The patch is cut short or damaged in the hunk at line {first}; make it again."
            )
        body.append(Line(mark, decode(raw[1:]), old if in_old else None, new if in_new else None))
        old, new = old + in_old, new + in_new
    heading = decode(header[5])
    return Hunk(old_start, old - old_start, new_start, new - new_start, heading, tuple(body)), at
