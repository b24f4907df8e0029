import pytest

from byleave.code.api.surface import diff_api, public_api
from tests.support.packages import LIBRARY, library

F = "def f(a): ...\n"
DATA = "from dataclasses import *\n@dataclass\nclass C:\n"
GETTER = "class C:\n    @property\n    def x(self): ...\n"
OVERLOADS = "@overload\ndef f(a: int): ...\n@overload\ndef f(a: str, b: int): ...\n"


@pytest.fixture
def api(changed):
    def compare(old, new):
        diff = diff_api(changed(library(old), library(new)))
        assert not diff.unparsed
        return diff.changes

    return compare


def breaks(changes):
    return [f"{change.name} {change.description}" for change in changes if change.breaking]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a, b", "a", ["lost the parameter `b`"]),
        ("a, b", "a, c", ["renamed the parameter `b` to `c`"]),
        ("*, color=1", "*, x=2, colour=1", ["renamed the parameter `color` to `colour`"]),
        ("quiet=True", "cache=True", ["lost the parameter `quiet`"]),
        ("a", "a, b", ["has a new required parameter `b`"]),
        ("a=1", "a", ["now requires `a`, which defaulted to `1`"]),
        ("a=1", "a=2", ["changed the default of `a` from `1` to `2`"]),
        ("a, b", "b, a", ["moved `a` from position 1 to 2"]),
        ("a=1, b=2", "x=0, a=1, b=2", ["moved `a` from position 1 to 2 by inserting `x`"]),
        ("a, b=1", "a, *, b=1", ["takes `b` only by keyword"]),
        ("a", "a, /", ["takes `a` only by position"]),
        ("a, **kw", "a", ["lost the parameter `**kw`"]),
        ("a=1, b=2", "b=2, **kw", ["moved `b` from position 2 to 1"]),
        ("a", "a, b=1", []),
        ("a", "a=1", []),
        ("a: int", "a: str", []),
        ("__a", "a, /", []),
        ("a, /", "b, /", []),
        ("a, *, b=1", "a, **kw", []),
        ("a, b", "*args, **kw", []),
        ("*args", "*values", []),
        ("*, a, b", "*, b, a", []),
        ("a, _cache=1", "a", []),
        ("a='x', b=1", 'a="x", b=1.0', []),
        ("a=None", "a=UNSET", []),
        ("a=tuple(), b=False", "a=(), b=None", []),
        ("name", "*names", ["takes `name` only by position"]),
    ],
)
def test_parameters(api, old, new, expected):
    changes = api(f"def f({old}): ...\n", f"def f({new}): ...\n")
    assert breaks(changes) == [f"pkg.f {words}" for words in expected]


