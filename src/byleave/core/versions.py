"""The number and the product in a release's name, such as `Shop 3.2.0`."""

import re

from byleave.core.words import fold

Version = tuple[int, ...]
_NAME = re.compile(r"(\D*?)v?(\d{1,9}(?:\.\d{1,9})+)", re.IGNORECASE)


def number_of(name: str) -> Version | None:
    """Without the zeros at its end, so that 3.2 is 3.2.0."""
    found = _NAME.match(name)
    return found and tuple(map(int, re.sub(r"(?:\.0+){1,9}$", "", found[2]).split(".")))


def product_of(name: str) -> str:
    """Folded. It is empty for `3.2` and `Release 3.2`."""
    found = _NAME.match(name)
    words = fold(found[1]).split() if found else []
    return " ".join(word for word in words if word not in ("release", "version"))
