"""Path patterns, written as in `.gitignore`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache


def matches(path: str, patterns: tuple[str, ...]) -> bool:
    return bool(patterns) and compile_globs(patterns)(path)


@lru_cache(maxsize=1024)
def compile_globs(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """Raises ValueError for a malformed pattern."""
    # Most repositories configure no pattern, and need not pay for this import.
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns).match_file
    except re.error as error:
        raise ValueError(error.msg) from None


class PatternList:
    """Many patterns, of which the last that matches decides. A malformed one matches nothing."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns
        self._compiled: dict[int, Callable[[str], bool]] = {}
        # A path is tried only against the patterns whose plain part it has.
        self._by_part: dict[str, list[int]] = {}
        for at, pattern in enumerate(patterns):
            plain = (part for part in pattern.split("/") if not re.search(r"[*?\[\]\\! ]", part))
            self._by_part.setdefault(next(filter(None, reversed([*plain])), ""), []).append(at)

    def last_match(self, path: str) -> int | None:
        """The index of that pattern."""
        parts = {"", *path.split("/")}
        for at in sorted(
            (at for part in parts for at in self._by_part.get(part, ())), reverse=True
        ):
            with suppress(ValueError):
                if at not in self._compiled:
                    self._compiled[at] = compile_globs((self._patterns[at],))
                if self._compiled[at](path):
                    return at
        return None
