"""A file as the target, for any kind of proposal."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from byleave.core.errors import RefusedError
from byleave.core.files import replace_file
from byleave.core.proposal import OUTBOX, Proposal, Receipt, Write


class Outbox:
    def __init__(self, proposal: Proposal) -> None:
        self._proposal = proposal
        self._path = Path(proposal.target.removeprefix(OUTBOX))

    def refresh(self) -> None:
        pass

    def find(self, write: Write) -> Receipt | None:
        with suppress(OSError):
            if self._path.is_file() and self._path.read_bytes() == self._content(write):
                return Receipt(str(self._path))
        return None

    def check(self) -> None:
        if self._path.exists() and not self._path.is_file():
            raise RefusedError(f"The outbox {self._path} is not a plain file; name another.")

    def request(self, write: Write) -> dict[str, Any]:
        body = {"marker": write.marker, "repository": self._proposal.repository, **write.payload}
        return {"method": "WRITE", "url": str(self._path), "body": body}

    def send(self, write: Write) -> Receipt:
        try:
            replace_file(self._path, self._content(write), self._proposal.id)
        except OSError as error:
            raise RefusedError(
                f"Cannot write the outbox {self._path} ({error.strerror}); check the path."
            ) from error
        return Receipt(str(self._path))

    def _content(self, write: Write) -> bytes:
        text = json.dumps(self.request(write)["body"], indent=2, ensure_ascii=False)
        return f"{text}\n".encode("utf-8", "backslashreplace")
