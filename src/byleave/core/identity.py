"""Ids, digests and timestamps."""

import hashlib
import os
from datetime import UTC, datetime


def new_id() -> str:
    """Short enough to type, and random, so it says nothing about other organisations."""
    return os.urandom(6).hex()


def digest(*parts: str) -> str:
    joined = "\0".join(parts)
    return hashlib.sha256(joined.encode("utf-8", "backslashreplace")).hexdigest()


def now() -> datetime:
    return datetime.now(UTC)
