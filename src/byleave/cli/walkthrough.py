"""Going through a proposal in a terminal. Each step is stored, so leaving loses nothing."""

import sys
from contextlib import suppress
from typing import cast

from rich.console import Console
from rich.text import Text

from byleave.cli.attendance import is_attended
from byleave.cli.editor import edit_text
from byleave.cli.output import say
from byleave.cli.render.proposal import heading, item_lines, outcome, sent_text
from byleave.cli.status import no_status
from byleave.core.errors import InputError, UnavailableError
from byleave.core.finding import Verdict
from byleave.core.proposal import Proposal
from byleave.inbox import actions, decisions
from byleave.inbox.gate import gate_of
from byleave.inbox.kind import BRIEF, Edit, Item, kind_named
from byleave.runs.runtime import Runtime


def walk_through(runtime: Runtime, proposal: Proposal, *, each_item: bool = True) -> Proposal:
    """Returns the proposal as it stands afterwards. With no terminal, that is as it was."""
    if proposal.state != "pending" or not is_attended():
        return proposal
    walk = _Walk(runtime, proposal)
    with suppress(EOFError):
        walk.run(each_item)
    return walk.proposal


def tell_outcome(runtime: Runtime, proposal: Proposal) -> int:
    """Says on standard error what became of it, and returns the exit code for that."""
    shown = actions.describe(runtime, proposal)
    for line in outcome(shown):
        say(line)
    return exit_code(shown)


def exit_code(shown: actions.ProposalDetails) -> int:
    return 0 if shown.state in ("pending", "published", "rejected") else 3


class _Walk:
    def __init__(self, runtime: Runtime, proposal: Proposal) -> None:
        self.proposal = proposal
        self._runtime = runtime
        self._gate = gate_of(runtime)
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)

    @property
    def _shown(self) -> actions.ProposalDetails:
        return actions.describe(self._runtime, self.proposal)

    def run(self, each_item: bool) -> None:
        if each_item:
            self._print([Text(), *heading(self._shown)])
            # The preview opens with the brief, so it gets a question only under `edit`.
            if not self._items(with_brief=False):
                return
        verdict = ["verdict"] * kind_named(self.proposal.kind).has_verdict
        request = ["change in words"] * (self.proposal.kind in ("files", "pull_open"))
        while True:
            self._print([*sent_text(self._shown), Text(), *heading(self._shown)])
            match _choose(["approve", "reject", *verdict, *request, "edit", "leave pending"]):
                case "approve":
                    self.proposal = actions.approve(
                        self._runtime, self.proposal, say, attended=True
                    )
                    return
                case "reject":
                    reason = _ask("Why (optional)? ")
                    self.proposal = actions.reject(
                        self._runtime, self.proposal, reason, attended=True
                    )
                    return
                case "verdict":
                    chosen = _choose(["approve", "comment", "request changes"]).replace(" ", "_")
                    self._edit(Edit(verdict=cast(Verdict, chosen)))
                case "change in words":
                    self._request(_ask("What should change? "))
                case "edit":
                    if not self._items():
                        return
                case _:
                    return

    def _items(self, with_brief: bool = True) -> bool:
        """False if the person wants to leave it for later."""
        for item in self._shown.items:
            is_asked = item.state != "muted" and (with_brief or item.fingerprint != BRIEF)
            if is_asked and (answer := self._item(item)) != "next":
                return answer == "skip the rest"
        return True

    def _item(self, item: Item) -> str:
        number = item.number
        while True:
            self._print(item_lines(item))
            extra = ["no suggestion"] * (item.suggestion is not None)
            options = ["keep", "edit", "drop", *extra, "skip the rest", "leave pending"]
            match answer := _choose(options, default="keep" if item.goes else "drop"):
                case "keep":
                    if not item.goes:
                        self._edit(Edit(keep=(number,)))
                    return "next"
                case "drop":
                    if item.goes:
                        self._edit(Edit(drop={number: _ask("Why (optional)? ")}))
                    return "next"
                case "edit":
                    try:
                        if (text := edit_text(item.text)) != item.text:
                            self._edit(Edit(texts={number: text}))
                    except InputError as error:
                        say(str(error))
                case "no suggestion":
                    self._edit(Edit(drop_suggestions=(number,)))
                case _:
                    return answer
            item = self._shown.items[number - 1]

    def _request(self, words: str) -> None:
        from byleave.docs.drafting.revising import revise_proposal

        try:
            self.proposal = revise_proposal(self._runtime, self.proposal, words, say, attended=True)
        except (InputError, UnavailableError) as error:
            say(str(error))

    def _edit(self, edit: Edit) -> None:
        self.proposal = decisions.edit(self._gate, self.proposal, edit, attended=True)

    def _print(self, lines: list[Text]) -> None:
        self._console.print(Text("\n").join(lines), soft_wrap=True)


def _choose(options: list[str], default: str | None = None) -> str:
    menu = ", ".join(f"[{option[0]}]{option[1:]}" for option in options)
    while True:
        answer = _ask(f"{menu}{f' (Enter: {default})' if default else ''}? ").lower() or default
        if answer and (found := [option for option in options if option.startswith(answer)]):
            return found[0]


def _ask(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    with no_status():
        line = sys.stdin.readline()
    if not line:
        print(file=sys.stderr)
        raise EOFError
    return line.strip()
