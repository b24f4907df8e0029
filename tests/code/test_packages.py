import pytest

from byleave.code.packages import package_of, packages

FILES = {
    "package.json": '{"name": "all", "private": true, "workspaces": ["web/*"]}',
    "go.mod": "module example.com/all\n",
    "web/ui/package.json": '\ufeff{"name": "@all/ui", "main": "dist/index.js"}',
    "web/ui/src/index.ts": "",
    "web/ui/src/package.json": '{"type": "module"}',
    "web/bad/package.json": "{",
    "server/pyproject.toml": '[build-system]\n[project]\nname = "server"\n',
    "examples/one/package.json": '{"name": "one"}',
}


@pytest.fixture
def tree(changed):
    return changed({}, FILES).after


def test_lists_the_packages(tree):
    assert packages(tree) == [
        ("example.com/all", "", False),
        ("all", "", True),
        ("server", "server", False),
        ("@all/ui", "web/ui", False),
    ]


def test_finds_the_nearest_package_in_the_language_of_a_file(tree):
    expected = {
        "web/ui/src/gone.ts": "@all/ui",
        "server/README.md": "server",
        "build.js": "all",
        "web/bad/a.js": "all",
        "README.md": "example.com/all",
    }
    assert {path: package_of(tree, path).name for path in expected} == expected


def test_a_repository_may_have_none(changed):
    assert package_of(changed({}, {"a.c": ""}).after, "a.c") is None
