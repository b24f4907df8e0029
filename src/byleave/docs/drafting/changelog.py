"""A changelog entry in the project's own form."""

import posixpath
import re
from collections.abc import Sequence
from itertools import groupby

from byleave.code.edits.model import FileEdit
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.markup import Markup, slug, wrapped
from byleave.docs.drafting.news import Category, News, news_of
from byleave.docs.drafting.outline import Heading
from byleave.docs.result import Changelog, DocsCheck

_WHY = "the change had no changelog entry"
_LABELS_COUNTED = 7
_UNRELEASED = re.compile(
    r"unreleased|upcoming|не ?выпущ"
    r"|^\W*(next|dev|master|main|latest changes)( (release|version|branch|major|minor|patch))?"
    r"\s*([\](:`\d\u2013\u2014]|- |$)",
    re.I,
)
_NOTHING_YET = re.compile(r"\W*(no (unreleased )?changes|nothing( changed)?)( yet)?\W*", re.I)
_VERSION = re.compile(r"\d\.\d|\d{4}-\d\d")
_GROUPS: dict[Category, str] = {
    "added": r"added|(new )?features|new|добавлено",
    "changed": r"changed|(other )?changes|enhancements|изменено",
    "deprecated": r"deprecated|deprecations|устарело",
    "removed": r"removed|removals|удалено",
    "fixed": r"fixed|(bug ?)?fixes|исправлено",
}
_TOWNCRIER: dict[Category, str] = {
    "added": "feature",
    "changed": "feature",
    "deprecated": "removal",
    "removed": "removal",
    "fixed": "bugfix",
}


def add_news(editor: DraftEditor, check: DocsCheck, log: Changelog) -> list[str]:
    """Returns what is left to write."""
    page = Markup(log.path, editor.lines(log.path))
    news = news_of(editor.workspace, check, log.package, page.russian)
    if not news:
        return [f"{log.path} needs an entry, and the change gives no facts to word it from."]
    if log.form == "changesets":
        _changeset(editor, log, news)
    elif log.form == "towncrier":
        _fragments(editor, log, news)
    else:
        for category, group in groupby(sorted(news, key=_order), lambda one: one.category):
            _add_to_file(editor, log, category, [one.text for one in group])
    return []


def _order(news: News) -> int:
    return list(_GROUPS).index(news.category)


def _add_to_file(editor: DraftEditor, log: Changelog, category: Category, texts: list[str]) -> None:
    page = Markup(log.path, editor.lines(log.path))
    section = _unreleased(page)
    said = " ".join(" ".join(page.lines[section.body : section.stop]).split()) if section else ""
    items = [line for text in texts if page.prose(text) not in said for line in _item(page, text)]
    if not items:
        return
    versions = [each for each in page.headings if _VERSION.search(each.title)]
    first = section or next(iter(versions), None)
    level = first.level if first else len(page.headings[:1]) + 1
    label = _label(page, category, level + 1, log.form == "keep-a-changelog")
    if section is None:
        title = "Не выпущено" if page.russian else "Unreleased"
        bracketed = first.title.startswith("[") and "](" not in first.title if first else False
        block = [*page.heading(f"[{title}]" if bracketed else title, level), "", *label, *items]
        at = page.end_of(0, first.start if first else len(page.lines))
        editor.insert(
            log.path,
            max(at, *(h.body for h in page.headings if h.start < at), 0),
            block,
            "changelog",
            _WHY,
        )
        return
    start, stop = section.body, page.end_of(section.body, section.stop)
    groups = [at for at in range(start, stop) if category_of(page.lines[at])]
    own = next((at for at in groups if category_of(page.lines[at]) == category), None)
    if own is not None:
        others = (each.start for each in page.headings if each.start > own)
        start, stop = own, min([stop, *others, *(at for at in groups if at > own)])
    bullets = [at for at in range(start, stop) if page.lines[at].startswith(page.bullet[:2])]
    nothing = [at for at in range(start, stop) if _NOTHING_YET.fullmatch(page.lines[at])]
    if nothing and not bullets:
        old = (page.lines[nothing[0]],)
        editor.apply(log.path, FileEdit(nothing[0], old, (*label, *items), "changelog", _WHY))
    elif bullets and (own is not None or not groups):
        at = page.end_of_item(bullets[-1])
        editor.apply(log.path, FileEdit(at, (), tuple(items), "changelog", _WHY))
    else:
        block = items if own is not None else [*label, *items]
        later = list(_GROUPS)[list(_GROUPS).index(category) + 1 :]
        if own is None:
            stop = next((at for at in groups if category_of(page.lines[at]) in later), stop)
        editor.insert(log.path, page.end_of(start, stop), block, "changelog", _WHY)


