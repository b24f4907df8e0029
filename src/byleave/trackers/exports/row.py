"""One row of a table as a record."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime

from byleave.core.bug import PROJECT_KEY, TAGS, TEXTS, Bug, Link, Record, Remark, Source
from byleave.core.text import shorten
from byleave.core.words import fold, folded
from byleave.trackers.exports.columns import Layout
from byleave.trackers.exports.dates import AmbiguousDateError, parse_date
from byleave.trackers.exports.reading import DateOrder
from byleave.trackers.hosted.labels import FROM_LABELS, read_labels
from byleave.trackers.links import link
from byleave.trackers.values import BadRecordError, name_of, set_dates

DATES = ("created", "updated", "resolved")

_PROSE = ("description", "environment", "comments")
_KEY = re.compile(r"(?=.*\d)[\w.-]{1,80}", re.ASCII)
# A spreadsheet turns 12345 into 12,345 or 12345.0, and people protect it as ="12345" or '12345.
_FORMATTED_NUMBER = re.compile(r"""[='"#]*(\d{1,3}(?:[,. '\u00a0\u202f]\d{3})+|\d+)(?:[.,]0+)?"?""")
# Redmine words each link in the cell, as in `Blocked by #12`.
_WORDED_LINK = re.compile(r"(?:^|, )([^\W\d][^\d,#]{2,30}) #(\d+)")
_DATE = re.compile(r"\d\W+\w+\W+\d|[a-z]\W+\d\d?\W+\d")
_WIDE = 4
_CATEGORIES = dict.fromkeys(
    folded(
        "done, complete, terminé, terminé(e), fertig, erledigt, listo, finalizada, hecho, "
        "concluído, itens concluídos, completato, gereed, "
        "gotowe, выполнено, готово, 完了, 完成, 완료"
    ),
    False,
) | dict.fromkeys(
    folded(
        "to do, new, in progress, indeterminate, à faire, en cours, zu erledigen, aufgaben, "
        "in arbeit, por hacer, en curso, itens pendentes, em andamento, da completare, in corso, "
        "к выполнению, в работе, 進行中, 待办, 正在进行"
    ),
    True,
)


