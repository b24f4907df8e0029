"""Takes out of a fix the comments that would explain it."""

from collections import Counter

from byleave.code.substance import span_of
from byleave.code.syntax import comments, parse

Span = tuple[int, int]


def without_changed_comments(old: str, new: str, language: str) -> tuple[str, str]:
    """Both texts, less each comment and docstring that is not the same in the two."""
    spans = {text: _spans(text, language) for text in (old, new)}
    before, after = (Counter(text[a:b] for a, b in spans[text]) for text in (old, new))

    def cleared(text: str) -> str:
        changed = [(a, b) for a, b in spans[text] if before[text[a:b]] != after[text[a:b]]]
        for span in reversed(changed):
            text = _cut(text, span)
        return text

    return cleared(old), cleared(new)


def _spans(text: str, language: str) -> list[Span]:
    nodes = comments(text, language)
    if language == "python":
        root = parse(text, language).root()
        nodes += root.find_all(kind="string", inside={"kind": "expression_statement"})
    outermost: list[Span] = []
    for start, end in sorted(map(span_of, nodes)):
        if not outermost or start >= outermost[-1][1]:
            # Some grammars count the line break into a comment.
            outermost.append((start, start + len(text[start:end].rstrip())))
    return outermost


def _cut(text: str, span: Span) -> str:
    """A line that holds nothing else goes too."""
    head, tail = text[: span[0]], text[span[1] :]
    above, newline, lead = head.rpartition("\n")
    rest, _, below = tail.partition("\n")
    if rest.strip():
        return head + tail
    return head.rstrip(" \t") + tail if lead.strip() else above + newline + below
