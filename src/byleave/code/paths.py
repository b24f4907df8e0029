"""What a path says about its file."""

import re
from pathlib import PurePosixPath

# The values are ast-grep's names, and it can parse each of them.
_LANGUAGES = {
    "python": ".py .pyi .pyw",
    "javascript": ".js .jsx .mjs .cjs",
    "typescript": ".ts .mts .cts",
    "tsx": ".tsx",
    "go": ".go",
    "rust": ".rs",
    "java": ".java",
    "kotlin": ".kt .kts",
    "scala": ".scala",
    "c": ".c .h",
    "cpp": ".cc .cpp .cxx .hh .hpp",
    "csharp": ".cs",
    "ruby": ".rb",
    "php": ".php",
    "swift": ".swift",
    "lua": ".lua",
    "elixir": ".ex .exs",
    "bash": ".sh .bash",
}
LANGUAGES = frozenset(_LANGUAGES)
_BY_SUFFIX = {suffix: name for name, listed in _LANGUAGES.items() for suffix in listed.split()}

_TEST = re.compile(
    r"(^|/)(tests?|__tests__|__mocks__|specs?|testdata|test-d|e2e|fixtures?)/"
    r"|(^|/)(test_[^/]*|conftest|tests?)\.\w+$"
    r"|[._-](test|spec|test-d)\.\w+$"
    r"|Tests?\.(java|kt|cs|scala|swift|php)$"
)
_AUXILIARY = re.compile(
    r"(^|/)(docs?|_?examples?|samples?|demos?|bench(marks?)?|scripts|\.[^/]+)/"
    r"|(^|/)(setup|noxfile|conf)\.py$"
)


def language_of(path: str) -> str | None:
    """The programming language, or None for prose, data and languages that are not known."""
    return _BY_SUFFIX.get(PurePosixPath(path).suffix.lower())


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


def is_auxiliary(path: str) -> bool:
    """Examples, docs and the project's own tooling."""
    return bool(_AUXILIARY.search(path))


def is_source(path: str) -> bool:
    """Code that ships: not tests, examples, docs or the project's own tooling."""
    return bool(language_of(path)) and not is_test(path) and not is_auxiliary(path)
