"""What a docs build or a reader's browser would run. A draft adds none of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt

from byleave.code.pages import markup_of
from byleave.core.file_text import indent_of
from byleave.guard.terminal import visible

_MARKDOWN = MarkdownIt("commonmark").enable("table")
# MDX has no indented code, and reads `<` and `{` for itself.
_MDX = MarkdownIt("commonmark", {"html": False}).disable(["code", "autolink", "escape", "entity"])

# Templates and snippets are expanded before the page is parsed, so code blocks are no shelter.
_ANYWHERE = {
    "a template expression": r"\{\{.*|\{%.*|<%.*",
    "an include": r"-8<-.*|\{[!*].*|^\s*<<<\s.*|^\s*!include\b.*",
    "raw HTML": r"^.*?<(?:script|style|iframe)\b.*",
    "a script link": r"(?:javascript|vbscript):\S.*|\bdata:\w+/.*",
}
_WHOLE_ROW = re.compile(
    r"""\s*<(li|tr|td|dt|dd|p)>(?:[^<>"']|</?(?:a|b|em|code|td)(?: \w+="[^"<>]*")*>)*</\1>\s*"""
)
_RUNS = {
    "asciidoc": re.compile(
        r"\b(?:include|if\w+|image|video|audio|toc)::|^\w+::[^\[]*\[|\{[\w-]+\}"
        r"|\b(?:pass|image|icon):\S|\+\+\+|\$\$|^:[\w!-]+:|\{(?:set|sys|eval|include)\d?:"
        r"|^\[(?!(?:source(?:, ?[\w+-]+)?|NOTE|TIP|WARNING|IMPORTANT|CAUTION)\]$)"
    ),
    "man": re.compile(
        r"^[.'](?!(?:[BIR]{1,2}|S[HSMB]|[TILHP]?P|TQ|R[SE]|E[XE]|br|sp|nf|fi|It|Fl|Ar|Pp|Bl|El|Sh|Ss"
        r"|Nm|Op|Ev|Pa|Xr|Cm|Dq|Ql)(?: |$))|\\[!XVY]"
    ),
}
_AUTO = re.compile(
    r"^\s*(?:\.\. auto(?:module|class|function|method|exception|data|attribute|decorator)::"
    r"|:::) +([\w.]\w*\.[\w.]+|(?<=\w:: )\w+)\s*$"
)
_SCOPED_IMPORT = re.compile(r"""^(?:[^\S\n]|>)*(?:import|export) .*\bfrom ['"]@.*""", re.MULTILINE)
_DIRECTIVE = re.compile(r"(?:^|\s)\.\.\s+(?:\|[^|]*\|\s+)?([\w:.+-]+) ?::")
_ROLE = re.compile(r":([\w:.+-]{1,200}):`|`:([\w:.+-]+):")
_INERT_DIRECTIVE = re.compile(
    r"code(-block)?|sourcecode|note|warning|tip|hint|important|caution|seealso|deprecated|rubric"
    r"|version(added|changed|removed)|(py:|js:)?(function|class|method|attribute|data|exception)"
    r"|option|envvar|(py:)?currentmodule"
)
_INERT_ROLE = re.compile(
    r"(py:|js:)?(func|meth|class|attr|mod|data|exc|obj|const)|ref|doc|option|envvar|term|code|file"
    r"|samp|issue|pr|pep|rfc|command|program"
)

Hazard = tuple[str, str]
"""What it is, and its text."""


def added_hazard(path: str, old: Sequence[str], new: Sequence[str]) -> str | None:
    """Whole files are compared, since ending a code block early can wake what follows it."""
    added = Counter(_hazards(path, new)) - Counter(_hazards(path, old))
    in_use = any(map(_AUTO.match, old))
    return next((kind for kind, text in added if not (in_use and _AUTO.match(text))), None)


def imported_by_build(line: str) -> str | None:
    """The object that an autodoc or mkdocstrings directive names."""
    return found[1] if (found := _AUTO.match(line)) else None


def _hazards(path: str, lines: Sequence[str]) -> Iterator[Hazard]:
    for line in lines:
        for kind, pattern in _ANYWHERE.items():
            yield from ((kind, text) for text in re.findall(pattern, line, re.IGNORECASE))
        if re.search(r"[\r\x0b\x0c\x85\u2028\u2029]", line) or visible(line) != line:
            yield "hidden characters", line
    suffix = path.lower().rpartition(".")[2]
    if suffix == "mdx":
        yield from _in_mdx(lines)
    if suffix in ("md", "markdown", "mdx"):
        yield from _in_markdown(lines)
    elif pattern_of_markup := _RUNS.get(markup_of(path)):
        inside: set[str] = set()  # Ending a comment or a listing wakes what it held.
        for line in lines:
            inside ^= {line.strip()} if re.fullmatch(r"([/.-])\1{3,}\s*|```.*", line) else set()
            if pattern_of_markup.search(line):
                yield "a directive", f"{sorted(inside)} {line}"
    else:
        yield from _in_rst(lines)


def _in_markdown(lines: Sequence[str]) -> Iterator[Hazard]:
    if lines and re.match(r"---\w", lines[0]):
        yield "front matter that is code", lines[0]
    for line in lines:
        if re.match(r"[\s>]*:::+ *(\{|\w+\.|[a-z_]+\s*$)", line):
            yield "a directive", line
    # Docusaurus reads a .md file as MDX. In a code block, an import is only an example.
    if any(map(_SCOPED_IMPORT.search, lines)):
        texts = (one.content for one in _MDX.parse("\n".join(lines)) if one.type == "inline")
        yield from (
            ("an MDX import", one) for text in texts for one in _SCOPED_IMPORT.findall(text)
        )
    for block in _MARKDOWN.parse("\n".join(lines)):
        if block.type == "html_block":
            # A row that is whole in itself may go. All else decides how the rows are read.
            rows = block.content.strip().split("\n")
            frame = hash(tuple(row for row in rows if not _WHOLE_ROW.fullmatch(row)))
            yield from (("raw HTML", f"{frame} {row}") for row in rows)
        elif block.type == "fence":
            yield from _in_fence(block.info.strip(), block.content)
        for token in block.children or ():
            if token.type == "html_inline":
                yield "raw HTML", token.content
            elif token.type == "image":
                yield "an image", str(token.attrs["src"])
            elif token.type == "text":
                yield from (("attributes", t) for t in re.findall(r"\{:?[^{}]*=.*", token.content))


def _in_fence(info: str, code: str) -> Iterator[Hazard]:
    if info == "{eval-rst}":
        yield "a block of reStructuredText", ""
        yield from _in_rst(code.split("\n"))
    elif not re.fullmatch(r"[\w+#.-]*", info) or re.search("eval|exec|mdx-code-block", info):
        # Its code is run only under some options, and a title or marked lines are not among them.
        inert = re.fullmatch(r"""\w+( +(title="[^"{}]*"|\{[\d, -]+\}|showLineNumbers))+""", info)
        if not inert:
            yield "a code block with options", f"{info}\n{code}"


def _in_mdx(lines: Sequence[str]) -> Iterator[Hazard]:
    for block in _MDX.parse("\n".join(lines)):
        if block.type == "inline" and re.search(r"^(import|export)\b", block.content, re.MULTILINE):
            yield "an MDX import or export", block.content
        prose = " ".join(token.content for token in block.children or () if token.type == "text")
        prose = re.sub(r"\\.", "", prose)
        yield from (("an MDX expression", t) for t in re.findall(r"\{[^}]*\}?", prose))
        yield from (("JSX", text) for text in re.findall(r"<(?!\s)[^>]*>?", prose))


def _in_rst(lines: Sequence[str]) -> Iterator[Hazard]:
    """The body of a directive that is not known to be inert counts with it."""
    depth = None
    for line in filter(str.strip, lines):
        indent = len(indent_of(line))
        if depth is not None and indent > depth:
            yield "a directive's content", line
            continue
        depth = None
        for name in _DIRECTIVE.findall(line):
            if not _INERT_DIRECTIVE.fullmatch(name):
                yield f"the `{name}` directive", line
                depth = None if name.startswith("auto") or name == "toctree" else indent
        for role in ("".join(names) for names in _ROLE.findall(line)):
            if not _INERT_ROLE.fullmatch(role):
                yield f"the `{role}` role", role
