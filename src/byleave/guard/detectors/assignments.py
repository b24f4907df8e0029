"""Finding values that are given to names like `password`, in any common syntax."""

import re
from collections.abc import Iterator
from functools import cache

from byleave.guard.detectors.files import Syntax
from byleave.guard.detectors.hit import Hit, regex
from byleave.guard.detectors.values import (
    is_common,
    is_random,
    is_reference,
    is_stand_in,
    is_words,
    pieces,
)

# Each word that can end a secret's name, with what may follow it. They are sought in lower case.
_ENDINGS = {
    b"pass": rb"(?:word|wd|phrase)?",
    b"pwd": b"",
    b"secret": b"",
    b"token": b"",
    b"key": b"",
    b"auth": b"",
    b"credential": b"s?",
}
_QUALIFIER = rb"(?:[_-]?(?:base|value|prod|production|live|staging|b64|base64|\d{1,2}))?"
_THEN = rb"""(?=["'\]\[<>\\]|[ \t]{0,40}[:=|?"'`]|[ \t]\S|\r?\n[ \t+-]{1,60}[A-Za-z]{4})"""

_CHOSEN = r"(?:pass(?:word|wd|phrase)|(?:^| )(?:pass|pwd|secret|secret ?key))$"
_ISSUED = (
    r"(?:token|secret|(?:^| )(?:auth|credentials?)|(?:api|access|secret|private|auth|app|client"
    r"|signing|encryption|master|license|account|subscription|service|admin|hmac|jwt) ?key)$"
)
_NOT_SECRET = (
    r"\b(?:public|publishable|page|next|continuation|csrf|xsrf|cancel|sync|hash|hashed|encrypted"
    r"|existing|render|first|second|compiler)\b"
)

_QUOTED = (
    r"""(?:[A-Z]\w{1,20}\(|[bruBRU@]{1,2})?(?P<quote>\\?["'`])(?P=quote){0,2}"""
    r"""(?P<quoted>(?:(?!(?P=quote))[^\\\n]|(?!(?P=quote))\\.){1,4000}+)(?P=quote)"""
)
_BARE = r"""(?P<bare>[^\s"'`]{1,4000}+)"""
_TYPE = r"(?:[ \t]?:[ \t]?[\w&'\[\]|.? ]{1,30}?| string|\[\d*\])"
_SIGN = r"[ \t]{0,40}(?P<sign>=>|:=|[!=]==?|\?=|=|:-?|\|\||\?\?)"
_NEXT_LINE = r"[ \t]{0,40}\r?\n[ \t+-]{0,60}+"
# Terraform, CloudFormation and Kubernetes declare a name, and give its value a few lines on.
_DECLARED = (
    rf"""["']?[ \t]?[,:=]?[ \t]?\{{?(?: +#[^\n]{{0,300}}+)?"""
    rf"""(?:{_NEXT_LINE}(?:(?:#|//|["']?(?i:type|description|sensitive"""
    rf"|nullable|ephemeral|noecho|required|m(?:in|ax)length)\b)[^\n]{{0,300}}+)?){{0,8}}?{_NEXT_LINE}"
    r"""["']?(?i:default(?:Value)?|value)["']?[ \t]{0,40}[:=][ \t]{0,40}"""
)
# What follows the name, and what must come before it for that to be an assignment.
_FORMS = (
    (
        r'" \{(?:[^{}]|\{[^{}]{0,600}+\}){0,1500}?\s(?:default|value)[ \t]{0,40}= ?' + _QUOTED,
        r'(?:variable|output) "$',
    ),
    (rf"{_DECLARED}(?:{_QUOTED}|{_BARE})", ""),
    (rf"""(?:["']?\]?{_SIGN}|{_TYPE} =)[ \t]?[(\\]?{_NEXT_LINE}{_QUOTED}(?![ \t]?:)""", ""),
    (rf"""["']?: [|>][-+]?{_NEXT_LINE}(?:{_QUOTED}|{_BARE})(?=\r?\n|$)""", ""),
    (rf"{_TYPE}[ \t]?=[ \t]?{_QUOTED}", ""),
    (rf"""(?:\\?["'])?\]?{_SIGN}[ \t]{{0,40}}(?:{_QUOTED}|{_BARE})""", ""),
    (
        rf"""["'],\s{{0,60}}(?:default=)?{_QUOTED}""",
        r"""(?i)(?:env\w{0,80}+|environ\.\w+|define|ENV\.fetch)\(\s*["']$""",
    ),
    (rf"[ \t]{{1,40}}(?:{_QUOTED}|{_BARE})", r"(?:\bENV +|#define +|\s--)$"),
    (r"</\w+>\s{0,60}<(?:value|string)(?P<quote>>)(?P<quoted>[^<\n]{1,400}+)</", "<(?:name|key)>$"),
    (r"(?P<quote>>)(?P<quoted>[^<\n]{1,400}+)</", "<$"),
    (rf"""" value={_QUOTED}""", r'(?:key|name)="$'),
)
_IN_A_REFERENCE = r"\b(?:arn|resolve):[\w:/${}.*-]{0,80}+$"
_JUDGED = 120
"""A long value is judged by its start, which bounds the work for each name."""
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
_ENV_LINE = (
    rf"(?m)^[ \t#+-]{{0,20}}(?:export )?(?P<name>[\w.]{{1,100}}+)[ \t]?=[ \t]?(?:{_QUOTED}|{_BARE})"
)
_ENV_NAME = (
    r"(?i)(?:key|secret|token|pass|password|pwd|pw|salt|dsn|credentials?|pin)(?:_\d+)?$|secret_"
)


