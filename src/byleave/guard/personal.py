"""Masking personal data. Checksums and nearby words keep ids, dates and counts readable."""

import re
from collections.abc import Callable
from datetime import date, timedelta

_EMAIL = re.compile(
    r"(?<![\w.%+-])[\w.%+-]{1,64}(?:'\w{1,30})?@"
    r"(?:[^\W_][\w-]{0,62}\.){1,8}([^\W\d_]{2,24})(?![\w-])"
)
_FILE_TYPES = re.compile(
    r"(?i)png|jpe?g|gif|svg|webp|pdf|m?js|tsx?|css|json|html|xml|ya?ml|toml|txt|patch|diff"
    r"|service|socket|timer|t?gz"
)
_REMOTE_LEAD = re.compile(r"(?:://(?:[^\s/]*:)?|\b(?:ssh|scp|sftp|rsync) (?:-\S++ ){0,20})\Z")
_IBAN = re.compile(r"(?<![\w-])[A-Za-z]{2}\d\d(?:[ \xa0-]?[A-Za-z\d]){11,30}(?!\w)", re.ASCII)
_IBAN_LENGTHS = {
    country: length
    for length, countries in {
        15: "NO",
        16: "BE",
        18: "DK FI FO GL NL",
        19: "MK SI",
        20: "AT BA EE KZ LT LU XK",
        21: "CH HR LI LV",
        22: "BG BH CR DE GB GE IE ME RS VA",
        23: "AE GI IL IQ",
        24: "AD CZ ES MD PK RO SA SE SK TN VG",
        25: "PT",
        26: "IS TR",
        27: "FR GR IT MC SM",
        28: "AL AZ BY CY DO GT HU LB PL",
        29: "BR EG PS QA UA",
        30: "JO KW MU",
        31: "MT",
        33: "RU",
    }.items()
    for country in countries.split()
}
# Not a part of a word, a path, a key such as BUG-7, a decimal or a version.
_START, _END = r"(?<![\w/#@+])(?<!\w[.-])", r"(?![\w/]|[.-]\d)"
_CARD = re.compile(
    rf"{_START}(?:\d{{13,19}}|\d{{4}}([ \xa0-])"
    rf"(?:\d{{4}}\1\d{{4}}\1\d{{4}}|\d{{6}}\1\d{{4,5}})){_END}"
)
_ISSUER = re.compile(r"(?:4|5[1-5]|2[2-7]|6[0245]|35)\d{14,15}|3[47]\d{13}")
_PHONE = re.compile(rf"{_START}\+?\(?\d(?:[ \xa0.-]?\(?\d|\)[ \xa0-]?\d){{6,14}}{_END}")
_PHONE_SHAPE = re.compile(
    r"\(\d{3}\) ?\d{3}[ -]\d\d[ -]?\d\d|(?:1-)?[2-9]\d\d-[2-9]\d\d-\d{4}"
    r"|(?:38 ?)?\(?0[3-9]\d\)?[ -]\d{3}[ -]?\d\d[ -]?\d\d|8 ?\(?9\d\d\)?[ -]\d{3}[ -]\d\d[ -]\d\d"
    r"|(?:38)?0(?:39|50|6[3678]|7[357]|9[1-9])\d{7}"
)
_DATE = re.compile(r"\d{4}[.-]\d\d[.-]\d\d|\d\d\.\d\d\.\d{4}|\d{1,3}(?:\.\d{1,3}){3}$")
_TAX = re.compile(rf"{_START}\d{{10}}{_END}")
_TAX_WEIGHTS = (-1, 5, 7, 9, 4, 6, 10, 5, 7)
_PASSPORT = re.compile(rf"{_START}(?:([А-ЯІЇЄҐ]{{2}}|[A-Z]{{2}}) ?(?:№ ?)?\d{{6}}|\d{{9}}){_END}")

_SAYS_CARD = re.compile(r"(?i)\b(?:card|visa|mastercard|amex)|\bкарт")
_SAYS_PHONE = re.compile(
    r"(?i)\b(?:(?:tele)?phone|tel|call me|whatsapp|fax|тел|моб)\b|телефон|дзвон|звони"
)
_SAYS_TAX = re.compile(
    r"(?i)\b(?:tax|tin\b|ipn\b|inn\b|rnokpp|іпн|инн|рнокпп|податк|налог|[іи]дентиф)"
)
_SAYS_PASSPORT = re.compile(r"(?i)passport|паспорт|\bid[ -](?:card|карт)")
_SAYS_MACHINE = re.compile(
    r"(?i)(?:\b|_)(?:commit|sha|id|run|build|job|timestamp|epoch|time|version|bytes|offset|seed"
    r"|count|total|size|коміт|коммит)\W{0,4}\Z"
)
_CONTEXT = 32


