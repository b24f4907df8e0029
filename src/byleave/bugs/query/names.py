"""From the name that someone typed to the tracker's own."""

import re
from collections.abc import Callable, Collection
from difflib import get_close_matches

from byleave.core.errors import InputError, NotFoundError
from byleave.core.text import shorten
from byleave.core.versions import Version, number_of, product_of
from byleave.core.words import fold

_SUGGESTIONS = 5
_SIGNS = str.maketrans({"+": "plus", "#": "sharp"})
_VERSION = re.compile(r"(?:(?:release|version) ?|v)?(\d+(?: \d+){0,9}?)(?: 0)*")
_PRODUCT = re.compile(r"^(?:[^\W\d]+[ -])+")


def resolve(typed: str, known: Collection[str], noun: str) -> set[str]:
    """The names that it spells, in any letter case. `3.2` also finds `Shop 3.2.0`."""
    typed = shorten(typed.strip(), 255)
    if found := {name for name in known if name.casefold() == typed.casefold()}:
        return found
    bare = _bare(typed)
    found = {name for name in known if _bare(name) == bare}
    if not found and _VERSION.fullmatch(fold(typed)):
        found = {name for name in known if _bare(_PRODUCT.sub("", name)) == bare}
    if not found and re.fullmatch(r"\D+\d+(?:\.\d+)+", typed):
        release = (product_of(typed), number_of(typed))
        found = {name for name in known if (product_of(name), number_of(name)) == release}
    if len({name.casefold() for name in found}) == 1:
        return found
    if found:
        raise InputError(f"{typed!r} could be several; give one of {_listed(sorted(found))}.")
    if not known:
        raise NotFoundError(f"The data names no {noun}; leave that filter out.")
    holding = sorted((name for name in known if bare and bare in _bare(name)), key=_shortest)
    by_bare = {_bare(name): name for name in sorted(known)}
    close = [by_bare[name] for name in get_close_matches(bare, by_bare, _SUGGESTIONS, 0.5)]
    near = list(dict.fromkeys(holding + close)) or sorted(known)
    raise NotFoundError(f"There is no {noun} {typed!r}; try {_listed(near)}.")


def releases_like(
    ordered: Callable[[Version, Version], bool] | None, typed: str, known: Collection[str]
) -> list[str]:
    """Those whose number is so ordered against `typed`, or with no order those of `Shop 3.x`.

    They are of one product: the one that is named, or that with no name, or the only one.
    """
    bare = typed.strip().lower().removesuffix(".x")
    full = bare if "." in bare else f"{bare}.0"
    numbers = {name: number for name in known if (number := number_of(name)) is not None}
    if (bound := number_of(full)) is None:
        raise InputError(f"{shorten(typed, 40)!r} has no number; give a release such as 3.2.")
    products, product = set(map(product_of, numbers)), product_of(full)
    if not product and len(products) == 1:
        (product,) = products
    if product not in products:
        choices = _listed(sorted(f"{one} {typed}".strip() for one in products)) or "another field"
        raise NotFoundError(f"There is no release like {shorten(typed, 40)!r}; try {choices}.")
    if ordered:
        found = (name for name, number in numbers.items() if ordered(number, bound))
    else:
        depth = bare.count(".") + 1
        start = (*bound, *[0] * depth)[:depth]
        found = (name for name, one in numbers.items() if (*one, *[0] * depth)[:depth] == start)
    return [name for name in found if product_of(name) == product]


def natural(name: str) -> list[tuple[int, str]]:
    """Sorts `Sprint 9` before `Sprint 10`."""
    return [(len(p) if p.isdigit() else 0, p) for p in re.split(r"(\d+)", name.casefold())]


def plain(name: str) -> str:
    """Without letter case or punctuation, except that C, C++ and C# stay apart."""
    return fold(re.sub(r"(?<=[^\W\d])[+#]+(?!\w)", lambda signs: signs[0].translate(_SIGNS), name))


def _bare(name: str) -> str:
    version = _VERSION.fullmatch(fold(name))
    return version[1] if version else plain(name)


def _shortest(name: str) -> tuple[int, str]:
    return len(name), name


def _listed(names: list[str]) -> str:
    return ", ".join(repr(shorten(name, 60)) for name in names[:_SUGGESTIONS])