def find_assignments(text: str, lowered: bytes, syntax: Syntax) -> Iterator[Hit]:
    for ending in _ENDINGS:
        covered = 0
        for word in _keyword(ending).finditer(lowered) if ending in lowered else ():
            if word.start() < covered:
                continue
            if hit := _assigned(text, word.start(), word.end(), word.end("word"), syntax):
                covered = hit.spans[0][1]
                yield hit
    if syntax == "env":
        yield from _env_values(text)


@cache
def _keyword(ending: bytes) -> re.Pattern[bytes]:
    return re.compile(ending + b"(?P<word>" + _ENDINGS[ending] + b")" + _QUALIFIER + _THEN)


def _assigned(text: str, start: int, end: int, word_end: int, syntax: Syntax) -> Hit | None:
    window = text[max(0, start - 80) : start]
    stem = window[len(window.rstrip(_NAME_CHARACTERS)) :].lstrip("-")
    name = stem + text[start:word_end]
    if name in ("key", "PWD"):
        return None
    words = " ".join(pieces(name)).lower()
    chosen = bool(regex(_CHOSEN).search(words))
    if not (chosen or regex(_ISSUED).search(words)) or regex(_NOT_SECRET).search(words):
        return None
    before = window[: len(window) - len(stem)]
    if regex(_IN_A_REFERENCE).search(before):
        return None
    tried = (regex(form).match(text, end) for form, lead in _FORMS if regex(lead).search(before))
    match = next(filter(None, tried), None)
    # In `ok ? "pass" : "fail"` the colon assigns nothing.
    if not match or before.endswith(('? "', "? '")):
        return None
    start, value = _value(match, syntax, before)
    span, value = (start, start + len(value)), value[:_JUDGED]
    if len(value) < 4 or is_reference(value) or is_common(value):
        return None
    credible = _judge_chosen(value, words) if chosen else _judge_issued(value)
    if credible is None:
        return None
    label = "a password" if chosen and "secret" not in words else "a secret"
    doctest = ">>> " in before.rpartition("\n")[2]
    return Hit("password", label, (span,), credible and not doctest and not is_stand_in(value))


