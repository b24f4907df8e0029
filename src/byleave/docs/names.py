"""Names that users may see, found by their shape in any language.

A name counts where the code says what it is, as `getenv("X")` does, or where the names that are
written in the same way around it are in the docs.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from byleave.code.languages import format_of, language_of
from byleave.code.manifests.formats import format_at
from byleave.code.paths import is_auxiliary, is_prose, is_test, may_be_program
from byleave.core.file_text import split_lines
from byleave.docs.library import DocLine, Library

NameKind = Literal["flag", "environment", "config", "route", "name"]

NOUNS: dict[str, str] = {
    "flag": "flag",
    "environment": "variable",
    "config": "key",
    "route": "route",
    "name": "name",
}
COMMENT = re.compile(r"\s*(#(?!\[)|//|/?\*|>>>|\.\.\.|-- )")
DEFINITION = "definition"

_QUOTED = re.compile(
    r"""(?<![\w-])(?:(--[a-z0-9][\w-]+)(?=["'`= /,])"""
    r"""|(?<=["'`])(/?[A-Za-z][\w./{}<>:-]{2,80})(?=["'`]|,\S))"""
    r"|(?:(?<=env\.)|(?<=\$\{))([A-Z][A-Z0-9_]{2,})\b"
)
_LEAD = re.compile(
    r"""(?<![\w.])([\w.]+(?:\(\)\.\w+)?)[^\w"'`]{0,4}(?:&[\w.]+, )?(?:["'`]-\w["'`]?, )?\W?$"""
)
_KEY = re.compile(
    r"(\s*)(?:(?:pub|export|const|readonly|-) +)*([A-Za-z][\w.-]{2,})\??\s*([:=])(?![=:])"
)
_DEFINED = re.compile(
    r"\s*(?:[a-z]+ +){0,3}?(?:class|def|fn|func|function|fun|struct|interface|enum|trait) +(\w+)"
)
_DECLARES: tuple[tuple[NameKind, str, str], ...] = (
    ("flag", r"(add_argument|[oO]ption|flag)$", "--.*"),
    (
        "flag",
        r"[fF]lags?(\(\))?\.(String|Bool|U?[iI]nt|Float|Duration)\w*$|^\.long$",
        r"[\w-]+",
    ),
    ("environment", r"(?i)(env|environ|env_?var)(\.get|_?(int|bool))?\.?$", r"[A-Z][A-Z0-9_]+"),
)
"""What a name is, by what leads up to it and by its own shape."""
_SETTINGS_FILE = re.compile(r"(^|/)\.?env(\.\w+)?$|(conf|settings|compose|values|defaults)[^/]*$")
_SYSTEM = re.compile(
    r"(PATH|HOME|USER|SHELL|PWD|TERM|LANG|LC_\w+|TMP|TEMP|TMPDIR|NODE_ENV|(LOCAL)?APPDATA"
    r"|USERPROFILE|PYTEST_\w+|CI|GITHUB_\w+)"
)
_MAY_DECLARE = re.compile(r"""[A-Z]{2}[A-Z\d_]|["'`]--|[fF]lag|\.long\(|\($""")
_HIDDEN = re.compile(r"SUPPRESS|\bhid(e|den)\b|(?i:deprecated)")
_MAX_LINE = 400
_NEIGHBOURS = 6


class Name(NamedTuple):
    word: str
    lead: str
    """How it is written. Names with the same lead are of one sort."""
    line: int

    @property
    def declared_as(self) -> NameKind | None:
        """What the code itself says that it is."""
        for kind, lead, shape in _DECLARES:
            if re.fullmatch(shape, self.word) and re.search(lead, self.lead):
                return kind
        return None


class Seen(NamedTuple):
    kind: NameKind
    spelling: str
    """As the docs would write it."""
    beside: DocLine | None = None
    """Where the docs have its nearest neighbour."""


class Setting(NamedTuple):
    kind: NameKind
    spelling: str
    line: int


def ships(path: str) -> bool:
    """Whether users get the file: source in any language, or settings."""
    if is_test(path) or is_auxiliary(path) or is_prose(path) or format_at(path):
        return False
    return may_be_program(path) or bool(_SETTINGS_FILE.search(path))


def is_readable(path: str) -> bool:
    """Whether the rules know enough of the file's form to trust finding nothing in it."""
    return bool(format_of(path)) or not may_be_program(path)


def is_coined(word: str) -> bool:
    """Whether it is no word of any language: `send_all`, `sendAll`, `HTTPError`, `--all`."""
    return bool(re.search(r"[^\W_]_[^\W_]|[a-z][A-Z]|[A-Z]{2}[a-z]{2}|^--|^/\w.*/", word))


def essence_of(word: str) -> str:
    """The same for `--max-size`, `max_size` and `MaxSize`."""
    return word.lower().replace("-", "").replace("_", "")


def names_in(path: str, lines: Sequence[tuple[int, str]]) -> Iterator[Name]:
    program, variables = language_of(path), re.search(r"(^|/)\.?env(\.\w+)?$", path)
    opened = ""
    for number, text in lines:
        text = text[:_MAX_LINE].removeprefix("#").lstrip() if variables else text[:_MAX_LINE]
        if COMMENT.match(text):
            continue
        if program and (defined := _DEFINED.match(text)):
            yield Name(defined[1], DEFINITION, number)
        # Deeper in a program, `x = 1` is a local variable or an argument.
        elif (key := _KEY.match(text)) and not (program and key[1] and key[3] == "="):
            lead = "env" if variables else f"{len(key[1])}{key[3]}{key[2].isupper()}"
            yield Name(key[2], lead, number)
        for found in _QUOTED.finditer(text):
            before = text[max(0, found.start() - 60) : found.start()]
            led = _LEAD.search(opened + before.lstrip())
            if not _SYSTEM.fullmatch(found[0]):
                yield Name(found[0], led[1] if led else "", number)
        # The strings of a call may start on the line below it.
        opened = text.rstrip()[-60:] if text.rstrip().endswith("(") else ""


def settings_in(path: str, text: str) -> list[Setting]:
    """The flags and variables that the file declares, each once. Hidden ones are left out."""
    lines = split_lines(text)
    rows = [row for row in enumerate(lines, 1) if _MAY_DECLARE.search(row[1][:_MAX_LINE])]
    found: dict[str, Setting] = {}
    declared = [(name, kind) for name in names_in(path, rows) if (kind := name.declared_as)]
    starts = sorted({name.line for name, _ in declared})
    ends = dict(pairwise(starts))
    for name, kind in declared:
        end = min(name.line + 4, ends.get(name.line, name.line + 4))
        if not _HIDDEN.search("".join(lines[name.line - 1 : end - 1])):
            spelling = _as_flag(name.word) if kind == "flag" else name.word
            found.setdefault(spelling, Setting(kind, spelling, name.line))
    return list(found.values())


def as_seen(name: Name, peers: Sequence[Name], library: Library) -> Seen | None:
    """How users know the name, or None if nothing shows that they do. `peers` are of its file."""
    alike = (one for one in peers if one.lead == name.lead and one.word != name.word)
    nearest = sorted(alike, key=lambda one: (abs(one.line - name.line), one.line))
    words = list(dict.fromkeys(one.word for one in nearest))[:_NEIGHBOURS]
    declared = name.declared_as
    for spell in (_as_flag,) if declared == "flag" else (str, _as_flag, str.upper):
        pages: dict[str, list[DocLine]] = {}
        for word in words:
            for entry in library.entries(spell(word)):
                pages.setdefault(entry.path, []).append(entry)
        best = max(pages.values(), key=_weight, default=[])
        is_listed = len(best) == len(words) == 1 and best[0].starts_line and is_coined(words[0])
        if best and (declared or is_listed or len(best) >= max(2, len(words) / 2)):
            return Seen(declared or _kind(spell(name.word)), spell(name.word), best[0])
    if declared:
        return Seen(declared, _as_flag(name.word) if declared == "flag" else name.word)
    return None


def _weight(entries: Sequence[DocLine]) -> int:
    return sum(1 + entry.starts_line for entry in entries)


def _as_flag(word: str) -> str:
    return "--" + word.lstrip("-").replace("_", "-")


def _kind(word: str) -> NameKind:
    if word.startswith("--"):
        return "flag"
    return "route" if "/" in word else "environment" if word.isupper() else "config"
