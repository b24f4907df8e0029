import pytest

CONFLICT = "<" * 7 + " HEAD\na\n" + "=" * 7 + "\nb\n" + ">" * 7 + " topic\n"


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("a.cfg", CONFLICT + CONFLICT, [1, 6]),
        ("tests/test_a.py", CONFLICT, [1]),
        ("a.py", f'"""\n{CONFLICT}"""\n', [2]),
        ("a.md", "Title\n" + CONFLICT.replace("\n", "\r\n"), [2]),
        ("a.js", "b\n" + ">" * 7 + " 1a2b3c4 (Fix it)\n", [2]),
        ("a.rst", "Heading\n=======\n\nPart\n>>>>>>>\n\nSection\n<<<<<<<\n", []),
        ("a.md", f"```\n{CONFLICT}```\n", []),
        ("tests/test_a.py", f'x = """\n{CONFLICT}"""\n', []),
        ("testdata/merge.txt", CONFLICT, []),
    ],
)
def test_conflict_markers(findings, path, text, lines):
    assert [one.line for one in findings({}, {path: text}, "risky.conflict-marker")] == lines


@pytest.mark.parametrize(
    ("after", "lines"),
    [
        ({"b.py": "x = 1  # TODO: more\ny = 'TODO: no'\nTODO = 1\n# Lists each TODO item\n"}, [1]),
        ({"b.go": "package a\n/*\n * FIXME(a) later\n */\nvar c = context.TODO()\n"}, [3]),
        ({"b.rs": "// TODO later\n", "b.java": "// TODO soon\n", "b.kt": "// TODO 1\n"}, [1] * 3),
        ({"b.swift": "// TODO later\n", "b.scala": "// TODO soon\n"}, [1, 1]),
        ({"b.yml": "a: TODO\nb: 1 # TODO raise\n"}, [2]),
        ({"b.md": "# TODO\n<!-- TODO: write -->\n"}, [2]),
        ({"a.py": "", "b.py": "if 1:\n    pass  # TODO: old one\n"}, []),
    ],
)
def test_todos(findings, after, lines):
    found = findings({"a.py": "# TODO: old one\n"}, after, "risky.todo")
    assert [(one.line, one.severity) for one in found] == [(line, "note") for line in lines]
