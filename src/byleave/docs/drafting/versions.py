"""Where a page states the oldest supported runtime, it follows the manifest."""

import re
from collections.abc import Sequence

from byleave.code.edits.model import FileEdit
from byleave.docs.drafting.sheets import Sheets
from byleave.docs.result import Reason

_OLDEST = re.compile(r"`[>=^~ ]*(\d+(?:\.\d+)?)")
_REQUIREMENT = re.compile(
    r"\d\+|>=|or (later|newer|higher|above)|and (later|newer|up|above)|\b(requires?|needs?)\b"
    r"|и выше|или новее|требует",
    re.IGNORECASE,
)


def update_versions(sheets: Sheets, reasons: Sequence[Reason], paths: Sequence[str]) -> None:
    for reason in reasons:
        versions = _OLDEST.findall(reason.message) if reason.kind == "support" else []
        if len(set(versions)) != 2:
            continue
        new, old = versions
        runtime = re.escape(reason.subject.partition(".")[0])
        # One of several versions in a row is not the oldest alone.
        stated = re.compile(
            rf"(\b{runtime}(?:\.js)?(?:\]\(\S+\))?(?: version)?[ *`>=v]+){re.escape(old)}"
            r"(?!\.?\d|,? *(?:-|to|and|or)? *\d)",
            re.IGNORECASE,
        )
        for path in paths:
            for at, line in enumerate(sheets.lines(path)):
                if _REQUIREMENT.search(line) and stated.search(line):
                    shown = (stated.sub(rf"\g<1>{new}", line),)
                    why = f"{reason.subject} {new} is now the oldest supported"
                    sheets.apply(path, FileEdit(at, (line,), shown, "version", why))