def _value(match: re.Match[str], syntax: Syntax, before: str) -> tuple[int, str]:
    """Where the value starts and what it is. Empty if it is code or prose."""
    if (quoted := match["quoted"]) is not None:
        # In `"password: " + name + "!"` the quote closes a string.
        between = regex(r"^\s*[+,.%)]\s|^[+,.]\w+[+,.]$|^[)\]},;]").search(quoted)
        return match.start("quoted"), "" if between else quoted
    value = match["bare"]
    if before.endswith(("?", "&", ";")):
        value = value.partition("&")[0].partition(";")[0]
    if before.endswith("${"):
        # In `${NAME:?text}`, the text is an error message.
        value = "" if value.startswith("?") else value.partition("}")[0]
    if syntax in ("env", "config"):
        structure = regex(r"[*&!][\w-]+$|[\[{|<>-]|\w+\(").match(value)
        return match.start("bare"), "" if structure else value
    # Minified code runs on after the value.
    value = regex(r"[,;)}\]\\]|&&|\|\||[=!]=[^=]").split(value, 1)[0].rstrip(":.")
    # Connection strings, queries and command lines put bare text inside code.
    in_text = match[0][0] == "=" and regex(r"(?:[?&;]|--)$").search(before)
    is_text = _is_text(value[:_JUDGED], in_code=syntax == "code" and not in_text)
    return match.start("bare"), value if is_text else ""


def _is_text(value: str, in_code: bool) -> bool:
    """Whether an unquoted value cannot be a name, a number or an expression."""
    if not regex(r"(?!0x)\w[^.(\[<]*").fullmatch(value) or not regex("[A-Za-z]").search(value):
        return False
    if in_code:
        return is_random(value) and len(regex(r"\d+").findall(value)) >= 2
    return bool(regex(r"\d|[!@#$%^]").search(value)) or (len(value) >= 20 and is_random(value))


def _judge_chosen(value: str, name: str) -> bool | None:
    """True to report a value that people make up, False to only mask it, None for no secret."""
    if is_words(value):
        # A field's name, a variable's name, a route, a message's key or the message itself.
        echo = {word.lower() for word in pieces(value)} <= set(name.split())
        label = regex(r"[A-Z]+(?:_[A-Z]+)+$|.*[./:]|(?=.* ).*(?:[A-Z]|passw|secret)").match(value)
        if echo or label or not value.isascii():
            return None
        phrase = len(value) >= 20 and value.count("-") >= 3
        return phrase and not regex(r"(?i)passw|secret").search(value)
    if " " in value:
        return False if value.count(" ") < 3 and regex(r"\d").search(value) else None
    if not regex(r"[A-Za-z0-9]").search(value):
        return None
    mixed = regex(r"\d|[A-Za-z][!@#$%^&*]").search(value)
    return len(value) >= 7 and bool(mixed or is_random(value))


def _judge_issued(value: str) -> bool | None:
    """The same for a value that machines make up, which is long and has no words in it."""
    if " " in value or not value.isascii() or regex(r"0x[0-9a-fA-F]{40}").fullmatch(value):
        return None
    if is_random(value):
        return len(value) >= 16
    return False if len(value) >= 12 and regex(r"\d{2}").search(value) else None


def _env_values(text: str) -> Iterator[Hit]:
    """A `.env` file exists to hold secrets, so weaker signs are enough to mask a value."""
    for match in regex(_ENV_LINE).finditer(text):
        group = "quoted" if match["quoted"] else "bare"
        value, named = match[group], regex(_ENV_NAME).search(match["name"])
        if len(value) < 4 or is_reference(value) or is_common(value):
            continue
        if named or (is_random(value) and "://" not in value):
            public = regex(r"(?i)public|publishable").search(match["name"])
            credible = named and not public and len(value) >= 8 and not is_stand_in(value)
            yield Hit("password", "a secret", (match.span(group),), bool(credible))
