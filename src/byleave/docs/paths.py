"""Which files are docs, and of what kind."""

import re
from functools import lru_cache
from typing import Literal

from byleave.code.paths import is_man_page, is_test
from byleave.core.globs import matches
from byleave.core.repo_config import RepoConfig

TargetKind = Literal["readme", "reference", "guide", "adr", "changelog"]

_PAGE = re.compile(r"\.(md|mdx|markdown|rst|adoc|asciidoc)$", re.I)
_CHANGELOG = re.compile(
    # In a folder, a name in lower case with no suffix is a script's.
    r"(^|/(?=[^/]*\.|(?-i:[A-Z])))"
    r"(change[-_]?log|changes|history|news|release[-_]?notes|releases)"
    r"(\.(md|mdx|markdown|rst|txt))?$",
    re.I,
)
_FRAGMENT = re.compile(
    r"(^|/)(\.changeset/[^/]+\.md"
    r"|(changelog\.d|changes\.d|news\.d|newsfragments|changelog|changes|news)/"
    r"([\w+-][\w.+-]*\.(md|rst|feature|bugfix|doc|removal|misc)|[\d+][\w.+-]*\.txt))$",
    re.I,
)
_DOC_FOLDER = re.compile(
    r"(^|/)(docs?|documentation|guides?|manual|man\d?|wiki|website|site|content|adrs?|decisions)/",
    re.I,
)
# What an agent or a pipeline obeys is never docs, whatever the settings say.
_INSTRUCTIONS = re.compile(
    r"(^|/)(agents?|claude|gemini|qwen|warp|skill|conventions|copilot-instructions)"
    r"(\.\w+)?\.md$"
    r"|\.(instructions|prompt|agent|chatmode)\.md$"
    r"|(^|/)review\.(md|rst)$",
    re.I,
)
_HIDDEN_FOLDER = re.compile(r"(^|/)\.(?!changeset/[^/]+$)[^/]*/")
_FOREIGN = re.compile(r"(^|/)(node_modules|vendor|_vendor|third[_-]party|_build|site-packages)/")
_ABOUT_THE_PROJECT = re.compile(
    r"(^|/)(licen[cs]e|copying|notice|authors|contributors|maintainers|code[-_]of[-_]conduct"
    r"|(pull_request|issue)_template)\b[^/]*$",
    re.I,
)
_ADR = re.compile(r"(^|/)(adrs?|decisions|decision[-_]records|architecture[-_]decisions)/", re.I)
_REFERENCE = re.compile(r"(^|[/_-])(api|apis|reference|ref|cli|options|configuration)[/._-]", re.I)
_PAST = re.compile(
    r"(^|[/_.-])(migrat(e|ion|ions|ing)|upgrad(e|es|ing)|deprecat(ed|ions?)|breaking"
    r"|what-?s[-_]?new|release[-_]?notes|releases|change[-_]?logs?|blog|_?posts|archived?"
    r"|versioned_docs|(19|20)\d\d-\d\d-\d\d)([/_.-]|$)|(^|/)(plans|proposals|rfcs)/",
    re.I,
)


def is_doc_path(path: str, config: RepoConfig) -> bool:
    """Whether byleave may treat the file as docs, and so propose to edit it."""
    if not _is_page(path):
        return False
    if _INSTRUCTIONS.search(path) or _HIDDEN_FOLDER.search(path):
        return False
    if matches(path, config.docs.exclude):
        return False
    if matches(path, config.docs.paths):
        return True
    if _FOREIGN.search(path) or _ABOUT_THE_PROJECT.search(path):
        return False
    folder = _DOC_FOLDER.search(path)
    if is_test(path[: folder.start() + 1] if folder else path.rpartition("/")[0] + "/"):
        return False
    if is_changelog(path):
        return True
    return not config.docs.paths and bool(folder or "/" not in path or is_readme(path))


@lru_cache(maxsize=50_000)
def _is_page(path: str) -> bool:
    if not (_PAGE.search(path) or is_man_page(path) or is_changelog(path)):
        return False
    return not ({"", ".", ".."} & set(path.split("/")) or re.search(r"[\\:\x00-\x1f]", path))


def is_readme(path: str) -> bool:
    return path.rpartition("/")[2].lower().startswith("readme")


def is_changelog(path: str) -> bool:
    """A changelog, or a fragment that a tool gathers into one."""
    return bool(_CHANGELOG.search(path)) or is_fragment(path)


def is_fragment(path: str) -> bool:
    return bool(_FRAGMENT.search(path)) and not is_readme(path)


def tells_the_past(path: str) -> bool:
    """Changelogs, migration notes, posts, plans and decision records rightly name what is gone."""
    return is_changelog(path) or bool(_PAST.search(path) or _ADR.search(path))


def kind_of(path: str) -> TargetKind:
    if is_changelog(path):
        return "changelog"
    if _ADR.search(path):
        return "adr"
    if is_readme(path):
        return "readme"
    return "reference" if _REFERENCE.search(path) else "guide"
