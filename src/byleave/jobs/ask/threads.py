"""A user's own conversations."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from byleave.jobs.runtime import Runtime
from byleave.store import threads


@dataclass(frozen=True)
class Listed:
    id: str
    title: str
    created_at: datetime
    updated_at: datetime


@dataclass(frozen=True)
class Said:
    question: str
    """Empty where a decision that was made in the inbox is reported."""
    status: str
    answer: str
    run: str
    proposal: str | None
    at: datetime
    agent: str
    evidence: list[dict[str, Any]]
    data: list[dict[str, Any]]


@dataclass(frozen=True)
class Conversation(Listed):
    turns: list[Said]


def list_threads(runtime: Runtime, limit: int) -> list[Listed]:
    """The latest first."""
    with runtime.database.read() as connection:
        found = threads.latest_threads(connection, runtime.scope, limit)
    return [Listed(one.id, one.title, one.created_at, one.updated_at) for one in found]


def show_thread(runtime: Runtime, prefix: str) -> Conversation:
    with runtime.database.read() as connection:
        thread = threads.find_thread(connection, runtime.scope, prefix)
        rows = threads.transcript(connection, runtime.scope, thread.id)
    turns = [
        Said(one.question, one.status, one.answer, one.run, one.proposal, one.created_at, **details)
        for one, details in rows
    ]
    return Conversation(thread.id, thread.title, thread.created_at, thread.updated_at, turns)
