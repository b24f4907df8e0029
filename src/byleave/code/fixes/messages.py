"""What a commit's message says about bugs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

FIX_WORDS = "fix|bug|regress|crash|panic|leak|deadlock|segfault|prevent|correct|CVE-"
"""Every message that `tells_of_a_fix` holds one of these. Git reads the pattern too."""
KEYS = "[A-Z0-9]-[0-9]|#[0-9]|issues/[0-9]"
"""Likewise for `references`."""

_FIX = re.compile(
    r"(?<![a-z])(?:(?:bug|hot)?fix(?:e[sd]|ing)?(?![a-z]|[- ](?:width|size|length|point))"
    r"|bugs?\b|regression\b(?! test)|CVE-\d)"
    r"|^(?:\S+: )?(?:prevent(?:s|ed)?|correct(?:s|ed|ly)?)\b"
    r"|\b(?:avoid|handle|resolve|stop|not?|don't)\b.{0,200}"
    r"\b(?:crash|panic|leak|deadlock|segfault)",
    re.IGNORECASE,
)
_CHORE_WORDS = (
    r"typos?|spelling|grammar|wording|lint\w*|\w{1,20}lint\w*|flake8?|pyflakes|ruff|mypy"
    r"|pyright|pep ?8|clippy|gofmt|go vet|prettier|code ?style|typing|typings"
    r"|type[- ]?(?:hint|annotation|check|warning)\w*"
    r"|docs?|docstrings?|documentation|[a-z]+docs?|readme|changelog|coverage|ci|tests?|testcases?"
    r"|merge|conflicts?|review comments?|(?:code|pr) review|pre-commit"
)
# Only where the word is what was fixed: "Fix a crash in the docs command" is a fix.
_CHORE = re.compile(
    rf"\bfix\w*[\s:]+(?:(?!(?:in|on|of|for|when|with|and)\b)[\w-]+ ){{0,2}}(?:{_CHORE_WORDS})\b"
    rf"|\b(?:{_CHORE_WORDS}|style|formatting)(?: (?:error|issue|warning)s?)? fix"
    r"|\bfix\w*[\s:]+(?:style|formatting|format|indentation|whitespace|comments?|types?)\W*+[\d)]*$"
    rf"|^\W*(?:{_CHORE_WORDS}|style|build)(?:\([^)]*\))?!?[:\]]"
    r"|(?<!when )(?<!while )\b(?:typing|typos?|type hints?|annotations)\W*+[\d)]*$"
    r"|^fix(?:e[sd])? (?:the )?build(?: from|\W*$)"
    rf"|^\w+\((?:{_CHORE_WORDS}|deps|style)\)",
    re.IGNORECASE,
)
_NEW_WORK = re.compile(
    r"\W*(?:feat\w*|add(?:s|ed)?|implement\w*|introduce\w*|refactor\w*|perf|chore|deprecate\w*"
    r"|release|bump|rename\w*|drop)\b",
    re.IGNORECASE,
)
_MERGED_PULL = re.compile(r"Merge pull request (?:'(.*)' \(#\d+\) |#\d+ )from (?:[^/\s]+/)?(\S+)")
_MERGED_BRANCH = re.compile(r"Merge branch '([^']*)'(?: into '?(?:main|master|trunk|dev\w*)'?)?$")
_REFERENCE = re.compile(
    r"(?P<closing>\b(?i:fix(?:e[sd])?|close[sd]?|resolve[sd]?):?\s+(?i:(?:for|issue|bug)\s+)*)?"
    r"(?:(?:https?://\S{1,200}/browse/)?\b(?P<key>[A-Z][A-Z0-9_]{1,19}-\d{1,9})(?![\d.]\d)"
    r"|https?://[^/\s]+/(?P<site>[\w.-]+/[\w.-]+)/issues/(?P<page>\d{1,9})"
    r"|(?:\b(?P<repository>[\w.-]{1,100}/[\w.-]{1,100})|(?<![\w&]))#(?P<number>\d{1,9})\b)"
)
_TO_LAST_NUMBER = re.compile(r".*[-#/]\d[^\n]*", re.DOTALL)
_NOT_A_KEY = re.compile(r"(?:UTF|SHA|ISO|RFC|PEP|AES|CVE|CWE|GHSA|HTTP|TLS|ES|MD|X)\d*-")
_MAX_TITLE = 300
_MAX_MESSAGE = 4000


class Reference(NamedTuple):
    key: str
    """`SHOP-12`, `#12` or `owner/name#12`."""
    closes: bool


def title_of(message: str) -> str:
    """The first line, or what a merge says of its branch. Empty for one that only catches up."""
    first, _, body = (part.strip() for part in message.strip().partition("\n"))
    first, told = first[:_MAX_TITLE], body.partition("\n")[0][:_MAX_TITLE]
    if pull := _MERGED_PULL.match(first):
        return pull[1] or told or pull[2]
    if branch := _MERGED_BRANCH.match(first):
        return told if told and not told.startswith(("#", "Conflicts")) else branch[1]
    return "" if re.match(r"Merge (?:branch|remote|tag|commit|\S+ into)", first) else first


def is_chore(title: str) -> bool:
    return bool(_CHORE.search(title))


def tells_of_a_fix(title: str, message: str) -> bool:
    """Whether it says that a bug is fixed. "Closes" does not, since features close issues too."""
    if _NEW_WORK.match(title):
        return False
    return bool(_FIX.search(title)) or any(
        (found["closing"] or "").lower().startswith("fix") for found in _mentions(message)
    )


def references(message: str) -> list[Reference]:
    """The issues that it names, those that it closes first."""
    closes: dict[str, bool] = {}
    for found in _mentions(message):
        where = found["site"] or found["repository"] or ""
        key = found["key"] or f"{where}#{found['page'] or found['number']}"
        if not _NOT_A_KEY.match(key):
            closes[key] = closes.get(key, False) or bool(found["closing"])
    return sorted(map(Reference._make, closes.items()), key=lambda each: not each.closes)


def _mentions(message: str) -> Iterator[re.Match[str]]:
    """The pattern is slow, and most messages have a number only in their first line."""
    start = _TO_LAST_NUMBER.match(message[:_MAX_MESSAGE])
    return _REFERENCE.finditer(start[0] if start else "")
