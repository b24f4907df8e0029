"""Which changed files a tool wrote. Only the target decides, so a change cannot declare itself."""

import re

from byleave.core.file_text import split_lines
from byleave.core.globs import PatternList
from byleave.git.tree import Tree

_BY_NAME = re.compile(
    r"(^|/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[^/]*\.lock)$"
    r"|\.(js|css)\.map$"
)
_VENDORED = re.compile(r"(?:^|.*?/)(?:node_modules|_?vendor|third_party)/")
_HEADER = re.compile(
    r"^\W{1,8}.*(@generated\b|generated\b.{0,300}\bdo not (edit|modify)"
    r"|do not (edit|modify)\b.{0,300}generated)",
    re.IGNORECASE | re.MULTILINE,
)
_ATTRIBUTE = re.compile(r"([-!]?)linguist-(?:generated|vendored)(?:=(\w+))?$")
_LOCKERS = (
    "berksfile buf bun cargo chart composer conan deno devbox flake gemfile glide gopkg mix paket "
    "pdm pipfile pixi podfile poetry pubspec renv requirements uv yarn"
)
_HEADER_LINES = 10
_MINIFIED_LINE = 200


def has_generated_header(text: str) -> bool:
    return bool(_HEADER.search("\n".join(text[:2000].split("\n")[:_HEADER_LINES])))


def is_named_minified(path: str) -> bool:
    return path.endswith((".min.js", ".min.mjs", ".min.css"))


def belies_name(path: str, text: str) -> bool:
    """Whether a file that is named like a lock file or a source map is none."""
    name = path.rpartition("/")[2]
    if name.endswith(".lock"):
        return name.removesuffix(".lock").lower() not in _LOCKERS.split()
    return name.endswith(".map") and not re.match(r'\s*\{\s*"', text)


def is_minified(text: str) -> bool:
    return len(text) > _MINIFIED_LINE * max(text.count("\n"), 5)


class Generated:
    def __init__(self, target: Tree) -> None:
        self._target = target
        self._rules: dict[str, tuple[PatternList, list[bool]]] = {}
        self._folders: dict[str, bool] = {}

    def __contains__(self, path: str) -> bool:
        if (verdict := self.by_path(path)) is not None:
            return verdict
        text = self._target.text(path) or ""
        return has_generated_header(text) or (is_named_minified(path) and is_minified(text))

    def by_path(self, path: str) -> bool | None:
        """Whether the path makes the file generated. None if only its text can tell."""
        declared = self._declared(path)
        if declared is None and (_BY_NAME.search(path) or self._in_vendored_folder(path)):
            return True
        return declared

    def _in_vendored_folder(self, path: str) -> bool:
        if not (match := _VENDORED.match(path)):
            return False
        folder = match[0]
        if folder not in self._folders:
            self._folders[folder] = any(known.startswith(folder) for known in self._target.files)
        return self._folders[folder]

    def _declared(self, path: str) -> bool | None:
        """What the nearest `.gitattributes` that mentions the path says."""
        starts = [0, *(slash.end() for slash in re.finditer("/", path))]
        for at in reversed(starts):
            patterns, verdicts = self._rules_in(f"{path[:at]}.gitattributes")
            if verdicts and (index := patterns.last_match(path[at:])) is not None:
                return verdicts[index]
        return None

    def _rules_in(self, attributes: str) -> tuple[PatternList, list[bool]]:
        if attributes not in self._rules:
            rows = map(str.split, split_lines(self._target.text(attributes) or ""))
            said = [(row[0], one) for row in rows for one in map(_ATTRIBUTE.match, row[1:]) if one]
            verdicts = [not one[1] and one[2] != "false" for _, one in said]
            self._rules[attributes] = PatternList([pattern for pattern, _ in said]), verdicts
        return self._rules[attributes]
