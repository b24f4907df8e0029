"""Argon2id hashes."""

import unicodedata

from pwdlib.hashers.argon2 import Argon2Hasher

from byleave.core.errors import InputError
from byleave.core.settings.server import ServerSettings

LEAST_CHARS = 8
MAX_CHARS = 1024


def hash_password(password: str, options: ServerSettings) -> str:
    if not LEAST_CHARS <= len(password) <= MAX_CHARS:
        raise InputError(f"A password has {LEAST_CHARS} to {MAX_CHARS} characters; choose another.")
    return _hasher(options).hash(_plain(password))


def is_password(password: str, hashed: str | None, options: ServerSettings) -> bool:
    """Takes as long with no hash, so that the time does not say who has an account."""
    if hashed is None:
        _hasher(options).hash(_plain(password))
        return False
    return _hasher(options).verify(_plain(password), hashed)


def is_outdated(hashed: str, options: ServerSettings) -> bool:
    return _hasher(options).check_needs_rehash(hashed)


def _hasher(options: ServerSettings) -> Argon2Hasher:
    return Argon2Hasher(time_cost=1, memory_cost=options.password_kib, parallelism=1)


def _plain(password: str) -> str:
    # Keyboards differ in how they spell an accented letter.
    return unicodedata.normalize("NFKC", password)
