"""Prompts, and the fence around what strangers wrote."""

from functools import cache
from importlib.resources import files
from string import Template

from byleave.core.identity import digest


def prompt(name: str, **values: str) -> str:
    return _template(name).substitute(values)


def fenced(text: str) -> str:
    """The tag holds a digest of the text, so the text cannot hold the tag that ends it."""
    tag = f"data-{digest(text)[:16]}"
    return f"<{tag}>\n{text}\n</{tag}>"


@cache
def _template(name: str) -> Template:
    path = files("byleave.agents") / "prompts" / f"{name}.md"
    return Template(path.read_text(encoding="utf-8").strip())
