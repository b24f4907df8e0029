"""What a file declares, for the languages that are read through ast-grep."""

import re
from dataclasses import dataclass, field

from ast_grep_py import SgNode

from byleave.code.api.model import Package, Parameter, Place, Symbol, SymbolKind

_MAX_SIGNATURE = 400
_COMMENT = re.compile(r"/\*(?:(?!/\*).)*?\*/|(?<![:\\\"'])//[^\n]*", re.DOTALL)
_DEPRECATED = re.compile(r"(?m)^Deprecated:|(^|\s)@deprecated\b")


@dataclass(slots=True, unsafe_hash=True)
class Declaration:
    """Two are equal when they offer the same, wherever they stand and however they are worded.

    Only the reader of its file may change one, since both sides of a change can share it.
    """

    name: str
    kind: SymbolKind
    path: str = field(compare=False)
    line: int = field(compare=False)
    signature: str = field(default="", compare=False)
    doc: str = field(default="", compare=False)
    deprecated: bool = False
    parameters: tuple[Parameter, ...] | None = None
    header: Place | None = field(default=None, compare=False)
    returns: str | None = None
    members: tuple["Declaration", ...] = ()
    bases: tuple[str, ...] = ()
    """The names that it takes more members from, as written."""
    alias: str = ""
    """The name that it stands for."""
    offered: bool = True
    """`Symbol.exported`. The fields below mean what they do in `Symbol`."""
    open: bool = False
    demanded: bool = False
    read_only: bool = False
    type_only: bool = False

    def symbol(self, name: str, origin: str, package: Package) -> Symbol:
        return Symbol(
            name,
            self.kind,
            self.path,
            self.line,
            origin,
            package,
            signature=self.signature,
            parameters=self.parameters,
            returns=self.returns,
            docstring=self.doc,
            deprecated=self.deprecated,
            exported=self.offered,
            open=self.open,
            demanded=self.demanded,
            read_only=self.read_only,
            type_only=self.type_only,
            header=self.header,
        )


def flattened(code: str) -> str:
    flat = " ".join(_COMMENT.sub("", code).split())
    return re.sub(r"(?<=[(\[<]) |,? (?=[)\]])", "", flat)


def heading(node: SgNode, body: SgNode | None = None) -> str:
    """The node's text up to its body, on one line."""
    text = node.text()
    text = flattened(text[: text.rfind(body.text())] if body else text).rstrip(" ;,")
    return text if len(text) <= _MAX_SIGNATURE else f"{text[:_MAX_SIGNATURE]}…"


def is_deprecated(doc: str) -> bool:
    return bool(_DEPRECATED.search(doc))
