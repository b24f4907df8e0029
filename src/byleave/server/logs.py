"""Logs as JSON lines, each with the id of the request that caused it."""

import json
import logging
from collections.abc import Collection
from contextvars import ContextVar
from datetime import UTC, datetime

from byleave.core.settings import Settings
from byleave.guard.secrets import mask

REQUEST_ID: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonLines(logging.Formatter):
    """A record's `fields`, given in `extra`, are not masked: they are for ids and numbers."""

    def __init__(self, secrets: Collection[str]) -> None:
        super().__init__()
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": mask(record.getMessage(), known=self._secrets),
            "request_id": REQUEST_ID.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["error"] = mask(self.formatException(record.exc_info), known=self._secrets)
        # All ASCII, so that no character can end the line or steer a terminal.
        return json.dumps(line, default=str, separators=(",", ":"))


def log_as_json(settings: Settings) -> None:
    """To standard error. Other libraries stay silent: they print requests, with their secrets."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(settings.distinctive_secrets()))
    own, web = logging.getLogger("byleave"), logging.getLogger("uvicorn.error")
    if own.level != logging.DEBUG:
        own.setLevel(settings.server.log_level.upper())
    web.setLevel(logging.WARNING)
    own.handlers = web.handlers = [handler]
