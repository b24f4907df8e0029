"""Whether the links in new lines lead anywhere."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.stale.dead_links import anchors_in, has_anchor

_URL = re.compile(r"(?:\b[a-z]+://|\bwww\.)[^\s<>)`\"'\]]+", re.IGNORECASE)
_LINK = re.compile(r"\]\(\s*<?([^)\s>]+)|^[ \t]*\[[^\[\]]+\]: +(\S+)|<([^<>\s]+)>`_", re.MULTILINE)
_ROLE = re.compile(r":(ref|doc):`(?:[^`<]*<)?([^`>]+)>?`")
_SAMPLE_HOST = re.compile(
    r"https?://(localhost|127\.0\.0\.1|([\w-]+\.)*example\.(com|org))(:\d+)?(/|$)"
)
_SUFFIXES = ("", ".md", ".mdx", ".rst", "/index.md", "/index.mdx", "/index.rst", "/README.md")


def broken_links(editor: DraftEditor, path: str, prose: str, code: str, old: str) -> Iterator[str]:
    """An outside address must be one that the repository has. Links that `old` had may stay."""
    tree = editor.workspace.after
    for url in dict.fromkeys(url.rstrip(".,;:") for url in _URL.findall(f"{prose}\n{code}")):
        whole = re.compile(re.escape(url) + r"(?![\w/-]|\.\w)")
        known = any(whole.search(hit.text) for hit in tree.grep([url], whole_words=False))
        if not (known or _SAMPLE_HOST.match(url)):
            yield f"The address {url} is nowhere in the repository."
    bare = re.sub(r"(?<![:\w])(`{1,9})[^`]++\1(?!_)", "", prose)
    for link in ("".join(groups) for groups in _LINK.findall(bare)):
        if not (_URL.match(link) or f"]({link}" in old or _leads_somewhere(editor, path, link)):
            yield f"The link {link} leads nowhere."
    for role, name in _ROLE.findall(prose):
        labelled = role == "ref" and tree.grep([f".. _{name}:"], whole_words=False)
        if not (labelled or (role == "doc" and _leads_somewhere(editor, path, name))):
            yield f"The reference {name} leads nowhere."


def _leads_somewhere(editor: DraftEditor, path: str, link: str) -> bool:
    file, _, anchor = unquote(link).partition("#")
    folder = posixpath.dirname(path)
    # A site's own root is one of the folders above the page.
    roots = [folder]
    while file.startswith("/") and roots[-1]:
        roots.append(posixpath.dirname(roots[-1]))
    stems = [posixpath.normpath(posixpath.join(root, file.lstrip("/"))) for root in roots]
    options = [stem + suffix for stem in stems for suffix in _SUFFIXES] if file else [path]
    target = next(filter(editor.exists, options), None)
    if target is None:
        folders = tuple(f"{stem}/" for stem in stems)
        return not anchor and any(p.startswith(folders) for p in editor.workspace.after.files)
    if not anchor:
        return True
    known = anchors_in(target, "\n".join(editor.lines(target)))
    return known is None or has_anchor(known, anchor)
