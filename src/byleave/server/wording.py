"""Messages are written, and stored, for a terminal. On their way out they get the web's remedy."""

import re
import tomllib
from importlib.resources import files
from typing import Any

import msgspec

from byleave.core.settings import all_settings

_DATA = tomllib.loads(files("byleave.server").joinpath("wording.toml").read_text("utf-8"))
_MARKS = [mark.encode() for mark in _DATA["marks"]]
_KEYS = "|".join(one.variable for one in all_settings() if one.section == "model" and one.secret)
_RULES = [
    (re.compile(pattern.replace("MODEL_KEY", f"(?:{_KEYS})")), words)
    for pattern, words in _DATA["rules"]
]
_SETTINGS = {one.variable: f"the setting {one.section}.{one.name}" for one in all_settings()}
_SETTINGS["BYLEAVE_HOME"] = "the state folder"

_SENTENCE_END = re.compile(r"(\. |\n)")
_VARIABLE = re.compile(r"(?<![$`])\bBYLEAVE_[A-Z_]+")
_REMEDY = re.compile(r"(?:set|check|raise|lower|give|put|write|split|reinstall|delete) ")
_UNEXPECTED = re.compile(r"([A-Z]\w*(?:Error|Exception)): ")
_SAYS = {
    "error", "poll_error", "sync_error", "problem", "failures", "reason", "note", "notes",
    "warning", "warnings", "left", "answer", "summary", "verdict_reason",
}  # fmt: skip
"""The fields in which byleave speaks."""
_EXACT = {"payload", "draft", "details"}
"""What is sent, and the audit log."""


def encode(value: object) -> bytes:
    """The value as JSON, with its messages in the web's words."""
    data = msgspec.json.encode(value)
    if not any(mark in data for mark in _MARKS):
        return data
    return msgspec.json.encode(_reworded(msgspec.json.decode(data), ""))


def for_the_web(message: str) -> str:
    for pattern, words in _RULES:
        message = pattern.sub(words, message)
    return "".join(map(_for_the_operator, _SENTENCE_END.split(message)))


def _reworded(value: Any, field: str) -> Any:
    if isinstance(value, list):
        return [_reworded(one, field) for one in value]
    if isinstance(value, dict) and field not in _EXACT:
        # A finding's message is about the user's code, and an error's is ours.
        fields = {"error": {"message": "error"}, "failures": {"reason": "error"}}.get(field, {})
        # The reason for a rejection, or for dropping an item, is a person's own.
        outcome = str(value.get("state", value.get("what"))).lower()
        if outcome == "rejected" or "fingerprint" in value:
            fields["reason"] = "own words"
        return {key: _reworded(one, fields.get(key) or key) for key, one in value.items()}
    if not (isinstance(value, str) and field in _SAYS):
        return value
    if field.endswith("error") and (unexpected := _UNEXPECTED.match(value)):
        return f"byleave met an unexpected {unexpected[1]}; tell the operator if it comes back."
    return for_the_web(value)


def _for_the_operator(sentence: str) -> str:
    """A remedy that needs a variable is one that only the operator can follow."""
    cause, _, remedy = sentence.rpartition("; ")
    if not (cause and _REMEDY.match(remedy) and _VARIABLE.search(sentence)):
        return sentence
    sentence = f"{cause}; ask the operator to {remedy}"
    said = _VARIABLE.sub(lambda name: _SETTINGS.get(name[0], name[0]), sentence)
    return said[0].upper() + said[1:] if _VARIABLE.match(sentence) else said