class RowReader:
    def __init__(
        self, layout: Layout, width: int, order: DateOrder | None, labels: Mapping[str, str]
    ) -> None:
        self._labels = {label.lower(): meaning for label, meaning in labels.items()}
        self._layout, self._width, self._order = layout, width, order
        one_line = (columns for name, columns in layout.fields.items() if name not in _PROSE)
        self._prose = set(range(width)).difference(*one_line)
        given = layout.fields.keys() - {"key", "category"}
        given |= {"status"} if "category" in layout.fields else set()
        given |= {"links"} if layout.links else set()
        given |= {*FROM_LABELS} if layout.dialect.typed_by_labels and "labels" in given else set()
        self._given = frozenset(given | ({"comment_count"} if "comments" in given else set()))

    def has_key(self, cells: list[str]) -> bool:
        at = self._layout.fields["key"][0]
        return at < len(cells) and bool(_KEY.fullmatch(_key(cells[at])))

    def record(self, cells: list[str]) -> Record:
        if swallowed := self._swallowed(cells):
            raise BadRecordError(f"a stray quote joins it to the row of {swallowed}")
        if any(map(str.strip, cells[self._width :])):
            raise BadRecordError(f"it has {len(cells)} cells, but the header has {self._width}")
        cells = cells + [""] * (self._width - len(cells))
        values = {
            field: [text for at in columns if (text := cells[at].strip())]
            for field, columns in self._layout.fields.items()
        }
        key = "".join(values.pop("key")[:1])
        if not self.has_key(cells):
            raise BadRecordError(f"{shorten(key, 40)!r} is not a key" if key else "it has no key")
        bug = Bug(native=_key(key), links=tuple(self._links(cells)))
        keyed = PROJECT_KEY.fullmatch(bug.native)
        category = "".join(values.pop("category", [])[:1])
        given = set(self._given)
        dates = {field: "".join(values.pop(field)[:1]) for field in DATES if field in values}
        problems = set_dates(bug, given, dates, self._date)
        for field, texts in values.items():
            self._set(bug, field, texts, ";" if keyed else "[,;]")
        bug.status, bug.open = bug.status or category or None, _CATEGORIES.get(fold(category))
        dialect = self._layout.dialect
        if dialect.typed_by_labels:
            read_labels(bug, self._labels)
        if dialect.ends_by_date and bug.resolved:
            bug.open = False
        if not keyed:
            return Record(Source("table"), bug, frozenset(given), problems=problems)
        bug.project, source = keyed[1], Source(dialect.kind, keyed[1])
        return Record(source, bug, frozenset(given | {"project"}), problems=problems)

    def _swallowed(self, cells: list[str]) -> str | None:
        """The key of another row of this table that stands inside one of the cells."""
        broken = {at: cell for at, cell in enumerate(cells) if "\n" in cell}
        long, width = "".join(broken.values()), self._width
        for mark in (mark for mark in ",;\t|" if long and long.count(mark) >= width - 1):
            lines = mark.join(cells).split("\n")
            # In prose a space follows the mark, but it does in some tables too.
            for between, is_tight in ((f"[{mark}](?! )", True), (f"[{mark}]", False)):
                first, *rest = (re.split(between, line) for line in lines)
                for row in (row for row in rest if len(row) >= width <= len(first)):
                    if self._follows(row, first, is_tight, self._prose.issuperset(broken)):
                        return _key(row[self._layout.fields["key"][0]])
        return None

    def _follows(self, row: list[str], first: list[str], is_tight: bool, in_prose: bool) -> bool:
        """Whether a line of a cell is a row like `first`. In prose that needs more to show it."""
        fields = self._layout.fields
        key, own = (_key(one[fields["key"][0]]) for one in (row, first))
        if not (self.has_key(row) and self.has_key(first)) or key == own:
            return False
        project, own_project = (one.rstrip("0123456789") for one in (key, own))
        if project == own_project and ((project and is_tight) or not in_prose):
            return True
        if len(row) != self._width or key.isdecimal() != own.isdecimal():
            return False
        if filed := fields.get("created"):
            return all(_DATE.search(row[at]) for at in filed)
        # A few bare numbers may well be a line of a log.
        is_next = key.isdecimal() and abs(int(key) - int(own)) == 1
        return is_tight and (self._width >= _WIDE or is_next)

    def _set(self, bug: Bug, field: str, texts: list[str], between: str) -> None:
        if field == "comments":
            counted = len(texts) == len(self._layout.fields[field]) == 1 and texts[0].isdecimal()
            bug.comments = () if counted else tuple(map(self._comment, texts))
            bug.comment_count = int(texts[0][:6]) if counted else len(texts)
        elif field in TAGS:
            if len(self._layout.fields[field]) == 1 and texts:
                texts = re.split("[,;]" if field == "labels" else between, texts[0])
            setattr(bug, field, tuple(filter(None, map(name_of, texts))))
        elif field in TEXTS:
            setattr(bug, field, "\n\n".join(texts))
        elif texts:
            setattr(bug, field, name_of(texts[0], field == "status"))

    def _date(self, text: str) -> datetime | None:
        try:
            return parse_date(text, self._order)
        except AmbiguousDateError:
            raise AmbiguousDateError(repr(text)) from None

    def _comment(self, cell: str) -> Remark:
        try:
            when, author, body = cell.split(";", 2)
            return Remark(self._date(when), name_of(author), body)
        except (ValueError, BadRecordError):
            return Remark(None, None, cell)

    def _links(self, cells: list[str]) -> Iterator[Link]:
        for at, (relation, outward) in self._layout.links.items():
            worded = _WORDED_LINK.findall(cells[at]) if relation != "parent" else []
            yield from (link(words.lower(), other) for words, other in worded)
            for other in () if worded else re.split(r"[,;\s]+", cells[at]):
                if _KEY.fullmatch(key := _key(other)):
                    yield link(relation, key, outward)


def _key(cell: str) -> str:
    text = cell.strip().strip("\u200b")[:200]
    number = _FORMATTED_NUMBER.fullmatch(text)
    return re.sub(r"\D", "", number[1]) if number else text.strip("='\"").upper()
