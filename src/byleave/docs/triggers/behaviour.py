"""New features and changed behaviour that leave the API as it was."""

import re
from collections.abc import Iterator, Sequence

from byleave.core.change import ChangedFile
from byleave.docs.edits import Edit
from byleave.docs.library import Library
from byleave.docs.result import Reason

_MARKED = re.compile(r"\.\. (versionchanged|versionadded|deprecated)::|@since\b|@deprecated\b")


def behaviour_reasons(
    files: Sequence[ChangedFile], edits: Sequence[Edit], library: Library
) -> Iterator[Reason]:
    for edit in edits:
        if edit.added and any(map(_MARKED.search, edit.explained.values())):
            yield Reason("behaviour", "Behaviour changes.", "", edit.file.path)
