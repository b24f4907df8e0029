"""Whether what an edit says of the code is so at the head commit."""

import re
from collections.abc import Iterator
from functools import cached_property

from byleave.code.api.lookup import ApiLookup
from byleave.code.api.surface import diff_api
from byleave.code.edits.model import FileEdit, edited
from byleave.code.pages import as_read
from byleave.code.workspace import Workspace
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.examples import BUILT_IN, is_program, parses, used_names, without_text
from byleave.docs.drafting.hazards import imported_by_build
from byleave.docs.drafting.links import broken_links
from byleave.docs.drafting.markup import has_word
from byleave.docs.drafting.outline import blocks_of
from byleave.docs.names import essence_of, is_coined, ships
from byleave.docs.paths import tells_the_past

_SPAN = re.compile(r"(:ref:|:doc:)?(`{1,9})([^`]++)\2(_)?")
_NAME = re.compile(r"(?<![\w.-])--[a-z][\w-]*|(?<!\w)[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*", re.ASCII)
_UNMARKED = re.compile(
    r"(?<![\w/.#-])(?:--[a-z][\w-]+|[A-Za-z]\w*_\w+|[A-Za-z_][\w.]*(?=\(\)))", re.ASCII
)
_CALL = re.compile(r"\b([A-Za-z_][\w.]{0,200}+)\(((?:[^()]|\([^()]*\))*+)\)")
_DECLARED = re.compile(
    r"(?:(?:export|default|declare|abstract|async|static|readonly|protected|public|get|set|class"
    r"|function|interface|enum|namespace|type|const|let|var|func(?: \([^)]*\))?)[ *]+)*"
    r"([\w$]+)(?:[(<\[:? ]|$)"
)
_FENCE = re.compile(r"\s*(```|~~~|\.\. )")
_CODE_ONLY = [f":(exclude)*.{suffix}" for suffix in ("md", "mdx", "markdown", "rst", "adoc")]


