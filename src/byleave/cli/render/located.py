"""The files that a bug is likely to be in, for a terminal."""

from byleave.bugs.locating.locate import Located
from byleave.core.text import plural
from byleave.guard.terminal import one_line


def print_located(found: Located) -> None:
    print(one_line(f"{found.key} {found.title}"), end="\n\n")
    for each in found.results:
        print(f"{each.score:.2f}  {one_line(each.path)}")
        for reason in each.reasons:
            print(f"        {one_line(reason)}")
    if not found.results:
        print("No file has anything in common with the report.")
    fixes = plural(found.past_fixes, "past fix", "past fixes")
    print(f"\nSearched {plural(found.files_searched, 'file')} at {found.commit[:8]}, and {fixes}.")
    for note in found.notes:
        print(note)
