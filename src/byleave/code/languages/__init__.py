"""Every language that byleave knows: a record here, and its ast-grep rules in `NAME.toml`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from byleave.code.languages.rules import Rules, load_rules


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    """ast-grep's name for its grammar, and the label of its code blocks."""
    suffixes: str
    aliases: str = ""
    """What people call it, besides its name and its suffixes."""
    is_program: bool = True
    """False for data and markup, which have no file of rules."""
    has_grammar: bool = True
    dialect_of: "Language | None" = None
    """The language whose rules it shares."""
    strict_parser: str = ""
    """`module:function`, which raises an error on some text that the grammar forgives."""
    statements_in: str = ""
    """A file with `...` where loose statements can stand, if they cannot stand alone."""
    indented: bool = False
    """Indentation has a meaning."""
    paired_brackets: bool = True
    has_macros: bool = False
    """Code that is right can look like anything to its grammar."""
    grammar_gaps: str = ""
    """For a language that hardly changes, a regular expression for all that its grammar lacks."""
    stacks: Literal["", "indents", "braces"] = ""
    """What its grammar keeps a stack of, and ends the process over when that is full."""
    needs_semicolons: bool = False
    block_words: tuple[str, str] | None = None
    """What opens and closes a block, where that is no bracket."""
    api: str = ""
    """The module that reads its public API, as `code.api.model.ApiReader` lays down."""
    api_manifest: str = ""
    """A file that can take an entry point away by itself."""
    names_with_module: bool = False
    """Users write `module.function`, and not the bare name."""

    @cached_property
    def rules(self) -> Rules:
        return load_rules((self.dialect_of or self).name) if self.is_program else Rules()


PYTHON = Language(
    "python",
    "py pyi pyw",
    "python3 pycon",
    strict_parser="byleave.code.api.python.syntax:parse_as_is",
    indented=True,
    api="byleave.code.api.python.language",
    names_with_module=True,
)
JAVASCRIPT = Language(
    "javascript",
    "js jsx mjs cjs",
    api="byleave.code.api.javascript.language",
    api_manifest="package.json",
)
TYPESCRIPT = Language("typescript", "ts mts cts", api=JAVASCRIPT.api)
TSX = Language("tsx", "tsx", dialect_of=TYPESCRIPT, api=JAVASCRIPT.api)
GO = Language(
    "go",
    "go",
    "golang",
    grammar_gaps=r"\bnew\((?![\w.*\[\]]+\))|\bfunc \(.{0,99}\) \w+\[|\btype \w+\[.{0,99}\] =",
    statements_in="package p\nfunc _() {\n...\n}",
    api="byleave.code.api.go.language",
    names_with_module=True,
)
LANGUAGES = (
    PYTHON,
    JAVASCRIPT,
    TYPESCRIPT,
    TSX,
    GO,
    Language("rust", "rs", needs_semicolons=True),
    Language("java", "java", needs_semicolons=True),
    Language("kotlin", "kt kts", stacks="braces"),
    Language("scala", "scala"),
    Language("c", "c h", has_macros=True),
    Language("cpp", "cc cpp cxx hh hpp hxx", "c++", has_macros=True),
    Language("csharp", "cs", "c#", needs_semicolons=True),
    Language("ruby", "rb rake", block_words=("begin", "end")),
    Language("php", "php", needs_semicolons=True),
    Language("swift", "swift"),
    Language("lua", "lua"),
    Language("elixir", "ex exs"),
    Language("bash", "sh bash", paired_brackets=False),
    Language("haskell", "hs"),
    Language("solidity", "sol"),
    Language("css", "css", is_program=False),
    Language("hcl", "hcl tf tfvars", is_program=False),
    Language("html", "html htm", is_program=False),
    Language("json", "json", is_program=False, strict_parser="json:loads"),
    Language("nix", "nix", is_program=False),
    Language("toml", "toml", is_program=False, has_grammar=False, strict_parser="tomllib:loads"),
    Language("yaml", "yaml yml", is_program=False, indented=True, stacks="indents"),
)
_BY_SUFFIX = {suffix: one for one in LANGUAGES for suffix in one.suffixes.split()}
_BY_LABEL = {label: one for one in LANGUAGES for label in (one.name, *one.aliases.split())}


def language_of(path: str) -> Language | None:
    """The programming language, or None for prose, data and languages that are not known."""
    language = format_of(path)
    return language if language and language.is_program else None


def format_of(path: str) -> Language | None:
    """The language of a file, be it a program, data or markup."""
    stem, _, suffix = path.rpartition("/")[2].rpartition(".")
    return _BY_SUFFIX.get(suffix.lower()) if stem else None


def language_named(label: str) -> Language | None:
    """The language that a person means by a name, an alias or a suffix."""
    return _BY_LABEL.get(label.lower()) or _BY_SUFFIX.get(label.lower())


def label_of(path: str) -> str:
    """The label for a block of the file's code. Empty if it is in no known programming language."""
    language = language_of(path)
    return language.name if language else ""
