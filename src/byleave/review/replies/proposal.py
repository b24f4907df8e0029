"""A reply in the thread of a finding, which may withdraw it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from byleave.core.errors import InputError
from byleave.core.identity import digest
from byleave.core.proposal import Write
from byleave.core.pull import ReviewedPull, Thread
from byleave.guard.markdown import inert
from byleave.inbox.kind import Edit, Item, Kind, as_stored
from byleave.inbox.markers import pack, with_marker
from byleave.review.comments.draft import MAX_MESSAGE, ReviewDraft
from byleave.review.comments.ledger import Entry, Ledger
from byleave.review.comments.parts import thread_preview, thread_write
from byleave.review.comments.render import render_review
from byleave.review.learning.drops import may_learn


class ReplyDraft(Struct, frozen=True, kw_only=True):
    pull: ReviewedPull
    entry: Entry
    finding: int
    """The comment that said it."""
    thread: Thread
    """Of the comment that this answers."""
    asker: str
    objection: str
    text: str
    withdraws: bool
    notes: tuple[str, ...] = ()
    fingerprints: tuple[str, ...] = ()
    """Of the findings that the comment speaks for."""
    review: ReviewDraft | None = None
    """The latest that was posted, by which the summary loses a withdrawn finding."""

    def withdrawing(self, ledger: Ledger, review: ReviewDraft | None) -> "ReplyDraft":
        """With what a withdrawal changes in that ledger. `review` is the latest that was posted."""
        draft = replace(self, fingerprints=tuple(ledger.said_with(self.entry.fingerprint)))
        if not (review and ledger.summary):
            return draft
        withdrawn = tuple(sorted({*ledger.withdrawn, *draft.fingerprints}))
        ledger = replace(ledger, withdrawn=withdrawn, behind=True)
        no_news = replace(review, points=(), fixed=(), reopened=(), moved=())
        return replace(draft, review=replace(no_news, ledger=ledger, chosen=None))


class ReplyKind(Kind[ReplyDraft]):
    draft_type = ReplyDraft
    after_decision = "byleave.review.decided:follow_up"

    def title(self, draft: ReplyDraft) -> str:
        what = "a withdrawal of" if draft.withdraws else f"an answer to {draft.asker} on"
        return f"{what} {draft.entry.rule} at {draft.entry.location}"

    def items(self, draft: ReplyDraft) -> list[Item]:
        return [Item(1, "The reply", draft.text)]

    def notes(self, draft: ReplyDraft) -> list[str]:
        said = [f"The finding: {draft.entry.message}", f"{draft.asker} wrote: {draft.objection}"]
        return [*said, *draft.notes]

    def edit(self, draft: ReplyDraft, edit: Edit) -> ReplyDraft:
        if edit.drop:
            raise InputError("Item 1 cannot be dropped; reword it, or reject the proposal.")
        if len(text := edit.texts.get(1, draft.text)) > MAX_MESSAGE:
            raise InputError(f"A comment has at most {MAX_MESSAGE:,} characters; shorten it.")
        return replace(draft, text=text)

    def render(self, draft: ReplyDraft) -> tuple[Write, ...]:
        marker = digest(draft.pull.remote.key, str(draft.thread.comment))[:24]
        role, body, state = "reply", inert(draft.text), ""
        if draft.withdraws:
            role, body, state = (
                "withdrawal",
                f"**Withdrawn.**\n\n{body}",
                pack(draft.fingerprints),
            )
        payload = {
            "thread": as_stored(draft.thread),
            "body": with_marker(body, role, marker, state),
        }
        writes = [
            Write(role, marker, payload),
            *(render_review(draft.review)[-1:] if draft.review else ()),
        ]
        if draft.withdraws and draft.pull.remote.kind.resolves_threads:
            writes.append(thread_write(draft.finding, draft.entry.location, resolved=True))
        return tuple(writes)

    def preview(self, write: Write) -> list[tuple[str, str]]:
        if write.action == "resolve":
            return thread_preview(write)
        return [
            ("Summary, updated" if write.action == "summary" else "Reply", write.payload["body"])
        ]

    def covered(self, draft: ReplyDraft, covers: Callable[[Item], bool]) -> ReplyDraft | None:
        """Only a person takes back an error, a secret or a planted order: a model can be fooled."""
        is_grave = draft.entry.severity == "error" or not may_learn(draft.entry.rule)
        # A note says that the model's evidence did not hold.
        may = not (draft.notes or (draft.withdraws and is_grave)) and all(
            map(covers, self.items(draft))
        )
        return draft if may else None

    def silenced(self, draft: ReplyDraft) -> list[Item]:
        one = draft.entry
        item = Item(
            0,
            one.location,
            one.message,
            reason=draft.objection,
            severity=one.severity,
            rule=one.rule,
            path=one.path,
            fingerprint=one.fingerprint,
        )
        return [item] if draft.withdraws else []


KIND = ReplyKind()
