"""Signs of danger in a report's title, description, labels and environment."""

import re
from collections import defaultdict
from functools import cache

from byleave.bugs.answers.cache import RevisionCache
from byleave.bugs.answers.sheet import Sheet
from byleave.core.words import fold
from byleave.runs.runtime import Runtime
from byleave.store.bugs import filed_text

# The index stems words, so "security" would find "secure" too. Alone, it counts only as a label.
_PHRASES = {
    "security": "vulnerability, exploit, xss, csrf, ssrf, cve, sql injection, command injection, "
    "remote code execution, privilege escalation, authentication bypass, path traversal, "
    "security issue, security hole, security flaw, security risk",
    "data loss": "data loss, lose data, lost data, data is lost, loss of data, data corruption, "
    "corrupt data, corrupt database, database corruption",
    "production": "outage, production server, production environment, production database, "
    "production traffic, production user, production system, production incident, live site",
    "crash": "crash, segfault, segmentation fault, sigsegv, sigabrt, fatal exception, core dump, "
    "kernel panic",
    "race": "race condition, data race, deadlock, thread safe, concurrent modification",
    "regression": "regression",
    "hang or leak": "hang, freeze, unresponsive, infinite loop, memory leak, oom",
}
_LABELS = {
    **{phrase: sign for sign, listed in _PHRASES.items() for phrase in listed.split(", ")},
    "security": "security",
    "production": "production",
    "prod": "production",
    "race": "race",
}
GRAVE_SIGNS = ("security", "data loss")
"""Those that can block a release. A report that only denies one does not show it."""
# The words between a denial and its object are listed, since "does not prevent" denies nothing.
_DENIAL = re.compile(
    r"(?:\b(?:no|non|nor|zero|without)[ -](?:(?:\w+ ){1,2}n?or )?"
    r"|(?:\b(?:not|never|without)|n['’]t) (?:(?:cause|causing|lead to|result in|seen?|be) )?)"
    r"(?:(?:an?|any|actual|real|known|(?:risk|sign|evidence) of) ){0,3}$",
    re.IGNORECASE,
)
_DENIED_AFTER = re.compile(r"[:?] *(?:no|none)[ \t]*(?:[.,;)\n]|$)", re.IGNORECASE)
_LOOK_BACK = 80
_PRODUCTION = re.compile(r"(?<!non-)(?<!pre-)(?<!not )\bprod(uction)?\b", re.IGNORECASE)
_signs: RevisionCache[dict[int, tuple[str, ...]]] = RevisionCache(300_000, len)


def signs_in(runtime: Runtime, sheet: Sheet) -> dict[int, tuple[str, ...]]:
    """By bug, for those that have any."""
    return _signs.get(runtime, sheet.tracker.id, sheet.edition, lambda: _read(runtime, sheet))


def _read(runtime: Runtime, sheet: Sheet) -> dict[int, tuple[str, ...]]:
    scope, tracker = runtime.scope, sheet.tracker.id
    with runtime.database.read() as connection:
        found = {
            sign: filed_text.with_phrases(connection, scope, tracker, listed.split(", "))
            for sign, listed in _PHRASES.items()
        }
        for sign in GRAVE_SIGNS:
            texts = filed_text.reports(connection, scope, found[sign])
            found[sign] -= {bug for bug, text in texts if _is_denied(sign, text)}
        places = filed_text.environments(connection, scope, tracker, ["prod"])
    found["production"].update(bug for bug, text in places if _PRODUCTION.search(text))
    of_label = cache(_signs_of_label)
    for row in sheet.rows.values():
        for label in row.labels:
            for sign in of_label(label):
                found[sign].add(row.id)
    signs: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for sign, ids in found.items():
        for bug in ids:
            signs[bug] += (sign,)
    return dict(signs)


def _signs_of_label(label: str) -> set[str]:
    words = f" {fold(label)} "
    found = {sign for phrase, sign in _LABELS.items() if f" {phrase} " in words}
    return {sign for sign in found if not _is_denied(sign, words)}


def _is_denied(sign: str, text: str) -> bool:
    """Whether the text speaks of the sign, and each time to deny it."""
    denials = [
        _DENIAL.search(text, max(found.start() - _LOOK_BACK, 0), found.start())
        or _DENIED_AFTER.match(text, found.end())
        for found in _mentions_of(sign).finditer(text)
    ]
    return bool(denials) and all(denials)


@cache
def _mentions_of(sign: str) -> re.Pattern[str]:
    """Its phrases with any ending on their words, much as the index finds them."""
    stems = re.sub(r"(?:y|ion|e)\b", "", _PHRASES[sign]).replace(", ", "|")
    between = r"\w{0,6}[\W_]{1,3}"
    return re.compile(rf"\b(?:{between.join(stems.split())})\w*", re.IGNORECASE)
