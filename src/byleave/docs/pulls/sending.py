"""Opening one of byleave's own pull requests, and all that is done to it afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import msgspec

from byleave.code.edits.commit import make_commit, reaches, still_fits
from byleave.code.edits.model import FileChange
from byleave.core.errors import NotFoundError, RefusedError
from byleave.core.identity import digest
from byleave.core.proposal import Proposal, Receipt, Write
from byleave.core.pull import PullRequest, Thread
from byleave.docs.pulls.draft import NEEDS_HUMAN, PullDraft
from byleave.forges.pushing import Pusher
from byleave.git.repository import Repository
from byleave.http.writes import WriteRequest
from byleave.inbox.channel import StaleError
from byleave.inbox.gate import Gate
from byleave.inbox.markers import is_by, own_comments
from byleave.inbox.sending import Forge, open_forge


@contextmanager
def open_channel(gate: Gate, proposal: Proposal) -> Iterator["PullChannel"]:
    draft = msgspec.convert(proposal.draft, PullDraft)
    pusher = Pusher(draft.remote, gate.settings, gate.scope)
    with open_forge(gate, draft.remote) as forge, Repository(pusher.folder) as repository:
        yield PullChannel(proposal, draft, forge, pusher, repository)


class PullChannel:
    def __init__(
        self, proposal: Proposal, draft: PullDraft, forge: Forge, pusher: Pusher, git: Repository
    ) -> None:
        self._draft, self._number = draft, draft.number or 0
        (self._reader, self._writer), self._pusher, self._git = forge, pusher, git
        self._due = {write.action: write for write in proposal.unsent}
        self._found: dict[str, str] = {}
        self._pull: PullRequest | None = None
        self._tip = self._base = ""

    def refresh(self) -> None:
        """Stops at the first write that is missing, since they go in order."""
        self._pull = self._reader.pull(self._number) if self._number else None
        for action, write in self._due.items():
            if action not in self._found:
                if not (url := self._seek(write)):
                    break
                self._found[action] = url

    def find(self, write: Write) -> Receipt | None:
        return Receipt(self._found[write.action]) if write.action in self._found else None

    def check(self) -> None:
        draft, pull = self._draft, self._pull
        if pull and pull.state != "open":
            raise StaleError(f"{pull.url} was {pull.state} meanwhile.")
        if self._login is None:
            token = draft.remote.kind.token_variable
            raise RefusedError(f"Writing to {draft.remote.url} needs a token; set {token}.")
        if draft.source:
            source = self._reader.pull(draft.source.number)
            if source.state != draft.source.state:
                raise StaleError(f"{source.url} is {source.state} now.")
        if (thread := draft.thread) and self._is_answer_due:
            said = {(one.kind, one.id) for one in self._reader.comments(self._number)}
            if (thread.kind, thread.comment) not in said:
                raise StaleError("The comment that this answers was deleted.")
        if draft.commit and "push" in self._due and "push" not in self._found:
            if self._tip != draft.commit.expected:
                raise StaleError(f"{draft.branch} has moved since, and is left as it is.")
            paths = [file.path for file in draft.commit.files.going]
            if draft.base and not still_fits(self._git, draft.commit.onto, self._base, paths):
                raise StaleError(f"{draft.base} has moved under these edits; draft them again.")

    def request(self, write: Write) -> dict[str, Any]:
        if write.action != "push":
            return vars(self._request(write))
        shown = ("branch", "expected", "parents", "message", "patch")
        body = {name: write.payload[name] for name in shown}
        return {"method": "PUSH", "url": f"{self._draft.remote.url}.git", "body": body}

    def send(self, write: Write) -> Receipt:
        if write.action == "push":
            self._pusher.push(write.payload["branch"], self._commit, write.payload["expected"])
            return Receipt(self._draft.remote.commit_url(self._commit))
        written = self._writer.send(self._request(write), self._recheck)
        return Receipt(written.url or self._draft.remote.pull_url(self._number))

    def _recheck(self) -> None:
        self.refresh()
        self.check()

    @property
    def _is_answer_due(self) -> bool:
        return bool({"reply", "react"} & (self._due.keys() - self._found.keys()))

    @cached_property
    def _login(self) -> str | None:
        return self._reader.login()

    @cached_property
    def _commit(self) -> str:
        payload = self._due["push"].payload
        if not all(map(self._pusher.has, payload["parents"])):
            raise StaleError("The commit that these edits were made for is gone; draft again.")
        files = msgspec.convert(payload["files"], list[FileChange])
        rest = (payload[name] for name in ("onto", "parents", "message", "seconds"))
        return make_commit(self._git, files, *rest)

    def _seek(self, write: Write) -> str | None:
        draft, reader, payload = self._draft, self._reader, write.payload
        match write.action:
            case "push":
                self._tip, self._base = self._pusher.tips(draft.branch, draft.base or draft.branch)
                there = reaches(self._git, self._tip, self._commit)
                return draft.remote.commit_url(self._commit) if there else None
            case "open":
                mine = (p for p in reader.pulls_from(draft.branch) if is_by(p.author, self._login))
                return next((pull.url for pull in mine if write.marker in pull.body), None)
            case "reply":
                own = own_comments(reader.comments(self._number), self._login)
                return next((one.comment.url for one in own if one.marker == write.marker), None)
        assert self._pull is not None
        return self._pull.url if self._shows(write.action, payload, self._pull) else None

    def _shows(self, action: str, payload: dict[str, Any], pull: PullRequest) -> bool:
        match action:
            case "react":
                thread = msgspec.convert(payload["thread"], Thread)
                try:
                    people = self._reader.reactors(pull.number, thread, payload["content"])
                except NotFoundError:
                    return False
                return any(is_by(one, self._login) for one in people)
            case "define":
                return NEEDS_HUMAN in map(str.lower, self._reader.labels())
            case "label":
                return NEEDS_HUMAN in map(str.lower, pull.labels)
            case "describe":
                return digest(pull.body) != self._draft.old_description
            case "retarget":
                return bool(pull.base_branch == payload["base"])
        return pull.draft if action == "draft" else pull.state == "closed"

    def _request(self, write: Write) -> WriteRequest:
        writer, number, payload = self._writer, self._number, write.payload
        thread: Thread | None = msgspec.convert(payload.get("thread"), Thread | None)
        match write.action:
            case "open":
                return writer.open_pull(**payload)
            case "retarget":
                return writer.retarget(number, payload["base"])
            case "describe":
                return writer.describe(number, payload["body"])
            case "reply" if thread:
                return writer.reply(number, thread, payload["body"])
            case "reply":
                return writer.comment(number, payload["body"])
            case "react" if thread:
                return writer.react(number, thread, payload["content"])
            case "define":
                return writer.create_label(payload["name"])
            case "label":
                return writer.add_label(number, payload["name"])
            case "draft":
                return writer.make_draft(self._pull or self._reader.pull(number))
        assert write.action == "close"
        return writer.close_pull(number)
