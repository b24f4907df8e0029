"""The requests for changes that rules can carry out."""

import posixpath
import re
from dataclasses import dataclass

from byleave.code.edits.model import FileEdit, placed
from byleave.core.errors import InputError
from byleave.core.file_text import split_lines
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.items import drop_items
from byleave.docs.drafting.markup import has_word

_QUOTED = r"""(?:"([^"]*)"|'([^']*)'|`([^`]*)`|«([^»]*)»|“([^”]*)”)"""
_POLITE = r"(?:(?:please|pls|could you|can you|пожалуйста|будь ласка|and|also|then)[, ]+)*"
_BECAUSE = (
    r"(?:,? +(?:because|since|потому что|так как|бо|тому що)"
    r"|(?:[,;:]| [-—–]) +(?:it|they|these|those|this|that)(?:'s|'re| is| are))\b[^.;,]*+"
)
_END = rf"(?:{_BECAUSE})?(?:[, ]+(?:please|thanks|пожалуйста|будь ласка))?[.!?;, ]*"
_REPLACE = re.compile(
    rf"{_POLITE}(?:replace|change|rename|замени(?:те)?|заміни(?:ть)?) +{_QUOTED} +"
    rf"(?:with|by|to|на) +{_QUOTED}{_END}",
    re.IGNORECASE,
)
_INSTEAD = re.compile(
    rf"{_POLITE}(?:use|say|write) +{_QUOTED},? +(?:instead of|not) +{_QUOTED}{_END}", re.IGNORECASE
)
_ARROW = re.compile(
    rf"(?:(?:typo|nit|опечатка|одрук)[:, ]+)?(?:{_QUOTED}|(\w+)) ?(?:->|=>|→) ?"
    rf"(?:{_QUOTED}|(\w+)){_END}$",
    re.IGNORECASE,
)
_SED = re.compile(r"`?s/((?:\\/|[^/])++)/((?:\\/|[^/])*+)/g?`?")
_DROP = re.compile(
    rf"{_POLITE}(?:drop|remove|delete|revert|undo|skip|leave out|убери(?:те)?|выкинь(?:те)?"
    rf"|удали(?:те)?|прибери|приберіть|видали(?:ть)?|(?:don't|do not) (?:touch|change|edit)"
    rf"|не (?:трогай|меняй|чіпай|змінюй)(?:те)?) ++(?:{_QUOTED}|([\w./ -]{{1,200}}?)){_END}$",
    re.IGNORECASE,
)
_ROW = r"(?:line|bullet|item)"
_ITEM = re.compile(
    rf"{_POLITE}(?:drop|remove|delete) +(?:this {_ROW}|the {_ROW}s? +"
    rf"(?:about|on|for|with|mentioning|that mentions) +(?:{_QUOTED}|([\w.-]*\w))){_END}",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"\b(the|all|new|your|entry|entries|edits?|changes? (to|in)|(?<=\w )changes?$|record|file"
    r"|to|in|from|for|запись|запис|из|з|в|у|правк\w+)\b",
    re.IGNORECASE,
)
_TOPICS = {
    "changelog": r"change ?log|changes|changeset|news( fragment)?|release notes?|журнал\w*( \w+)?",
    "rename": r"renames?|переименовани\w+",
    "removal": r"removals?",
}
_SENTENCE = re.compile(r"""(?:"[^"\n]*"|`[^`\n]*`|«[^«»\n]*»|[.!?](?=\S)|[^.!?\n])+""")
_THANKS_BUT = re.compile(r"^(?:\w+ ){0,2}\w+, (?:but|но|але) ")
_MAX_FORM = 400
_SUGGESTION = re.compile(
    r"^(`{3,})suggestion[^\n]*\n((?:(?!^\1).)*+)^\1 *$", re.MULTILINE | re.DOTALL
)


@dataclass(frozen=True)
class Request:
    words: str
    path: str | None = None
    """The file that a line comment is on."""
    lines: tuple[int, int] | None = None
    """Its first and last line, counted from 1 in the file as the draft leaves it."""


def forms_in(words: str) -> str:
    """The sentences that start with one of the known forms, one a line."""
    if _SUGGESTION.search(words):
        return words
    sentences = (_THANKS_BUT.sub("", one[0].strip("-* ")) for one in _SENTENCE.finditer(words))
    forms = (_REPLACE, _INSTEAD, _SED, _ARROW, _ITEM, _DROP)
    short = (one for one in sentences if len(one) <= _MAX_FORM)
    return "\n".join(one for one in short if any(form.match(one) for form in forms))


