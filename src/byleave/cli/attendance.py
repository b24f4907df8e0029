"""Whether a person is there."""

import sys


def is_attended() -> bool:
    """Questions go to standard error, so that standard output can still be piped."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
