"""The shape of each command's JSON, learnt by running it.

A dataclass counts with its declared types, so a field that is null here still has its own. A plain
dict counts with the values that it had, so its command runs once for each form that it takes.
"""

import io
import os
import sys
import tempfile
from contextlib import closing
from dataclasses import is_dataclass, replace
from datetime import date
from pathlib import Path

import msgspec

from byleave.cli import output
from byleave.cli.render.bugs import report
from byleave.core.scope import Scope
from byleave.core.settings import load_settings
from byleave.inbox import actions, delivery
from byleave.runs.runtime import Runtime
from byleave.store.database import Database
from byleave.store.jobs import add_job
from byleave.worker.queue.requests import new_job
from scripts.reference import every_command
from tests.compatibility.declared import add_type
from tests.compatibility.snapshot import Entry, inside
from tests.compatibility.world import interrupted_review, run, world
from tests.support.repos import Repo
from tests.support.server import PASSWORD

_SCALARS = {bool: "boolean", int: "integer", float: "number", type(None): "null"}
# With these, a command prints something else altogether.
_MODES = ("--open", "--dry-run", "--list", "--release")


def command_json():
    with tempfile.TemporaryDirectory() as folder, world(Path(folder)) as here:
        recorder = _Recorder(here)
        for tour in (_bugs, _reviews, _docs, _questions, _setup, _admin):
            tour(recorder, here)
    shown = {title.split(" --")[0] for title in recorder.entries}
    unseen = [
        words
        for words, command in every_command().items()
        if any("--format" in one.opts for one in command.params) and f"byleave {words}" not in shown
    ]
    assert not unseen, f"Add a run of each of these to {__name__}: {unseen}"
    entries = recorder.entries.items()
    vague = [(title, name) for title, entry in entries for name in entry if _is_vague(entry, name)]
    assert not vague, f"Have {__name__} run the commands so that these are filled: {vague}"
    return recorder.entries


class _Recorder:
    def __init__(self, here):
        self.entries, self._printed, self._patch = {}, None, here.patch
        self._commands = every_command()
        # To start faster, that module names this type without importing it.
        here.patch.setattr(delivery, "ProposalDetails", actions.ProposalDetails, raising=False)
        self._plain_encode = msgspec.json.encode
        here.patch.setattr(msgspec.json, "encode", self._encode)

    def __call__(self, *args, stdin="", code=0):
        self._patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        self._printed = None
        result = run(*args, code=code)
        assert self._printed is not None, f"{args} prints its JSON where it is not recorded"
        words = args[0] if args[0] in self._commands else " ".join(args[:2])
        title = " ".join(("byleave", words, *(mode for mode in _MODES if mode in args)))
        _add(self.entries.setdefault(title, Entry()), "out ", self._printed)
        return result

    def _encode(self, result, **options):
        if sys._getframe(1).f_globals["__name__"] in (output.__name__, report.__name__):
            self._printed = result
        return self._plain_encode(result, **options)


def _add(entry, name, value):
    if is_dataclass(value) or isinstance(value, msgspec.Struct):
        add_type(entry, name, type(value))
    elif isinstance(value, dict):
        if name != "out ":
            entry.add(name, "object")
        # A request's body is the forge's to define.
        for key, part in value.items() if not name.endswith("requests[].body") else ():
            _add(entry, inside(name, key), part)
    elif isinstance(value, list | tuple | set | frozenset):
        entry.add(name, "array")
        for item in value:
            _add(entry, f"{name}[]", item)
    else:
        entry.add(name, "string" if isinstance(value, str | date) else _SCALARS[type(value)])


def _is_vague(entry, name):
    types, has_items = entry[name].types, f"{name}[]" in entry or f"{name}[0]" in entry
    return types == {"null"} or ("array" in types and not has_items)


def _bugs(do, here):
    do("bugs", "import", here.export, "--repo", here.pull.remote.url)
    do("bugs", "sync", "--project", "APP")
    for words in (
        "stats",
        "trends",
        "aging",
        "reopened",
        "search",
        "report",
        "risk",
        "query",
        "digest",
    ):
        do("bugs", words)
    for words in ("show", "history", "related", "similar", "locate", "risk", "triage"):
        do("bugs", words, "SHOP-2")
    do("bugs", "risk", "--release", "v3.2.0")
    for tracker in ("LOCAL", "APP"):
        do("bugs", "create", "Labels are smudged", "--tracker", tracker)
    for key in ("SHOP-4", "APP-1"):
        do("bugs", "edit", key, "--priority", "High")
        do("bugs", "transition", key, "In Progress")
    do("bugs", "trackers")


def _reviews(do, here):
    url = here.pull.url
    do("review", url)
    do("review", here.pull.remote.url, "--open")
    proposal = next(p["id"] for p in do("inbox", "list")["proposals"] if p["kind"] == "review")
    do("mute", "risky.eval", "--all")
    do("mute", "--undo", "risky.eval")
    do("inbox", "show", proposal)
    do("inbox", "edit", proposal, "--text", "1=Please parse this instead.")
    do("inbox", "approve", proposal, "--dry-run")
    here.pull.forge.on_write(1, before=400)
    do("inbox", "approve", proposal, code=3)
    do("inbox", "retry", proposal)
    do("inbox", "stats")
    standing = do("inbox", "allow", url, "--rule", "size")
    do("inbox", "standing")
    do("inbox", "revoke", standing["id"])
    do("runs", "show", do("runs", "list")["runs"][0]["id"])
    do("runs", "resume", interrupted_review(url))
    do("runs", "cancel", interrupted_review(url))
    do("runs", "timeline", url)
    job = _failed_job()
    do("jobs", "list")
    do("jobs", "dismiss", job)
    do("jobs", "retry", job)
    do("audit")


def _failed_job():
    settings = load_settings(os.environ)
    with closing(Database(settings)) as database, database.write() as connection:
        job = new_job(Runtime(settings, Scope("default", "operator"), database), "sync", {})
        add_job(connection, replace(job, state="failed"))
    return job.id


def _docs(do, here):
    do("docs", "check")
    do("inbox", "reject", do("docs", "draft", "--post")["proposal"])
    do("docs", "watch", here.pull.remote.url, "--once")
    do("docs", "stats")
    bare = Repo.create(here.folder / "undocumented")
    bare.commit({"parcel/__init__.py": "def send(message): ...\n"})
    do("docs", "bootstrap", "--repo", bare.path)
    do("docs", "audit", "--repo", bare.path)


def _questions(do, here):
    do("ask", "How many bugs are open?")
    do("chat", stdin="How many bugs are open?\n")
    do("chat", "--list")


def _setup(do, here):
    # `init` would ask this machine's own Ollama and gh what they have.
    here.patch.setenv("BYLEAVE_MODEL_OLLAMA_URL", here.pull.forge.url)
    here.patch.setenv("GH_CONFIG_DIR", str(here.folder / "gh"))
    do("init")
    do("doctor")
    do("mcp", "--print-config", "cursor")
    do("eval", "bugs", "--limit", "1")
    do("demo", "review")


def _admin(do, here):
    backup = here.folder / "backup"
    do("admin", "add-user", "viewer@example.com")
    do("admin", "add-user", "admin@example.com", "--password-stdin", stdin=PASSWORD)
    do("admin", "password-link", "viewer@example.com")
    do("admin", "reset-key", "--yes")
    do("admin", "prune", "--days", "30")
    do("admin", "backup", backup)
    do("admin", "move", f"sqlite:///{here.folder / 'moved.db'}")
    here.patch.setenv("BYLEAVE_HOME", str(here.folder / "restored"))
    do("admin", "restore", backup)
