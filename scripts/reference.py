"""Rewrites the table of settings in docs/configuration.md from the code: `make docs`."""

import json
from pathlib import Path

from byleave.core.settings import all_settings

PAGE = Path(__file__).parent.parent / "docs" / "configuration.md"
MARK = "<!-- The table below is written by `make docs`. -->\n"


def current_page() -> str:
    rows = ["| Variable | In `config.toml` | Default | Meaning |", "|---|---|---|---|"]
    for setting in all_settings():
        unset = setting.default in (None, "", (), {})
        default = "" if unset else f"`{json.dumps(setting.default)}`"
        key = f"{setting.section}.{setting.name}"
        rows.append(f"| `{setting.variable}` | `{key}` | {default} | {setting.description} |")
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n" + "\n".join(rows) + "\n"


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