class FactCheck:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._api = ApiLookup(workspace.after)
        self._words: dict[tuple[str, bool], bool] = {}

    def faults(self, editor: DraftEditor, path: str, edit: FileEdit) -> list[str]:
        """Of an edit that `editor` does not have yet. What its old lines said is not judged."""
        lines = edited(editor.lines(path), [edit])
        new = {
            at for at in range(edit.start, edit.start + len(edit.new)) if lines[at] not in edit.old
        }
        faults, used, programs, in_code = [], set(), [], set[int]()
        for block in blocks_of(path, lines):
            span = range(block.start, block.stop)
            fences = (at for at in (block.start - 1, block.stop) if at < len(lines))
            in_code.update(span, (at for at in fences if _FENCE.match(lines[at])))
            if not new.intersection([block.start - 1, *span]):
                continue
            code = "\n".join(lines[block.start : block.stop])
            if not block.closed:
                faults.append("A code block is not closed.")
            elif not (parses(code, block.language) or self._is_signature(code)):
                faults.append(f"The {block.language} example does not parse.")
            elif is_program(block.language) and not self._is_signature(code):
                fresh = "\n".join(lines[at] for at in span if at in new)
                used |= {name for name in used_names(code) if has_word(name.split(".")[-1], fresh)}
                programs.append(code)
        prose = as_read(path, "\n".join(lines[at] for at in sorted(new - in_code)))
        code = as_read(path, "\n".join(lines[at] for at in sorted(new & in_code)))
        spans = [span[3] for span in _SPAN.finditer(prose) if not (span[1] or span[4])]
        spans = [span for span in spans if not editor.exists(span)]
        # Among other words, a plain one is a value or an argument that the reader chooses.
        named = ((span, name) for span in spans for name in _NAME.findall(_without_values(span)))
        used.update(
            name for span, name in named if is_coined(name) or span.partition("(")[0] == name
        )
        used.update(_UNMARKED.findall(re.sub(r"\]\(\S+|\b\w+://\S+", "", _SPAN.sub("", prose))))
        used.update(re.findall(r"(?<![\w-])--[a-z][\w-]+", code))
        used.update(filter(None, (imported_by_build(lines[at]) for at in new)))
        past = tells_the_past(path)
        # What the page said already is not the edit's claim, unless the change took it away.
        said = set(_NAME.findall(as_read(path, "\n".join(editor.base(path))))) if used else set()
        used = {name for name in used if name not in said or self._is_taken_away(name)}
        faults += [
            f"`{name}` does not exist at the head commit."
            for name in sorted(used)
            if not self._exists(name, past)
        ]
        if not past:
            faults += [fault for text in (*spans, *programs) for fault in self._bad_keywords(text)]
        faults += broken_links(editor, path, prose, code, "\n".join(edit.old))
        return list(dict.fromkeys(faults))

    @cached_property
    def _removed(self) -> set[str]:
        old = (c for c in diff_api(self._workspace).changes if c.aspect == "name" and c.old)
        return {change.symbol.short_name for change in old}

    @cached_property
    def _spelled(self) -> set[str]:
        """Frameworks make `--max-size` and `APP_MAX_SIZE` from a field called `MaxSize`."""
        files = (file for file in self._workspace.files.values() if ships(file.path))
        texts = (self._workspace.text(file) for file in files)
        return {essence_of(word) for text in texts for word in set(re.findall(r"[\w-]+", text))}

    def _is_taken_away(self, name: str) -> bool:
        word, files = name.rpartition(".")[2], self._workspace.files.values()
        return any(word in line for file in files for line in file.removed.values())

    def _is_signature(self, code: str) -> bool:
        declared = _DECLARED.match(" ".join(code.split()))
        known = self._api.named(declared[1]) if declared else []
        return any(symbol.signature.split() == code.split() for symbol in known)

    def _exists(self, name: str, past: bool) -> bool:
        derived = name.startswith("--") or name.isupper()
        if derived and essence_of(name) in self._spelled:
            return True
        if name.startswith("--"):
            forms = (name, name[2:], name[2:].replace("-", "_"))
            return any(self._occurs(form, past) for form in forms)
        *owners, last = parts = name.split(".")
        if owners and not past and last in self._removed and not self._api.named(last):
            return False
        classes = self._api.classes(owners[-1]) if owners and not past else []
        if classes and not any(one.open or one.outside_bases for one in classes):
            return last in self._api.members(owners[-1])
        # The first part of `client.send` is the reader's own variable.
        parts = parts[1:] if owners and parts[0].islower() else parts
        return all(part in BUILT_IN or self._occurs(part, past) for part in parts)

    def _occurs(self, word: str, past: bool) -> bool:
        if (word, past) not in self._words:
            after, before = self._workspace.after, self._workspace.before
            trees = [after, before] if past else [after]
            self._words[word, past] = any(
                any(word in re.split(r"[/.-]", path) for path in tree.files if word in path)
                or tree.grep([word], globs=_CODE_ONLY)
                for tree in trees
            )
        return self._words[word, past]

    def _bad_keywords(self, code: str) -> Iterator[str]:
        for name, arguments in _CALL.findall(without_text(code)):
            yield from self._bad_keywords(arguments)
            own = re.sub(r"\([^()]*\)", "", arguments)
            keywords = re.findall(r"(?:^|,)\s*(\w+)\s*=(?![=>])", own)
            known = self._api.named(name.rpartition(".")[2]) if keywords else []
            lists = [symbol.parameters for symbol in known]
            if not lists or any(
                p is None or any(one.kind == "keywords" for one in p) for p in lists
            ):
                continue
            taken = {one.name for listed in lists for one in listed or ()}
            for word in keywords:
                if word not in taken:
                    yield f"`{name}` has no parameter `{word}`."


def _without_values(span: str) -> str:
    """Without strings, addresses, placeholders and what follows an equals sign."""
    return re.sub(r"\b\w+://\S+|<[\w-]+>|=\s*[^\s,)]+", " ", without_text(span))