def mask_personal(text: str) -> str:
    """Puts `[e-mail]`, `[IBAN]`, `[card]`, `[tax number]`, `[passport]` or `[phone]` in place."""
    if "@" in text:
        text = _replaced(text, _EMAIL, _is_email, "[e-mail]")
    text = _IBAN.sub(_without_iban, text)
    text = _replaced(text, _CARD, _is_card, "[card]")
    text = _replaced(text, _TAX, _is_tax_number, "[tax number]")
    text = _replaced(text, _PASSPORT, _is_passport, "[passport]")
    return _PHONE.sub(_without_phone, text)


def _replaced(
    text: str, pattern: re.Pattern[str], holds: Callable[[re.Match[str]], bool], label: str
) -> str:
    return pattern.sub(lambda match: label if holds(match) else match[0], text)


def _lead(match: re.Match[str]) -> str:
    return match.string[max(match.start() - _CONTEXT, 0) : match.start()]


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def _is_email(match: re.Match[str]) -> bool:
    is_remote = match[0].startswith(("git@", "hg@")) or _REMOTE_LEAD.search(_lead(match))
    # `user@host:path` is a remote, but `address:password` is not.
    has_path = re.match(r":[\w~.-]*/", match.string[match.end() : match.end() + 80])
    return not (is_remote or has_path or _FILE_TYPES.fullmatch(match[1]))


def _without_iban(match: re.Match[str]) -> str:
    """The match may run on into the next words, so the country says where the number ends."""
    places = [place for place, char in enumerate(match[0]) if char.isalnum()]
    length = _IBAN_LENGTHS.get(match[0][:2].upper(), 0)
    if 0 < length <= len(places):
        end = places[length - 1] + 1
        code = "".join(match[0][place] for place in places[:length])
        number = "".join(str(int(char, 36)) for char in code[4:] + code[:4])
        if int(number) % 97 == 1 and not match[0][end : end + 1].isalnum():
            return "[IBAN]" + _IBAN.sub(_without_iban, match[0][end:])
    return match[0]


def _is_card(match: re.Match[str]) -> bool:
    digits = _digits(match[0])
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    if sum(value // 10 + value % 10 for value in doubled) % 10:
        return False
    if _SAYS_CARD.search(_lead(match)):
        return True
    is_usual = len(digits) in (15, 16) and _ISSUER.fullmatch(digits)
    return bool(is_usual and (match[1] or not _SAYS_MACHINE.search(_lead(match))))


def _is_tax_number(match: re.Match[str]) -> bool:
    """Whether it is one. A tenth of timestamps pass the checksum, so that alone is not enough."""
    digits = [int(digit) for digit in match[0]]
    total = sum(weight * digit for weight, digit in zip(_TAX_WEIGHTS, digits, strict=False))
    if total % 11 % 10 != digits[-1]:
        return False
    if _SAYS_TAX.search(_lead(match)):
        return True
    # The first five digits count the days up to the holder's birth.
    born = date(1899, 12, 31) + timedelta(days=int(match[0][:5]))
    return 1955 <= born.year <= 2015 and bool(re.search(r"(?i)\bкод\W{0,3}\Z", _lead(match)))


def _is_passport(match: re.Match[str]) -> bool:
    if _SAYS_MACHINE.search(_lead(match)) and not re.search(r"(?i)passport.id", _lead(match)):
        return False
    has_series = match[1] and not match[1].isascii() and match[1] not in ("ПР", "ІД", "ИД")
    return bool(has_series or _SAYS_PASSPORT.search(_lead(match)))


def _without_phone(match: re.Match[str]) -> str:
    """The match may take in an opening bracket, or a count that follows the number."""
    found, lead = match[0], _lead(match)
    opening = "(" if found.startswith("(") and ")" not in found else ""
    ends = [len(found), *(gap.start() for gap in reversed([*re.finditer(r"\s", found)]))]
    for end in ends:
        if _is_phone(found[len(opening) : end], lead):
            return f"{opening}[phone]{found[end:]}"
    return found


def _is_phone(number: str, lead: str) -> bool:
    count = len(_digits(number))
    if _DATE.match(number.lstrip("+")) or _SAYS_MACHINE.search(lead):
        return False
    if count >= 7 and _SAYS_PHONE.search(lead[-20:]):
        return True
    if not number.startswith("+"):
        return bool(_PHONE_SHAPE.fullmatch(number))
    # A time zone, an added line of a diff, a decimal and a sum also start with a plus.
    is_sum = re.fullmatch(r"\+(?:0.*|\d+\.\d+|\d{1,3}(?: 000)+|1[5-9]\d{8})", number)
    return 10 <= count <= 15 and not is_sum
