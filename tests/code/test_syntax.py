import pytest
from msgspec.structs import asdict

from byleave.code.languages import LANGUAGES
from byleave.code.syntax import enclosing, find, parse
from byleave.review.risky.search import MESSAGES

PYTHON = "import os\nclass A:\n    x = 1\n    @cache\n    def f(self):\n        return 1\n"


@pytest.mark.parametrize(
    ("path", "text", "line", "expected"),
    [
        ("a.py", PYTHON, 1, None),
        ("a.py", PYTHON, 3, (2, 6)),
        ("a.py", PYTHON, 4, (4, 6)),
        ("a.py", PYTHON, 6, (4, 6)),
        ("a.py", PYTHON, 99, None),
        ("a.txt", PYTHON, 6, None),
        ("a.js", "function f() {\n  a.map(x => x);\n}\n", 2, (1, 3)),
        ("a.ts", "class A {\n  f() {\n    g();\n  }\n}\n", 3, (2, 4)),
        ("a.tsx", "const A = () => {\n  return <b/>;\n};\n", 2, (1, 3)),
        ("a.go", "package a\nfunc (a A) F() {\n\tg()\n}\n", 3, (2, 4)),
        ("a.rs", "impl A {\n  fn f() {\n    g();\n  }\n}\n", 3, (2, 4)),
        ("a.java", "class A {\n  void f() {\n    g();\n  }\n}\n", 3, (2, 4)),
        ("a.kt", "class A {\n  fun f() {\n    g()\n  }\n}\n", 3, (2, 4)),
        ("a.scala", "class A {\n  def f() = {\n    g()\n  }\n}\n", 3, (2, 4)),
        ("a.c", "int f() {\n  g();\n}\n", 2, (1, 3)),
        ("a.cpp", "class A {\n  void f() {\n    g();\n  }\n};\n", 3, (2, 4)),
        ("a.cs", "class A {\n  void F() {\n    G();\n  }\n}\n", 3, (2, 4)),
        ("a.rb", "module A\n  def f\n    g\n  end\nend\n", 3, (2, 4)),
        ("a.php", "<?php\nfunction f() {\n  g();\n}\n", 3, (2, 4)),
        ("a.swift", "class A {\n  func f() {\n    g()\n  }\n}\n", 3, (2, 4)),
        ("a.lua", "function f()\n  g()\nend\n", 2, (1, 3)),
        ("a.ex", "defmodule A do\n  def f do\n    g()\n  end\nend\n", 3, (2, 4)),
        ("a.sh", "f() {\n  g\n}\n", 2, (1, 3)),
    ],
)
def test_enclosing(path, text, line, expected):
    assert enclosing(text, path, line) == expected


@pytest.mark.parametrize(
    "language", [one for one in LANGUAGES if one.has_grammar], ids=lambda one: one.name
)
def test_every_rule_is_valid_in_its_grammar(language):
    rules = language.rules
    named = asdict(rules) | asdict(rules.text)
    listed = [
        named[name]
        for name in named.keys() - {"utils", "not_in_names", "test_heading", "text", "risks"}
    ]
    for rule in [*listed, *(one.rule for one in rules.risks)] if language.is_program else ():
        assert find("", language, rule) is not None
    assert {one.risk for one in rules.risks} <= set(MESSAGES)
    assert parse("a", language).root().text() == "a"
