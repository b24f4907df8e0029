"""A draft: plain values that can be stored, shown and revised."""

from dataclasses import dataclass, field

from byleave.code.edits.model import FileChange
from byleave.code.edits.patch import patch_of


@dataclass(frozen=True)
class Dropped:
    """An edit that failed its checks."""

    path: str
    topic: str
    reason: str


@dataclass(frozen=True)
class Unmended:
    """A stale line that is left for a person."""

    path: str
    line: int
    symbol: str


@dataclass(frozen=True)
class Draft:
    files: tuple[FileChange, ...] = ()
    """Against the head commit. `code.edits.content.new_content` gives a file's new bytes."""
    reasons: tuple[str, ...] = ()
    """Why the docs need work, or why they do not."""
    dropped: tuple[Dropped, ...] = ()
    unmended: tuple[Unmended, ...] = ()
    left: tuple[str, ...] = ()
    """What else a person still has to write."""
    failures: tuple[str, ...] = ()
    """What could not be read or done. Any makes the draft incomplete."""
    remark: str = ""
    """What the model says of its decision, or answers to a comment."""

    @property
    def patch(self) -> str:
        return patch_of(self.files)


@dataclass(frozen=True)
class Task:
    """What a model is asked to add to a draft."""

    words: str
    focus: dict[str, int] = field(default_factory=dict)
    """The pages to show, best first, each with the line that matters, counted from 0."""
    with_diff: bool = True
    is_doubtful: bool = False
    """The rules found nothing, so a glance at the pages will do for a start."""


def notes_on(draft: Draft) -> tuple[str, ...]:
    """What the draft does not do."""
    return (
        *(f"Failed: {failure}" for failure in draft.failures),
        *(f"Still stale: {one.path}:{one.line} names `{one.symbol}`." for one in draft.unmended),
        *(f"Dropped an edit to {one.path}: {one.reason}" for one in draft.dropped),
        *(f"Left to write: {note}" for note in draft.left),
    )
