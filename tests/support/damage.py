"""Strategies that spoil a well-formed input a little, which reaches deeper than noise does."""

import copy

from hypothesis import settings
from hypothesis import strategies as st

SLOW = settings(max_examples=settings().max_examples // 4)
"""For a property that starts git for each example. It keeps its share under any profile."""

ODD_VALUES = st.sampled_from(
    [
        *(None, True, 0, -1, 1.5, 10**30, 1e308, float("nan"), "", " ", "\0", "\ud800", "²", "٣"),
        *("9" * 5000, "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-14:00", "1969-01-01"),
        *([], [None], [[]], ["a"], [{}], {}, {"name": {}}, {"name": 1}, {"content": [{}]}),
    ]
)


@st.composite
def damaged_bytes(draw, originals, pieces):
    """A few stretches are replaced: by one of `pieces`, by noise, or by another stretch."""
    data = draw(originals)
    for _ in range(draw(st.integers(1, 4))):
        at, other = (draw(st.integers(0, len(data))) for _ in range(2))
        new = draw(st.sampled_from([*pieces, data[other : other + 40]]) | st.binary(max_size=2))
        data = data[:at] + new + data[at + draw(st.sampled_from([0, 1, 5, 60])) :]
    return data


@st.composite
def damaged_json(draw, original):
    """A few values, at any depth, are gone or of another shape."""
    document = copy.deepcopy(original)
    for _ in range(draw(st.integers(1, 3))):
        places = list(_places(document))
        if not places:
            break
        parent, key = places[draw(st.integers(0, len(places) - 1))]
        if draw(st.integers(0, 9)):
            parent[key] = copy.deepcopy(draw(ODD_VALUES))
        else:
            del parent[key]
    return document


def _places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])
