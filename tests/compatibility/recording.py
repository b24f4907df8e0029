"""Writes the snapshots: `make surface`. With --anew it forgets what was promised."""

import sys
from pathlib import Path

from tests.compatibility import declared, printed
from tests.compatibility.snapshot import as_text, breaks, from_text

FOLDER = Path(__file__).parent / "surface"
PARTS = {
    "commands": declared.commands,
    "command-json": printed.command_json,
    "settings": declared.settings,
    "routes": declared.routes,
    "mcp": declared.mcp,
    "rules": declared.rules,
    "ci": declared.ci,
}


def recorded(part, folder=FOLDER):
    return from_text((folder / f"{part}.txt").read_text("utf-8"))


def record(current, folder=FOLDER, anew=False):
    """Writes nothing if there is a break, and returns the breaks."""
    compared = {} if anew else current
    found = [one for part, now in compared.items() for one in breaks(recorded(part, folder), now)]
    if not found:
        for part, entries in current.items():
            (folder / f"{part}.txt").write_text(as_text(entries), "utf-8", newline="\n")
    return found


if __name__ == "__main__":
    if found := record({part: read() for part, read in PARTS.items()}, anew="--anew" in sys.argv):
        sys.exit("\n".join(["Nothing was recorded, since these break compatibility:", *found]))
