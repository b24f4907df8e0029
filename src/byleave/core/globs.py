"""Path patterns, written as in `.gitignore`."""

import re
from collections.abc import Callable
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