BREAKING = {
    "function": (F, "", "pkg.f was removed"),
    "class, not its members": ("class C:\n    def m(self): ...\n", "", "pkg.C was removed"),
    "rename": ("def load(a): ...", "def loads(a): ...", "pkg.load was renamed to `pkg.loads`"),
    "property": (GETTER, "class C: ...", "pkg.C.x was removed"),
    "setter": (
        GETTER + "    @x.setter\n    def x(self, v): ...\n",
        GETTER,
        "pkg.C.x can no longer be set",
    ),
    "method to property": (
        "class C:\n    def x(self): ...\n",
        GETTER,
        "pkg.C.x is now a property instead of a method",
    ),
    "async": (F, f"async {F}", "pkg.f is now async"),
    "instance attribute": (
        "class C:\n    def __init__(self):\n        self.x = 1\n",
        "class C:\n    def __init__(self):\n        pass\n",
        "pkg.C.x was removed",
    ),
    "dataclass field": (
        DATA + "    a: int\n",
        DATA + "    a: int\n    b: int\n",
        "pkg.C has a new required parameter `b`",
    ),
    "named tuple": (
        "class C(NamedTuple):\n    a: int\n    b: int\n",
        "class C(NamedTuple):\n    b: int\n    a: int\n",
        "pkg.C moved `a` from position 1 to 2",
    ),
    "constant behind a default": (
        "N = 1\ndef f(a=N): ...",
        "N = 2\ndef f(a=N): ...",
        "pkg.f changed the default of `a` from `1` to `2`",
    ),
    "listed by +=": ("__all__ = []\n__all__ += ['f']\n" + F, "__all__ = []", "pkg.f was removed"),
    "listed by extend": ("__all__ = []\n__all__.extend(['f'])\n" + F, "", "pkg.f was removed"),
    "platform branch": (f"if WIN:\n    pass\nelse:\n    {F}", "", "pkg.f was removed"),
    "shim": (
        "def __getattr__(name):\n    if name == 'f':\n        return 1\n    raise AttributeError",
        "",
        "pkg.f was removed",
    ),
    "re-export of a private module": (
        {"__init__.py": "from ._a import f", "_a.py": F},
        {"_a.py": "def f(): ..."},
        "pkg.f lost the parameter `a`",
    ),
    "dangling re-export": (
        {"__init__.py": "from ._a import f", "_a.py": F},
        {"_a.py": None},
        "pkg.f was removed",
    ),
    "star import": (
        {"__init__.py": "from ._a import *", "_a.py": F},
        {"_a.py": ""},
        "pkg.f was removed",
    ),
    "star import in a sibling": (
        {"b.py": "from ._a import *\n__all__ = ['f']", "_a.py": F},
        {"_a.py": ""},
        "pkg.b.f was removed",
    ),
    "explicit re-export in a sibling": (
        {"b.py": "from pkg._a import f as f", "_a.py": F},
        {"_a.py": "def f(): ..."},
        "pkg.b.f lost the parameter `a`",
    ),
    "two names, one change": (
        {"__init__.py": "from .a import f", "a.py": F},
        {"__init__.py": "", "a.py": ""},
        "pkg.f was removed",
    ),
    "member of a private base": (
        {
            "_a.py": "class _B:\n    def m(self): ...",
            "b.py": "from ._a import _B\nclass C(_B): ...\nclass Deeper(C): ...",
        },
        {"_a.py": "class _B: ..."},
        "pkg.b.C.m was removed",
    ),
    "move": (
        {"a.py": F + "X = 1", "b.py": ""},
        {"a.py": "X = 1", "b.py": F},
        "pkg.a.f was moved to `pkg.b.f`",
    ),
    "module": ({"a.py": F}, {"a.py": None}, "pkg.a was removed, with `f`"),
    "renamed module": ({"a.py": F}, {"a.py": None, "b.py": F}, "pkg.a was renamed to `pkg.b`"),
    "stub of an extension": ({"a.pyi": F}, {"a.pyi": ""}, "pkg.a.f was removed"),
    "newer syntax": (
        "type A[T] = list[T]\ndef f[\n  T = int\n](a: T):\n    return 'é', f'{a['k']}', t'{a}'\n",
        "type A[T] = list[T]\ndef f[T]():\n    try: ...\n    except A, B: ...\n",
        "pkg.f lost the parameter `a`",
    ),
    "as saved on Windows": (F.replace("\n", "\r\n").encode("utf-16"), "", "pkg.f was removed"),
}


@pytest.mark.parametrize(("old", "new", "expected"), BREAKING.values(), ids=BREAKING)
def test_breaks(api, old, new, expected):
    assert breaks(api(old, new)) == [expected]


