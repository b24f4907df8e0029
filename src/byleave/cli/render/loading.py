"""The result of an import or a sync."""

from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from byleave.cli.output import print_json, say
from byleave.core.text import plural, shorten

if TYPE_CHECKING:
    from byleave.bugs.loading import Loaded


def print_loaded(result: "Loaded", as_json: bool) -> None:
    if as_json:
        print_json(result)
        return
    for warning in result.warnings:
        say(warning)
    if result.more_warnings:
        say(f"{plural(result.more_warnings, 'more warning')} not shown.")
    rest = ("unchanged", "skipped", "deleted")
    counts = [f"{result.imported:,} imported", f"{result.updated:,} updated"]
    counts += [f"{getattr(result, name):,} {name}" for name in rest if getattr(result, name)]
    counts += [plural(result.clashes, "clash", "clashes")] if result.clashes else []
    print(f"{', '.join(result.trackers) or 'No tracker'}: {', '.join(counts)}.")
    for (tracker, field), meanings in groupby(result.read_as, attrgetter("tracker", "field")):
        parts = [f"{shorten(', '.join(one.names), 200)} = {one.meaning}" for one in meanings]
        print(f"  {tracker} {field}: {'; '.join(parts)}")
    if result.unused_columns:
        print(f"  Columns not used (see --map): {shorten(', '.join(result.unused_columns), 600)}")
