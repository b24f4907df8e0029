"""Knowing a finding again after its line has moved or a model has worded it anew."""

import re
from collections import defaultdict
from collections.abc import Iterable

from byleave.approvals.reviews.ledger import Entry

_NEAR_LINES = 5


class Known:
    """Earlier findings. `present` has the fingerprints of all that are being looked up."""

    def __init__(self, entries: Iterable[Entry], present: Iterable[str] = ()) -> None:
        self._exact = {entry.fingerprint: entry for entry in entries}
        self._present = set(present)
        self._by_path: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self._exact.values():
            self._by_path[entry.path].append(entry)

    def twin(self, new: Entry) -> Entry | None:
        if exact := self._exact.get(new.fingerprint):
            return exact
        return next((old for old in self._by_path[new.path] if self._same(old, new)), None)

    def _same(self, old: Entry, new: Entry) -> bool:
        if old.side != new.side:
            return False
        if old.family == new.family == "model":
            near = abs((old.line or 0) - (new.line or 0)) <= _NEAR_LINES
            if set(old.code) & set(new.code):
                return near or old.fingerprint not in self._present
            return near and old.fingerprint not in self._present and _alike(old, new)
        # A check's fingerprint changes with the file's name.
        orphan = old.fingerprint not in self._present
        same_code = bool(old.code) and old.code == new.code
        return orphan and old.rule == new.rule and same_code and old.seen_in == ""


def _alike(old: Entry, new: Entry) -> bool:
    ours, theirs = (set(re.findall(r"\w{3,}", one.message.casefold())) for one in (old, new))
    return len(ours & theirs) > 0.6 * len(ours | theirs)
