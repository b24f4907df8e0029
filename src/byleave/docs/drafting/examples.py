"""Whether a code example parses, and which names it takes for granted."""

import builtins
import keyword
import re
import sys
import textwrap

from byleave.code.languages import language_named
from byleave.code.syntax import errors_in

_OTHER_WORDS = """
    true false null nil undefined this self cls void new const let var function func typeof switch
    catch export default interface extends string number boolean unknown never error rune byte
    int32 int64 float64 make panic defer struct package require console Promise Error Array Object
    JSON Math Date Map Set String Number URL fetch setTimeout then push forEach process stringify
"""
BUILT_IN = frozenset(
    (
        *keyword.kwlist,
        *dir(builtins),
        *(name for kind in (str, list, dict, set) for name in dir(kind)),
        *_OTHER_WORDS.split(),
    )
)
_STANDARD = sys.stdlib_module_names | {"fmt", "log", "context", "strings", "errors", *BUILT_IN}
_TEXT = re.compile(r"""(["'`])(?:\\.|(?!\1)[^\\\n])*+\1|(?:#|//).*""")
_DEFINED = re.compile(
    r"\b(?:def|class|function|func|const|let|var|as|for)\s+(\w+)|^[ \t]*(\w+)\s*:?=", re.MULTILINE
)
_IMPORTED = re.compile(r"from\s+([\w.]+)\s+import\s+\(?([\w, ]+)|import\s*\{([\w,\s]+)\}")


def is_program(label: str) -> bool:
    """Whether a block with this label is in a language whose API byleave reads."""
    language = language_named(label)
    return bool(language and language.api)


def parses(code: str, label: str) -> bool:
    """True also for a language in which byleave cannot judge an extract."""
    language, code = language_named(label), _typed(textwrap.dedent(code))
    if language is None or not (language.api or language.strict_parser or language.indented):
        return True
    forms = (form.replace("...", code) for form in ("...", language.statements_in) if form)
    return any(not errors_in(f"{form}\n", language) for form in forms)


def used_names(code: str) -> set[str]:
    """The dotted names that it calls or imports, other than its own and the language's."""
    code = without_text(_typed(code))
    own = {"".join(names) for names in _DEFINED.findall(code)}
    called = set(re.findall(r"(?<![\w.])\.?([A-Za-z_][\w.]*)\(", code)) - own
    for module, names, braced in _IMPORTED.findall(code):
        if module.partition(".")[0] not in _STANDARD:
            called |= {part.split()[0] for part in (names + braced).split(",") if part.strip()}
    names = (name.partition(".") for name in called)
    return {
        rest if first in own else f"{first}{dot}{rest}"
        for first, dot, rest in names
        if first in own or first not in _STANDARD
    }


def without_text(code: str) -> str:
    return _TEXT.sub('""', code)


def _typed(code: str) -> str:
    """Of a session at the prompt, only what is typed."""
    if not re.search(r"^[ \t]*>>>", code, re.MULTILINE):
        return code
    return "\n".join(re.findall(r"^[ \t]*(?:>>>|\.\.\.) ?(.*)", code, re.MULTILINE))