HARMLESS = {
    "private name": ("def _f(): ...", ""),
    "private module": ({"_a.py": F}, {"_a.py": ""}),
    "not listed": ("__all__ = []\n" + F, "__all__ = []"),
    "still importable": ("__all__ = ['f']\n" + F, "__all__ = []\n" + F),
    "plumbing": ("import os\nfrom x import y\nT = TypeVar('T')\nlog = getLogger()", ""),
    "only for type checkers": ("if TYPE_CHECKING:\n    Alias = int", ""),
    "import behind a star": (
        {"__init__.py": "from ._a import *", "_a.py": "import os"},
        {"_a.py": ""},
    ),
    "script part": ("if __name__ == '__main__':\n    X = 1", ""),
    "alias": (F, "def g(a): ...\nf = g"),
    "wrapped alias": (F, "def g(a): ...\nf = deprecated(g)"),
    "renamed behind a decorator": ("def f(*, a=1): ...", "@renamed('a', 'b')\ndef f(*, b=1): ..."),
    "shim": (
        F,
        "def _f(a): ...\ndef __getattr__(n):\n    if n == 'f':\n        return _f\n    raise E",
    ),
    "lazy table": (F, "_LAZY = {'f': 'x'}\ndef __getattr__(n):\n    return load(_LAZY[n])"),
    "forwarding": (F, "def __getattr__(n):\n    return getattr(other, n)"),
    "star import from outside": (F, "from other import *"),
    "optional import": (F, "try:\n    from fast import f\nexcept ImportError:\n    f = None"),
    "overloads added": ("def f(a, b=1): ...", OVERLOADS + "def f(a, b=1): ..."),
    "overloads in a stub": ({"a.pyi": F}, {"a.pyi": OVERLOADS}),
    "attribute to property": ("class C:\n    x = 1", GETTER),
    "optional field": (DATA + "    a: int", DATA + "    a: int\n    b: int = field(default=1)"),
    "override of a builtin": ("class C(dict):\n    def get(self): ...", "class C(dict): ..."),
    "override of an outsider": (
        "from x import B\nclass C(B):\n    def m(self):\n        super().m()",
        "from x import B\nclass C(B): ...",
    ),
    "moved to an outside base": (
        "class C:\n    def m(self): ...",
        "from x import B\nclass C(B): ...",
    ),
    "moved to a base": (
        {"a.py": "class C:\n    def __init__(self, a): ...\n    def m(self): ..."},
        {
            "a.py": "from . import _b\nclass C(_b.B): ...",
            "_b.py": "class B:\n    def __init__(self, a): ...\n    def m(self): ...",
        },
    ),
    "moved and imported back": ({"a.py": F}, {"a.py": "from .b import f", "b.py": F}),
    "module to package": ({"a.py": F}, {"a.py": None, "a/__init__.py": F}),
    "package to namespace": ({"__init__.py": "", "a.py": F}, {"__init__.py": None}),
    "import cycle": ({"a.py": F}, {"a.py": F + "from .b import *", "b.py": "from .a import *"}),
    "tests": ({"tests/a.py": F}, {"tests/a.py": None}),
}


@pytest.mark.parametrize(("old", "new"), HARMLESS.values(), ids=HARMLESS)
def test_harmless_changes(api, old, new):
    assert breaks(api(old, new)) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", F, ("added", "name", None, "f(a)")),
        (F, "def f(a, *, b=1): ...", ("changed", "parameter-added", "f(a)", "f(a, *, b=1)")),
        ("def f() -> A: ...", "def f() -> B: ...", ("changed", "type", "f() -> A", "f() -> B")),
        (
            "def f(a: A): ...",
            "def f(a: 'B'): ...",
            ("changed", "parameter-type", "f(a: A)", "f(a: B)"),
        ),
        (
            "def f():\n    pass",
            "def f():\n    warn('', DeprecationWarning)",
            ("changed", "deprecated", "f()", "f()"),
        ),
    ],
)
def test_other_changes_are_facts_too(api, old, new, expected):
    (change,) = api(old, new)
    assert (change.kind, change.aspect, change.old_signature, change.new_signature) == expected
    assert not change.breaking


PROJECT = LIBRARY["pyproject.toml"]
SETUP = "from setuptools import setup\nsetup(name='x', {})"