def _unreleased(page: Markup) -> Heading | None:
    """It comes before every release, and may bear the next version's number."""
    for at, heading in enumerate(page.headings):
        below = [line.strip("*_ .") for line in page.lines[heading.body : heading.body + 2]]
        if _UNRELEASED.search(heading.title) or "unreleased" in map(str.lower, below):
            released = (h.start for h in page.headings[at + 1 :] if _VERSION.search(h.title))
            return heading._replace(stop=min([heading.stop, *released]))
        if _VERSION.search(heading.title):
            break
    return None


def category_of(line: str) -> Category | None:
    title = line.strip("#*: ").lower()
    return next((name for name, words in _GROUPS.items() if re.fullmatch(words, title)), None)


def _label(page: Markup, category: Category, level: int, required: bool) -> list[str]:
    """The line that the project puts above such entries, if it groups them."""
    releases = (h for h in page.headings if _VERSION.search(h.title) or _UNRELEASED.search(h.title))
    entries = page.lines[next((each.body for each in releases), len(page.lines)) :]
    recent = entries[:150]
    if not (required or any(map(category_of, recent))):
        return []
    # The usual label, since the latest release may have strayed from it.
    labels = [line for line in entries if category_of(line) == category][:_LABELS_COUNTED]
    line = max(labels, key=labels.count, default="")
    like = line or next((line for line in recent if category_of(line)), "")
    title = _GROUPS[category].split("|")[-1 if page.russian else 0].capitalize()
    title = line.strip("#*: ") or title
    if like.startswith("*") or like.rstrip().endswith(":"):
        return [like.replace(like.strip("#*: "), title), ""]
    return [*page.heading(title, level), ""]


def _item(page: Markup, text: str) -> list[str]:
    starts = [at for at, line in enumerate(page.lines) if line.startswith(page.bullet)][:20]
    ends = [page.lines[page.end_of_item(at) - 1].rstrip() for at in starts]
    stopped = sum(bool(re.search(r"\.($|\W{0,9}(:\w+:|#\d))", end)) for end in ends) * 2 > len(ends)
    line = page.bullet + page.prose(text) + ("." if stopped else "")
    if not any(page.end_of_item(at) > at + 1 for at in starts):
        return [line]
    widest = max(len(page.lines[at]) for at in starts)
    return wrapped(line, max(widest, 72), " " * len(page.bullet))


def _changeset(editor: DraftEditor, log: Changelog, news: Sequence[News]) -> None:
    grows = any(one.category in ("added", "deprecated") for one in news)
    bump = "major" if any(one.breaking for one in news) else "minor" if grows else "patch"
    name = slug(f"{log.package_name} {news[0].text}") or "change"
    path = posixpath.join(log.path, f"{name}.md")
    text = " ".join(f"{Markup(path, ()).prose(one.text)}." for one in news)
    if not editor.exists(path):
        lines = ["---", f'"{log.package_name}": {bump}', "---", "", text]
        editor.insert(path, 0, lines, "changelog", _WHY)


def _fragments(editor: DraftEditor, log: Changelog, news: Sequence[News]) -> None:
    tree = editor.workspace.after
    names = ("towncrier.toml", "pyproject.toml")
    config = "\n".join(tree.text(posixpath.join(log.package, name)) or "" for name in names)
    old = [path for path in tree.files if re.match(rf"{re.escape(log.path)}/[\w+-]+\.\w", path)]
    old = [path for path in old if not re.search("readme|template", path, re.IGNORECASE)]
    types = re.findall(r'directory *= *"(\w+)"|towncrier\.fragment\.(\w+)', config)
    known = [
        *("".join(pair) for pair in types),
        *(path.rpartition("/")[2].split(".")[1] for path in old),
    ]
    in_markdown = re.search(r'filename *= *"[^"\n]*\.md"', config) or any(
        p.endswith(".md") for p in old
    )
    suffix = ".md" if in_markdown else ".rst"
    number = re.search(r"(?<!\d)\d+$", editor.workspace.change.pull or "")
    kinds: dict[str, list[str]] = {}
    for one in news:
        kind = next((k for k in known if category_of(k) == one.category), _TOWNCRIER[one.category])
        kinds.setdefault(kind, []).append(one.text)
    for kind, texts in kinds.items():
        stem = number[0] if number else f"+{slug(texts[0]) or 'change'}"
        path = posixpath.join(log.path, f"{stem}.{kind}{suffix}")
        text = " ".join(f"{Markup(path, ()).prose(text)}." for text in texts)
        if not editor.exists(path):
            editor.insert(path, 0, [text], "changelog", _WHY)
