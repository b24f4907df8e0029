import pytest

pytestmark = pytest.mark.slow

ADD = "def test_add():\n    assert add(1, 2) == 3\n"
NEGATE = "def test_negate():\n    assert negate(5) == -5\n"
TABLE = (
    "@pytest.mark.parametrize('f, a, b', [(add, (1, 2), 3), (negate, (5,), -5)])\n"
    "def test_all(f, a, b):\n    assert f(*a) == b\n"
)
SOURCE = "def add(a, b):\n    return a + b\n"
BEFORE = {
    "calc.py": SOURCE + "def negate(a):\n    return -a\n",
    "test_calc.py": ADD + NEGATE,
    "a.test.ts": "it('adds', () => { add(1); });\ntest.each([1])('cuts', n => { cut(n); });\n",
    "a_test.go": "package a\nfunc TestAdd(t *testing.T) { Add(1) }\n",
}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({"test_calc.py": ADD}, ("warning", "1 test: `test_negate`;")),
        ({"test_calc.py": None}, ("warning", "2 tests")),
        ({"test_calc.py": ADD + "def test_cut():\n    assert cut(5)\n"}, ("warning", "negate")),
        ({"test_calc.py": ADD + "# " + NEGATE.replace("\n ", "\n# ")}, ("warning", "negate")),
        ({"test_calc.py": ADD + NEGATE.replace("test_", "skip_")}, ("warning", "negate")),
        ({"a.test.ts": "it('adds', () => { add(1); });\n"}, ("warning", "`cuts`")),
        ({"a_test.go": "package a\n"}, ("warning", "`TestAdd`")),
        ({"test_calc.py": ADD, "calc.py": SOURCE}, ("note", "takes `negate`")),
        ({"test_calc.py": None, "calc.py": None}, ("note", "deletes `calc.py`")),
        ({"test_calc.py": ADD + NEGATE.replace("test_negate", "test_minus")}, None),
        ({"test_calc.py": ADD, "tests/test_b.py": NEGATE.replace("test_n", "test_minus_n")}, None),
        ({"test_calc.py": ADD + NEGATE.partition("\n")[2]}, None),
        ({"test_calc.py": TABLE}, None),
        ({"a.test.ts": None, "e2e/a.spec.ts": "test('x', p => {p.go()}); test('y', p => 1)"}, None),
        ({"test_calc.py": ADD + "def test_zero():\n    assert not negate(0)\n"}, None),
        ({"a.test.ts": BEFORE["a.test.ts"].replace("adds", "sums")}, None),
        ({"a_test.go": BEFORE["a_test.go"].replace("TestAdd", "TestSum")}, None),
    ],
)
def test_deleted_tests(findings, after, expected):
    found = findings(BEFORE, after, "tests.deleted")
    assert [(one.severity, one.side) for one in found] == (
        [(expected[0], "old")] if expected else []
    )
    assert all(expected[1] in one.message for one in found)


@pytest.mark.parametrize(
    ("user", "severity"),
    [
        ("HOOKS = {'negate': operator.neg}\n", "note"),
        ("def negate(a):\n    return 0 - a\nHOOKS = {'negate': negate}\n", "warning"),
    ],
    ids=["its name stays as a key", "it moves to its user"],
)
def test_tests_go_with_a_function_that_another_file_named(findings, user, severity):
    before = BEFORE | {"hooks.py": "from calc import negate\nHOOKS = {'negate': negate}\n"}
    after = {"test_calc.py": ADD, "calc.py": SOURCE, "hooks.py": user}
    assert [one.severity for one in findings(before, after, "tests.deleted")] == [severity]


def test_a_word_that_one_file_loses_explains_nothing_while_the_code_remains(findings):
    before = BEFORE | {"use.py": "from calc import negate\nx = negate(1)\n"}
    after = {"test_calc.py": ADD, "use.py": "x = -1\n"}
    assert [one.severity for one in findings(before, after, "tests.deleted")] == ["warning"]


