"""A change to a bug in a synced tracker, or a new bug there."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from byleave.core.bug_update import Update, UpdateDraft, shown, value_of
from byleave.core.errors import InputError
from byleave.core.identity import digest
from byleave.core.proposal import Write
from byleave.guard.markdown import inert
from byleave.inbox.kind import Edit, Item, Kind
from byleave.inbox.markers import with_marker


class BugKind(Kind[UpdateDraft]):
    draft_type = UpdateDraft
    replaces_values = True

    def title(self, draft: UpdateDraft) -> str:
        if draft.native is None:
            return f"New bug in {draft.tracker}: {draft.update.fields['title']}"
        return f"{draft.key}: {', '.join(_kept(draft)) or 'no change'}"

    def items(self, draft: UpdateDraft) -> list[Item]:
        return [
            Item(
                number=number,
                label=name,
                text=shown(value),
                state="dropped" if name in draft.dropped else "kept",
                reason=draft.dropped.get(name),
                rule=f"bug.{name}",
                evidence=_evidence(draft, name),
            )
            for number, (name, value) in enumerate(_parts(draft.update).items(), 1)
        ]

    def edit(self, draft: UpdateDraft, edit: Edit) -> UpdateDraft:
        names, update = dict(enumerate(_parts(draft.update), 1)), draft.update
        for number, text in edit.texts.items():
            name = names[number]
            if name == "status":
                raise InputError("A status cannot be reworded; drop it, and propose another.")
            if name == "comment":
                update = replace(update, comment=text)
            else:
                lists = (update.fields[name], draft.before.get(name))
                known = [one for each in lists if isinstance(each, tuple) for one in each]
                value = value_of(name, text, known)
                update = replace(update, fields={**update.fields, name: value})
        dropped = draft.dropped | {names[number]: why for number, why in edit.drop.items()}
        back = {names[number] for number in (*edit.keep, *edit.texts)}
        dropped = {name: why for name, why in dropped.items() if name not in back}
        if draft.native is None and "title" in dropped:
            raise InputError("A new bug needs its title; reject the proposal instead.")
        return replace(draft, update=update, dropped=dropped)

    def render(self, draft: UpdateDraft) -> tuple[Write, ...]:
        parts = _kept(draft)
        comment, status = parts.pop("comment", None), parts.pop("status", None)
        writes = []
        if draft.native is None:
            parts["description"] = _signed(draft, parts.get("description") or "", "create")
            return (_write(draft, "create", {"fields": parts}),)
        if parts.get("description") and draft.traits.in_repository:
            parts["description"] = inert(parts["description"])
        if "labels" in parts and draft.traits.labels_apart:
            writes.append(_write(draft, "label", {"fields": {"labels": parts.pop("labels")}}))
        if parts:
            writes.append(_write(draft, "edit", {"fields": parts}))
        if comment:
            writes.append(_write(draft, "comment", {"body": _signed(draft, comment, "comment")}))
        # Last, since some workflows lock a closed issue.
        if status:
            moved = {"status": draft.update.status, "resolution": draft.update.resolution}
            writes.append(_write(draft, "transition", moved))
        return tuple(writes)

    def preview(self, write: Write) -> list[tuple[str, str]]:
        values = write.payload.get("fields", write.payload)
        return [(f"{write.action}: {name}", shown(value)) for name, value in values.items()]

    def notes(self, draft: UpdateDraft) -> list[str]:
        return [f"This may close {draft.key}."] if draft.closes and "status" in _kept(draft) else []

    def covered(self, draft: UpdateDraft, covers: Callable[[Item], bool]) -> UpdateDraft | None:
        """All of it or none: a part could leave a comment that explains a change never made."""
        parts = _kept(draft)
        erases = any(not value for value in parts.values())
        if erases or (draft.closes and "status" in parts):
            return None
        return draft if all(covers(item) for item in self.items(draft) if item.goes) else None


def _evidence(draft: UpdateDraft, name: str) -> str:
    was = f"was: {shown(draft.before[name])}" if draft.before.get(name) else ""
    return "; ".join(filter(None, (was, draft.reasons.get(name))))


def _parts(update: Update) -> dict[str, Any]:
    status = f"{update.status} ({update.resolution})" if update.resolution else update.status
    rest = {"comment": update.comment, "status": status}
    return {**dict(sorted(update.fields.items())), **{k: v for k, v in rest.items() if v}}


def _kept(draft: UpdateDraft) -> dict[str, Any]:
    return {k: value for k, value in _parts(draft.update).items() if k not in draft.dropped}


def _marker(draft: UpdateDraft, action: str) -> str:
    return digest(draft.nonce, action)[:16]


def _signed(draft: UpdateDraft, text: str, action: str) -> str:
    marker = _marker(draft, action)
    if draft.traits.has_projects:  # Its comments have no hidden text.
        return f"{text}\n\nSent with byleave, {marker}".lstrip()
    return with_marker(inert(text), "bug", marker).lstrip()


def _write(draft: UpdateDraft, action: str, payload: dict[str, Any]) -> Write:
    if "fields" in payload:
        listed = payload["fields"].items()
        payload = {"fields": {k: list(v) if isinstance(v, tuple) else v for k, v in listed}}
    return Write(action, _marker(draft, action), payload)


KIND = BugKind()
