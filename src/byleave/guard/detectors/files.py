"""What a file's name says about the values in it."""

from typing import Literal

from byleave.guard.detectors.hit import regex

Syntax = Literal["env", "config", "code", "unknown"]

_ENV = r"\.env(?:[._-][\w.-]+)?|[\w.-]+\.env"
_TEMPLATE = (
    r"(?:^|[._-])(?:examples?|samples?|template|tmpl|tpl|dist|defaults?|schema|j2)(?:$|[._-])"
)
_CONFIG = (
    r".*\.(?:ya?ml|ini|cfg|conf|cnf|config|properties|toml|tfvars|service|sh|bash|zsh|bat|mk|env)"
    r"|.*(?:docker|container|make|proc)file(?s:.*)|\.\w+rc|\.env.*|credentials|config"
)
_CODE = (
    r".*\.(?:py[iw]?|[cm]?[jt]sx?|go|rs|java|kts?|scala|c|h|cc|cpp|hpp|cs|rb|php|swift|lua|exs?"
    r"|dart|vue|svelte|tf|groovy|gradle|ejs|map)"
)


def is_env_file(path: str) -> bool:
    name = _name(path)
    other = regex(rf"{_CODE}|.*\.(?:md|rst|txt|enc|gpg|age|vault)").fullmatch(name)
    return bool(regex(_ENV).fullmatch(name)) and not other and not is_template(path)


def is_template(path: str) -> bool:
    """A file that is meant to be copied and filled in, such as `.env.example`."""
    return bool(regex(_TEMPLATE).search(_name(path)))


def syntax_of(path: str) -> Syntax:
    """The kind of file. An unquoted value is text in settings, and an expression in code."""
    if not path:
        return "unknown"
    if is_env_file(path):
        return "env"
    if regex(_CODE).fullmatch(_name(path)):
        return "code"
    return "config" if regex(_CONFIG).fullmatch(_name(path)) else "unknown"


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()
