"""What a path says about its file."""

import re
from functools import lru_cache

from byleave.code.languages import language_of

_TEST_FOLDER = re.compile(
    r"(^|/)([Tt]ests?|__tests__|__mocks__|specs?|testdata|test-d|e2e|fixtures?)/"
    r"|(^|/)(src/[a-z]\w*Test|[A-Z][\w.]*(Tests|\.Test|\.Specs)|unit_?tests?)/"
)
_TEST_FILE = re.compile(
    r"(^|/)(test_[^/]*|conftest|tests?)\.\w+$"
    r"|[._-](test|spec|test-d)\.\w+$|[.-]tests\.[cm]?[jt]sx?$"
    r"|Tests?\.(java|kt|cs|scala|swift|php)$|_(unit)?tests?\.(c|cc|cpp|rs)$"
)
_FIXTURE = re.compile(r"(^|/)_*(fixtures?|test[-_]?data|snapshots)_*/|\.(snap|golden|patch|diff)$")
_TEST_INPUT = re.compile(
    r"(^|/)(data|\w*cases|resources|samples?|inputs?|corpus|examples?)/"
    r"|(^|[/_-])(bad|broken|invalid|malformed|syntax_?error|undefined)"
)
_EXAMPLE = re.compile(
    r"(^|/)(docs?|docs_src|bench(marks?)?)/"
    # `com/example/` is a package's name on the JVM.
    r"|(^|(?<!com)(?<!org)/)(_?examples?|samples?|demos?)/"
)
# In Python's src layout, a `docs` folder inside a package is one more subpackage.
_DOCS_SUBPACKAGE = re.compile(
    r"((?:^|/)src/(?:\w+/){1,20})docs?/(?=(?:\w+/){0,20}(?!conf\.)\w+\.pyi?$)"
)
_TOOLING = re.compile(r"(^|/)(scripts|\.[^/]+)/|(^|/)(setup|noxfile|conf)\.py$")
_MAN_PAGE = re.compile(r"(^|/)[A-Za-z][\w+-]*(?<!\d)(\.conf)?\.[1-9]$")
_TEMPLATE = re.compile(r"\{\{|\{%|(^|/)_?(\w+[-_])?(templates?|skeletons?)/")
_DATA = re.compile(
    r"\.(json[c5l]?|ya?ml|toml|ini|cfg|conf|properties|xml|[ct]sv|lock|mod|sum|s?css|less|svg|pot?"
    r"|snap|map|example|typed|in)$|(^|/)(\.[^/.]+|\.env[^/]*|[A-Z][A-Z\d_-]+)$"
)

_NO_SOURCE = "test/* tests/* */test/* */tests/* */__tests__/* *.md *.rst *.po *.pot"
MOSTLY_SOURCE = [f":!{glob}" for glob in _NO_SOURCE.split()]
"""Globs for `Tree.grep` that leave out translations, and most tests and prose."""


@lru_cache(maxsize=50_000)
def is_test(path: str) -> bool:
    return bool(_TEST_FOLDER.search(path) or _TEST_FILE.search(path))


@lru_cache(maxsize=50_000)
def is_auxiliary(path: str) -> bool:
    """Whether the file belongs to examples, docs or the project's own tooling."""
    return is_example(path) or bool(_TOOLING.search(path))


def is_example(path: str) -> bool:
    """Whether the file is there to be read or timed: examples, docs and benchmarks."""
    return bool(_EXAMPLE.search(_DOCS_SUBPACKAGE.sub(r"\1", path)))


def is_fixture(path: str) -> bool:
    """Whether the file is input for tests, which may be broken on purpose."""
    if _TEST_FILE.search(path):
        return False
    return bool(_FIXTURE.search(path) or (is_test(path) and _TEST_INPUT.search(path)))


def is_template(path: str) -> bool:
    return bool(_TEMPLATE.search(path))


@lru_cache(maxsize=50_000)
def is_prose(path: str) -> bool:
    suffixes = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc", ".txt")
    is_text = path.lower().endswith(suffixes) and not path.endswith("CMakeLists.txt")
    return is_text or is_man_page(path)


def is_man_page(path: str) -> bool:
    return path[-1:].isdigit() and bool(_MAN_PAGE.search(path))


def may_be_program(path: str) -> bool:
    """Whether the file is anything but known prose, data or settings."""
    return not (is_prose(path) or _DATA.search(path))


def is_source(path: str) -> bool:
    """Whether the file is code that ships: no test, example, docs or tooling."""
    return bool(language_of(path)) and not is_test(path) and not is_auxiliary(path)
