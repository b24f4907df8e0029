"""What a tracker's words for a link mean."""

from functools import lru_cache

from byleave.core.bug import Link, url_safe


def link(relation: str, other: str, outward: bool = True, name: str = "") -> Link:
    return Link(relation, url_safe(other), _kind(f"{name} {relation}".lower(), outward))


@lru_cache(maxsize=256)
def _kind(words: str, outward: bool) -> str:
    if "dupli" in words:
        return "duplicates" if outward else "duplicated_by"
    if "block" in words:
        return "blocks" if outward else "blocked_by"
    if "depend" in words:
        return "blocked_by" if outward else "blocks"
    if "clon" in words:
        return "clones"
    return "parent" if words.strip() == "parent" else "relates"