def test_logic_that_is_drawn_together_asks_for_no_test(findings):
    twice = "def {}(a):\n    b = a + 1\n    c = b * 2\n    d = c - a\n    return d\n"
    before = {f"{name}.py": twice.format(name) for name in ("one", "two")} | {"test_calc.py": ADD}
    after = {"one.py": None, "two.py": None, "both.py": "def grow(n):\n    return n + 2\n"}
    assert findings(before, after, "tests.missing") == []


@pytest.mark.parametrize(
    ("tests", "after", "noted"),
    [
        (ADD, {"calc.py": SOURCE.replace("+", "-")}, True),
        (None, {"calc.py": SOURCE.replace("+", "-")}, False),
        (ADD, {"calc.py": SOURCE.replace("+", "-"), "test_calc.py": ADD + NEGATE}, False),
        (ADD, {"calc.py": 'def add(\n  a,\n  b,\n):\n  "É."\n  return (a+b)  # sum\n'}, False),
        (ADD, {"calc.py": SOURCE + "__version__ = '2.0'\n"}, False),
        (ADD, {"calc.py": SOURCE.replace("(a, b)", "(a: int, b: int) -> int")}, False),
        (ADD, {"b.ts": "interface A { a: 1 }\n"}, False),
        (ADD, {"examples/a.py": SOURCE}, False),
    ],
)
def test_source_with_no_test(findings, tests, after, noted):
    before = {"calc.py": SOURCE} | ({"test_calc.py": tests} if tests else {})
    assert [one.severity for one in findings(before, after, "tests.missing")] == ["note"] * noted


CHECKED = """\
LIMITS = [1]

def clamp(value):
    top = LIMITS[0]
    if value > top:
        raise ValueError("too large")
    return value
"""


@pytest.mark.parametrize(
    ("after", "noted"),
    [
        ({"calc.py": CHECKED.replace(">", ">=")}, True),
        ({"calc.py": CHECKED.replace("return value", "return top")}, True),
        ({"calc.py": CHECKED + "def twice(n):\n    return n * 2\n"}, True),
        ({"new.ts": "export const twice = (n: number) => n * 2;\n"}, True),
        ({"calc.py": CHECKED.replace("top", "most")}, False),
        ({"calc.py": CHECKED.replace("too large", "over the limit")}, False),
        ({"calc.py": CHECKED.replace("[1]", "[1, 2]")}, False),
        (
            {"calc.py": CHECKED.replace("    top = LIMITS[0]\n", "").replace("top", "LIMITS[0]")},
            False,
        ),
        ({"calc.py": "LIMITS = [1]\nOTHER = 2\n" * 9, "bounds.py": CHECKED[14:]}, False),
    ],
    ids=["operator", "variable", "function", "file", "rename", "words", "data", "tidy", "move"],
)
def test_only_new_logic_asks_for_a_test(findings, after, noted):
    before = {"calc.py": CHECKED, "test_calc.py": ADD}
    assert len(findings(before, after, "tests.missing")) == noted


@pytest.mark.parametrize(("lines", "noted"), [(5, False), (6, True)])
def test_an_oversized_change(findings, lines, noted):
    after = {"a.txt": "a\n" * lines, "uv.lock": "b\n" * 9}
    found = findings({".byleave.toml": "large_change_lines = 5\n"}, after, "size.")
    assert [one.severity for one in found] == ["note"] * noted


def test_a_test_that_is_merged_into_one_in_a_file_beside_it_is_not_lost(findings):
    steps = "    cart = make_cart(owner)\n    cart.add(apple)\n    cart.pay(card)\n"
    old, kept = f"def test_refund():\n{steps}    cart.refund()\n", f"def test_pay():\n{steps}"
    before = {"tests/test_a.py": f"{old}def test_other(): ...\n", "tests/test_b.py": kept}
    after = {
        "tests/test_a.py": "def test_other(): ...\n",
        "tests/test_b.py": f"{kept}    cart.refund()\n",
    }
    assert not findings(before, after, "tests.deleted")