def carry_out(editor: DraftEditor, request: Request) -> str | None:
    """Says what was done, or None if the words take a model. InputError says why not."""
    words = request.words.replace("\r\n", "\n").strip()
    if suggestion := _SUGGESTION.search(words):
        return _suggest(editor, request, suggestion[2])
    if item := _ITEM.fullmatch(words):
        name = "".join(filter(None, item.groups()))
        if dropped := drop_items(editor, name, request.path, request.lines):
            return dropped
    steps: list[tuple[str, str | None]] = []
    for line in filter(None, (line.strip("-* ") for line in words.split("\n"))):
        while line:
            forms = (form.match(line) for form in (_REPLACE, _INSTEAD, _ARROW, _SED))
            if found := next(filter(None, forms), None):
                old, new = (text for text in found.groups() if text is not None)
                if found.re is _SED:
                    old, new = old.replace("\\/", "/"), new.replace("\\/", "/")
                steps.append((new, old) if found.re is _INSTEAD else (old, new))
            elif (found := _DROP.match(line)) and (step := _dropping(editor, found)):
                steps.append(step)
            else:
                return None
            line = line[found.end() :].strip()
    done = [
        _drop(editor, old) if new is None else _replace(editor, request, old, new)
        for old, new in steps
    ]
    return " ".join(done) or None


def _dropping(editor: DraftEditor, found: re.Match[str]) -> tuple[str, str | None] | None:
    """Quoted words are deleted, unless they are a file of the draft or are to be left alone."""
    words = "".join(filter(None, found.groups()))
    spared = re.search(r"\b(don't|do not|не) ", found[0][: found[0].rfind(words)], re.IGNORECASE)
    if found[6] is None and words not in editor.edits and not spared:
        return words, ""
    return (words, None) if _meant(editor, words) else None


def _suggest(editor: DraftEditor, request: Request, text: str) -> str:
    if not (request.path and request.lines):
        raise InputError("A suggestion needs its lines; make it in a comment on them.")
    lines, (first, last) = editor.lines(request.path), request.lines
    if not 1 <= first <= last <= len(lines):
        raise InputError(f"{request.path} has no such lines now; comment on the current text.")
    _make(editor, request.path, first - 1, lines[first - 1 : last], split_lines(text))
    return f"Applied the suggestion to {request.path}."


def _replace(editor: DraftEditor, request: Request, old: str, new: str) -> str:
    """On the lines that were pointed at, else in what the draft wrote, else where it is once."""
    paths = [request.path] if request.path else list(editor.edits)
    pattern = re.compile(r"\b" * old[:1].isalnum() + re.escape(old) + r"\b" * old[-1:].isalnum())
    if not new:  # One of the spaces beside the words goes with them.
        pattern = re.compile(rf"{pattern.pattern} (?=\S)|(?:(?<=\S) )?{pattern.pattern}(?! \S)")
    hits = [
        (p, at) for p in paths for at, line in enumerate(editor.lines(p)) if pattern.search(line)
    ]
    first, last = request.lines or (0, 0)
    pointed = [hit for hit in hits if first <= hit[1] + 1 <= last]
    written = [
        (path, at)
        for path, at in hits
        if any(start <= at < stop for start, stop in placed(editor.edits.get(path, ())))
    ]
    chosen = pointed or written or (hits if len(hits) == 1 else [])
    if not (old and chosen):
        raise InputError(f"The draft does not have {old!r}; quote its words exactly.")
    for path, at in reversed(chosen):
        line = editor.lines(path)[at]
        changed = pattern.sub(lambda _: new, line)
        _make(editor, path, at, [line], [changed] if changed.strip("-* ") else [])
    return f"Replaced {old!r} with {new!r}." if new else f"Removed {old!r}."


def _make(editor: DraftEditor, path: str, at: int, old: list[str], new: list[str]) -> None:
    edit = FileEdit(at, tuple(old), tuple(new), "request", "a person asked for it")
    if not editor.apply(path, edit):
        why = editor.dropped.pop().reason
        raise InputError(f"That edit to {path} is refused. {why} Make it by hand.")


def _meant(editor: DraftEditor, words: str) -> dict[str, list[FileEdit]]:
    name = " ".join(_FILLER.sub(" ", words).split()).lower()
    topics = [topic for topic, pattern in _TOPICS.items() if re.fullmatch(pattern, name)]

    def is_meant(path: str, edit: FileEdit) -> bool:
        file = posixpath.basename(path).lower()
        by_path = name in (path.lower(), file, file.partition(".")[0])
        return (
            by_path or edit.topic in topics or ("_" in name and has_word(name, edit.reason.lower()))
        )

    found = {path: [e for e in edits if is_meant(path, e)] for path, edits in editor.edits.items()}
    return {path: edits for path, edits in found.items() if edits}


def _drop(editor: DraftEditor, words: str) -> str:
    meant = _meant(editor, words)
    for path, edits in meant.items():
        if why := editor.withdraw(path, edits):
            raise InputError(f"That edit to {path} cannot go alone. {why} Drop the whole file.")
    return f"Dropped from the draft: {words} ({', '.join(meant)})."
