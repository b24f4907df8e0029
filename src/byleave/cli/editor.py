"""Editing text in the person's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from byleave.cli.status import no_status
from byleave.core.errors import InputError
from byleave.core.file_text import decode


def edit_text(text: str) -> str:
    windows = os.name == "nt"
    editor = (
        os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if windows else "vi")
    )
    remedy = "set EDITOR to an editor that waits until you close it"
    with tempfile.TemporaryDirectory(prefix="byleave-") as folder:
        file = Path(folder) / "comment.md"
        file.write_text(f"{text}\n", encoding="utf-8", errors="backslashreplace")
        try:
            words = [word.strip('"') for word in shlex.split(editor, posix=not windows)]
            with no_status():
                code = subprocess.run([*words, str(file)], check=False).returncode
            edited = decode(file.read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot edit with {editor} ({error}); {remedy}.") from error
    if code:
        raise InputError(f"{editor} ended with code {code}, so nothing was changed; {remedy}.")
    return edited.replace("\r\n", "\n").strip()
