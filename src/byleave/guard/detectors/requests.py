"""Finding credentials in URLs and in `Authorization` values."""

from collections.abc import Iterator

from byleave.guard.detectors.hit import Hit, regex
from byleave.guard.detectors.values import is_common, is_random, is_reference, is_stand_in, is_words

# The password runs to the last `@`, since people do not escape the ones inside it.
_USER_INFO = (
    r"""://(?P<user>[^\s:/"'`]{0,200}+)(?::(?P<password>[^\s/"'`]{1,500}))?"""
    r"@(?P<host>[\w.\[${<%-]{1,200})"
)
_TOKEN_AS_USER = r"://([\w-]{20,200}+)@"
_RESERVED_HOST = (
    r"(?i)localhost|127\.[\d.]+|0\.0\.0\.0|\[|host(?:name)?|.*\.(?:test|invalid|example)"
)
_SCHEMES = ("Bearer ", "bearer ", "Basic ", "Token ", "token ")


def find_in_urls(text: str) -> Iterator[Hit]:
    if "://" not in text or "@" not in text:
        return
    for match in regex(_USER_INFO).finditer(text):
        value = match["password"]
        if not value or is_reference(value) or is_common(value):
            continue
        value = regex("%[0-9A-Fa-f]{2}").sub("-", value)
        weak = len(value) < 6 or value == match["user"] or (is_words(value) and len(value) < 8)
        local = regex(_RESERVED_HOST).fullmatch(match["host"]) and not is_random(value)
        named = is_words(value) and regex(r"(?i)pass|secret|token|key").search(value)
        credible = not (weak or local or named or is_stand_in(value))
        yield Hit("url-password", "a password in a URL", (match.span("password"),), credible)
    for match in regex(_TOKEN_AS_USER).finditer(text):
        # Some services put a public key there, so this is not enough for a report.
        if is_random(match[1]):
            yield Hit("url-password", "a token in a URL", (match.span(1),), False)


def find_in_headers(text: str) -> Iterator[Hit]:
    for scheme in _SCHEMES:
        if scheme not in text:
            continue
        for match in regex(scheme + r"([\w.~+/-]{16,}+=*)").finditer(text):
            before = text[max(0, match.start() - 40) : match.start()].lower()
            if (scheme == "Bearer " or "authorization" in before) and is_random(match[1]):
                credible = not is_stand_in(match[1])
                yield Hit("password", "an `Authorization` value", (match.span(1),), credible)
