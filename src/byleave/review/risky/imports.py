"""What a file's local names stand for."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from byleave.code.syntax import field_text, of_kinds

_REQUIRE = re.compile(r"""\(?(?:require|await\s+import)\(\s*['"](?:node:)?([^'"]+)['"]\s*\)\)?""")
_PROMISIFIED = re.compile(r"(?:\w+\.)?promisify\((.+)\)")
_GLOBAL = re.compile(r"^(?:builtins|window|globalThis|global)\.")


def qualified(name: str, aliases: dict[str, str]) -> str:
    """`sp.run` is `subprocess.run` after `import subprocess as sp`."""
    if required := _REQUIRE.match(name):
        return required[1] + name[required.end() :]
    head, dot, rest = "".join(name.split()).replace("?.", ".").partition(".")
    return _GLOBAL.sub("", aliases.get(head, head) + dot + rest)


def python_aliases(root: SgNode) -> dict[str, str]:
    aliases = {}
    for statement in of_kinds(root, ("import_statement", "import_from_statement")):
        module = field_text(statement, "module_name")
        for item in statement.field_children("name"):
            name = field_text(item, "name") or item.text()
            aliases[field_text(item, "alias") or name] = f"{module}.{name}" if module else name
    # The file's own `eval` is not the built-in one.
    for node in root.children():
        if name := field_text(node.field("definition") or node, "name"):
            aliases.setdefault(name, f"local.{name}")
    return aliases


def javascript_aliases(root: SgNode) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for statement in root.find_all(kind="import_statement"):
        module = field_text(statement, "source").strip("'\"").removeprefix("node:")
        for name in statement.find_all(kind="identifier"):
            parent = name.parent()
            member = field_text(parent, "name") if parent else ""
            aliases[name.text()] = f"{module}.{member}" if member else module
    for declarator in root.find_all(kind="variable_declarator", regex="require|import|promisify"):
        value = field_text(declarator, "value")
        if wrapped := _PROMISIFIED.fullmatch(value):
            value = wrapped[1]
        if (wrapped or _REQUIRE.match(value)) and (target := declarator.field("name")):
            aliases.update(_bound(target, qualified(value, aliases)))
    return aliases


def go_aliases(root: SgNode) -> dict[str, str]:
    return {
        field_text(spec, "name"): field_text(spec, "path").strip('"`').rpartition("/")[2]
        for spec in root.find_all(kind="import_spec")
        if spec.field("name")
    }


def _bound(target: SgNode, value: str) -> Iterator[tuple[str, str]]:
    if target.kind() == "identifier":
        yield target.text(), value
    for member in target.named_children():
        key = field_text(member, "key") or member.text()
        yield field_text(member, "value") or key, f"{value}.{key}"
