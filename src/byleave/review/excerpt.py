"""From a node of a syntax tree to a finding's lines, evidence and suggestion."""

from dataclasses import replace

from ast_grep_py import SgNode

from byleave.code.syntax import lines_of
from byleave.core.finding import Finding

_LONG_LINE = 500


def at_node(finding: Finding, node: SgNode, lines: list[str], fix: str | None = None) -> Finding:
    """`fix` takes the node's place. A suggestion replaces whole lines, so it keeps the rest."""
    first, last = lines_of(node)
    shown = lines[first - 1 : last] or [""]
    finding = replace(finding, line=first, end_line=last if last > first else None)
    if max(len(shown[0]), len(shown[-1])) > _LONG_LINE:
        return replace(finding, evidence=node.text())
    suggestion = None
    if fix is not None:
        span = node.range()
        after = shown[-1][span.end.column :] if span.end.line < last else ""
        suggestion = (shown[0][: span.start.column] + fix + after).replace("\r\n", "\n").rstrip()
    return replace(finding, evidence="\n".join(shown).strip(), suggestion=suggestion)
