"""Comparing names as people mean them."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Without letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", bare))


def folded(names: str) -> frozenset[str]:
    """The folded names of a comma-separated list."""
    return frozenset(map(fold, names.split(",")))
