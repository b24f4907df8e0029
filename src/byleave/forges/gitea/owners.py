"""Gitea's CODEOWNERS: regular expressions, of which every match counts."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

import regex

from byleave.forges.codeowners import rules_in

# Gitea's own engine never backtracks, so a rule that is quick there may not end here.
_SECONDS = 0.2


def owners_in(text: str, paths: Collection[str]) -> Iterator[str]:
    for pattern, owners in rules_in(text):
        negated = pattern.startswith("!")
        with suppress(regex.error, OverflowError, TimeoutError):
            # A backslash is written twice.
            rule = regex.compile(re.sub(r"\\(.)", r"\1", pattern.removeprefix("!")))
            if any(bool(rule.fullmatch(path, timeout=_SECONDS)) != negated for path in paths):
                yield from owners