@pytest.mark.parametrize(
    ("metadata", "path", "name", "private"),
    [
        (LIBRARY, "src/pkg/a.py", "pkg.a.f", False),
        (LIBRARY, "src/space/pkg/a.py", "space.pkg.a.f", False),
        (LIBRARY, "pkg.py", "pkg.f", False),
        (LIBRARY, "pkg/docs/a.py", "pkg.docs.a.f", False),
        (LIBRARY, "tools/a.py", "tools.a.f", True),
        ({"libs/one/pyproject.toml": PROJECT}, "libs/one/src/pkg/a.py", "pkg.a.f", False),
        ({"setup.py": SETUP.format("py_modules=['one']")}, "one.py", "one.f", False),
        ({"setup.py": SETUP.format("package_dir={'': 'lib'}")}, "lib/p/a.py", "p.a.f", False),
        ({"setup.cfg": "[metadata]\nname=x\n[options]\npackage_dir==l"}, "l/a.py", "a.f", False),
        ({}, "app/a.py", "app.a.f", True),
        ({"pyproject.toml": '[project]\nname = "pkg"'}, "pkg/a.py", "pkg.a.f", True),
        ({"pyproject.toml": PROJECT + 'classifiers = ["Private :: No"]'}, "pkg.py", "pkg.f", True),
        ({"pyproject.toml": PROJECT + "[tool.uv]\npackage = false"}, "pkg.py", "pkg.f", True),
        (
            {"pyproject.toml": PROJECT + "[tool.poetry]\npackage-mode=false"},
            "pkg.py",
            "pkg.f",
            True,
        ),
    ],
)
def test_layouts(changed, metadata, path, name, private):
    (change,) = diff_api(changed(metadata | {path: F}, {path: ""})).changes
    assert (change.name, change.symbol.package.private) == (name, private)
    assert change.breaking is not private


def test_a_change_cannot_make_its_own_break_private(changed):
    private = {"pyproject.toml": PROJECT + "[tool.uv]\npackage = false", "pkg/__init__.py": ""}
    assert breaks(diff_api(changed(library(F), private)).changes) == ["pkg.f was removed"]


def test_the_diff_is_computed_once(changed):
    workspace = changed(library(F), library(""))
    assert diff_api(workspace) is diff_api(workspace)


def test_public_api_lists_each_symbol_once(changed):
    files = {
        "__init__.py": "from .a import C",
        "a.py": 'class C:\n    """Doc."""\n    def m(self, a: int = 1, /) -> str: ...\n',
        "broken.py": "def (",
    }
    tree = changed({}, library(files) | {"tests/test_a.py": F}).after
    surface = public_api(tree)
    symbols = {symbol.name: symbol for symbol in surface.symbols}
    assert list(symbols) == ["pkg", "pkg.C", "pkg.C.m", "pkg.a", "pkg.broken"]
    assert (symbols["pkg.C"].aliases, symbols["pkg.C"].docstring) == (("pkg.a.C",), "Doc.")
    method = symbols["pkg.C.m"]
    assert (method.signature, method.path, method.line) == (
        "m(a: int = 1, /) -> str",
        "pkg/a.py",
        3,
    )
    assert list(surface.unparsed) == ["pkg/broken.py"]
    assert public_api(tree, "other/").symbols == []


def test_a_standard_base_may_take_over_a_member(api):
    old = "class C:\n    def __iter__(self): ...\n    def spin(self): ...\n"
    new = "from typing import NamedTuple\nclass C(NamedTuple):\n    x: int = 0\n"
    assert breaks(api(old, new)) == ["pkg.C.spin was removed"]


def test_a_member_that_kept_its_words_changes_with_what_it_stands_for(api):
    code = (
        "class _A:\n    def run(self, {0}): ...\n"
        "class C:\n    def _go(self, {0}): ...\n    go = _go\n    class Inner(_A): ...\n"
        "    def same(self): ...\n"
    )
    changes = api({"a.py": code.format("x")}, {"a.py": code.format("")})
    assert sorted(change.name for change in changes) == ["pkg.a.C.Inner.run", "pkg.a.C.go"]
