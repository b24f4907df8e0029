"""Which files are policy, and where each applies."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

from byleave.core.services import HOSTED_FORGES
from byleave.git.process import decode_path
from byleave.git.tree import Tree
from byleave.guard.secrets import mask
from byleave.review.policy.sections import Section, split_sections

HANDBOOK = "byleave handbook"

_POLICY = re.compile(
    r"(?P<folder>(?:.*/)??)"
    rf"(?:(?:\.(?:{'|'.join(HOSTED_FORGES)})/|docs?/)?(?:agents|contributing|review)\.(?:md|rst)"
    r"|\.byleave/policies/.{1,500}\.md)",
    re.IGNORECASE,
)
_LINK_ENTRY = re.compile(rb"(?:^|\0)120000 blob (\w+)\t([^\0]*)")
_FOREIGN = re.compile(r"(^|/)(node_modules|vendor|third[_-]party|testdata|fixtures)/")


def team_sections(tree: Tree, paths: Collection[str] | None = None) -> list[Section]:
    """The sections that apply to any of `paths`, or all of them. `tree` is the target's tip."""
    folders = {
        path: found["folder"]
        for path in tree.files
        if path[-4:].lower().endswith((".md", ".rst"))
        and (found := _POLICY.fullmatch(path))
        and _applies(found["folder"], paths)
    }
    folders |= dict.fromkeys(_linked(tree), "")
    tree.prefetch(folders)
    return [
        section
        for path, folder in folders.items()
        for section in split_sections(path, mask(tree.text(path) or "", path), folder)
    ]


def handbook_text() -> str:
    return files("byleave.review.policy").joinpath("handbook.md").read_text(encoding="utf-8")


@cache
def handbook() -> tuple[Section, ...]:
    return tuple(split_sections(HANDBOOK, handbook_text(), builtin=True))


def _linked(tree: Tree) -> Iterator[str]:
    """AGENTS.md is often a symlink to another tool's file. It is followed inside the tree only."""
    listing = tree.repository.run("ls-tree", "-z", tree.commit) if tree.commit else b""
    for oid, name in _LINK_ENTRY.findall(listing):
        if _POLICY.fullmatch(decode_path(name)):
            path = posixpath.normpath(decode_path(tree.repository.blob(oid.decode())))
            if path in tree:
                yield path


def _applies(folder: str, paths: Collection[str] | None) -> bool:
    if paths is None:
        return not _FOREIGN.search(folder)
    return not folder or any(f"{path}/".startswith(folder) for path in paths)
