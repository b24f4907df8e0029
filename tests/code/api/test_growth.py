"""Ten times the code takes about ten times the steps, counted as calls of the API's functions."""

import cProfile

import pytest

from byleave.code.api.surface import diff_api
from tests.support.packages import library


def each(line, count):
    return "".join(line.format(n=n) for n in range(count))


def namesakes(count, name):
    return {
        "a.py": each(f"class C{{n}}:\n    def run(self, {name}): ...\n", count),
        "uses.py": "from pkg import a\n" + each("a.C{n}().run(old=1)\n", count),
    }


def constructors(count, name):
    heir = "class _D{n}(C{n}):\n    def __init__(self):\n        super().__init__(old=1)\n"
    return {"a.py": each(f"class C{{n}}:\n    def __init__(self, {name}): ...\n{heir}", count)}


def parameters(count, name):
    return {"a.py": "def f(" + each(f"{name}{{n}}=1, ", count) + "): ...\n"}


def stars(count, name):
    modules = {f"m{n}.py": f"from pkg import *\ndef f{n}({name}): ...\n" for n in range(count)}
    return modules | {"__init__.py": each("from .m{n} import *\n", count)}


@pytest.mark.parametrize(
    ("shape", "size"), [(namesakes, 8), (constructors, 8), (parameters, 50), (stars, 8)]
)
def test_steps_grow_with_the_code(changed, shape, size):
    def steps(count):
        before, after = (library({"__init__.py": ""} | shape(count, n)) for n in ("old", "new"))
        workspace = changed(before, after)
        with cProfile.Profile() as profile:
            changes = diff_api(workspace).changes
        assert sum(change.breaking for change in changes) == count
        ours = (one for one in profile.getstats() if "/code/api/" in str(one.code))
        return sum(one.callcount for one in ours)

    assert steps(10 * size) < 12 * steps(size)
