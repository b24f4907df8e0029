"""Records additions to the public surface: `make surface`."""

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
    file = folder / f"{part}.txt"
    return from_text(file.read_text("utf-8")) if file.exists() else {}


def record(current, folder=FOLDER):
    """Writes nothing if there is a break, and returns the breaks."""
    found = [one for part, now in current.items() for one in breaks(recorded(part, folder), now)]
    if not found:
        folder.mkdir(exist_ok=True)
        for part, entries in current.items():
            (folder / f"{part}.txt").write_text(as_text(entries), "utf-8", newline="\n")
    return found


if __name__ == "__main__":
    if found := record({part: read() for part, read in PARTS.items()}):
        sys.exit("\n".join(["Nothing was recorded, since these break compatibility:", *found]))
