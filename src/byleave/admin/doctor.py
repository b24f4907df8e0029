"""Checking all that byleave depends on, with the remedy for each thing that is wrong."""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import msgspec

from byleave.admin.init import find_work_tree
from byleave.code.naming import default_branch
from byleave.code.programs import find_program
from byleave.core.disk import state_folder_error
from byleave.core.errors import ByleaveError, InputError
from byleave.core.files import read_file
from byleave.core.progress import stage
from byleave.core.pull import Remote
from byleave.core.repo_config import FILE_NAME, parse_repo_config
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.services import HOSTED_FORGES, JIRA
from byleave.core.settings import CONFIG_NAME, Settings, load_settings
from byleave.core.toml import MAX_BYTES
from byleave.forges.address import configured_url
from byleave.forges.connect import open_reader
from byleave.git.process import run_git
from byleave.git.repository import Repository
from byleave.git.tree import Tree
from byleave.guard.secrets import mask
from byleave.models.names import Endpoint, parse_models
from byleave.models.protocol import Limits
from byleave.models.served import ServedModel
from byleave.models.trial import Trial, try_model
from byleave.review.checks.team_patterns import compile_rule
from byleave.review.rule_names import require_known_rules
from byleave.store.database import Database
from byleave.tools.remotes import remote_of
from byleave.trackers.jira.client import open_jira
from byleave.trackers.values import name_of

Status = Literal["ok", "off", "warning", "failed"]
_Diagnosis = tuple[Status, str]

_MIN_GIT = (2, 31)
_MODEL_SECONDS = 120
_TRIAL_BYTES = 64_000


@dataclass(frozen=True)
class Check:
    name: str
    status: Status
    """`off` is something optional that is not set up."""
    message: str
    """Unless all is well, it has the remedy."""


def examine(load: Callable[[], Settings], org: str, folder: Path | None) -> Iterator[Check]:
    """The settings are loaded here, because a mistake in them is one of the things to report."""
    yield _check("git", _git)
    yield _check("repository", partial(_repository, folder))
    try:
        settings = load()
    except InputError as error:
        yield Check("settings", "failed", f"{mask(str(error))} The other checks need them.")
        return
    check = partial(_check, secrets=settings.secrets())
    yield check("settings", partial(_state_folder, settings))
    yield check("database", partial(_database, settings))
    try:
        endpoints = parse_models(settings.model)
    except InputError as error:
        yield Check("model", "failed", mask(str(error), known=settings.secrets()))
    else:
        yield from (check("model", partial(_model, one, settings)) for one in endpoints)
        if not endpoints:
            yield Check("model", "off", "Only the checks run; set BYLEAVE_MODEL to add a model.")
    scope = Scope(org, "doctor")
    for forge in HOSTED_FORGES:
        yield check(forge, partial(_token, forge, settings, scope, folder))
    yield check(JIRA.name, partial(_jira, settings, scope))
    yield check("scanners", partial(_scanners, settings))
    yield check("semantic", partial(_semantic, settings))


def examine_programs(settings: Settings) -> list[Check]:
    """The checks that contact nobody and name no path or host."""
    return [
        _check("git", _git),
        _check("scanners", partial(_scanners, settings)),
        _check("semantic", partial(_semantic, settings)),
    ]


def _check(name: str, probe: Callable[[], _Diagnosis], secrets: list[str] | None = None) -> Check:
    try:
        with stage(f"Checking: {name}"):
            status, message = probe()
    except ByleaveError as error:
        status, message = "failed", str(error)
    return Check(name, status, mask(message, known=secrets or ()))


def _git() -> _Diagnosis:
    said = run_git(["version"]).decode("utf-8", "replace").strip()
    if tuple(map(int, re.findall(r"\d+", said)[:2])) < _MIN_GIT:
        return "failed", f"{said} is too old; install {_MIN_GIT[0]}.{_MIN_GIT[1]} or later."
    return "ok", f"{said}."


def _repository(folder: Path | None) -> _Diagnosis:
    work_tree = find_work_tree(folder)
    if work_tree is None:
        return "off", f"This is not a work tree; give --repo DIR to check its {FILE_NAME}."
    with Repository.discover(work_tree) as repository:
        branch = default_branch(repository) or "HEAD"
        merged = Tree(repository, repository.find_commit(branch)).read(FILE_NAME)
    path = work_tree / FILE_NAME
    own = read_file(path, "config file", MAX_BYTES) if path.exists() else None
    configs = []
    for data, source in ((own, str(path)), (merged, f"{FILE_NAME} on {branch}")):
        configs.append(parse_repo_config(data or b"", source))
        require_known_rules(configs[-1])
        for pattern in configs[-1].patterns:
            compile_rule(pattern)
    if configs[0] != configs[1]:
        return "warning", f"Reviews use the {FILE_NAME} on {branch}; merge yours for it to count."
    if own is None:
        return "ok", f"No {FILE_NAME}, so the defaults apply; `byleave init` writes one."
    return "ok", f"{path} is valid."


def _state_folder(settings: Settings) -> _Diagnosis:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An empty file fits on a full disk.
        with tempfile.TemporaryFile(dir=settings.home) as trial:
            trial.write(bytes(_TRIAL_BYTES))
    except OSError as error:
        what = f"write in {settings.home}"
        raise state_folder_error(what, settings.home, error.strerror or "") from error
    path = settings.home / CONFIG_NAME
    exposed = os.name == "posix" and path.is_file() and path.stat().st_mode & 0o044
    if exposed and load_settings({"BYLEAVE_HOME": str(settings.home)}).secrets():
        return "warning", f"Others can read the secrets in {path}; run `chmod 600` on it."
    return "ok", f"The state folder is {settings.home}."


def _database(settings: Settings) -> _Diagnosis:
    with closing(Database(settings)) as database, database.write():
        if database.is_sqlite:
            return "ok", f"SQLite, at {database.url.database}."
        return "ok", f"PostgreSQL, on {database.url.host or 'a local socket'}."


def _model(endpoint: Endpoint, settings: Settings) -> _Diagnosis:
    """Only real requests prove the key, the name, the tools and the schema together."""
    seconds = min(settings.model.timeout_seconds, _MODEL_SECONDS)
    brief = msgspec.structs.replace(settings.model, retries=0, timeout_seconds=seconds)

    async def run() -> tuple[Trial, Limits]:
        model = ServedModel(endpoint, brief, down_after=1)
        try:
            return await try_model(model), model.limits
        finally:
            await model.close()

    trial, limits = asyncio.run(run())
    where = f"{endpoint.name} at {endpoint.host}"
    refused = f" Its server refused {' and '.join(trial.refused)}." if trial.refused else ""
    if not trial.answered:
        return (
            "failed",
            f"{where} did not answer in the JSON form asked for; use another model.{refused}",
        )
    if not trial.used_tool:
        return "warning", (
            f"{where} did not use a tool, so its reviews will see only the diff; "
            f"use a model and a server that support tools.{refused}"
        )
    sizes = f"{limits.context:,} tokens of context and {limits.output:,} for an answer"
    return (
        "warning" if refused else "ok",
        f"{where} calls tools and answers, with {sizes}.{refused}",
    )


def _token(forge: str, settings: Settings, scope: Scope, folder: Path | None) -> _Diagnosis:
    url, name = configured_url(forge, settings), forge.upper()
    token, is_app = settings.forge(forge).token, settings.forge(forge).is_app
    if not url:
        status: Status = "failed" if token else "off"
        return status, f"No address is set; set BYLEAVE_{name}_URL with {name}_TOKEN to use one."
    if scope.org != DEFAULT_ORG:
        return "off", f"Tokens serve only the organisation {DEFAULT_ORG!r}."
    if not (token or is_app):
        return (
            "off",
            f"Public pull requests can be read; set {name}_TOKEN for the rest and to post.",
        )
    own = None
    with suppress(ByleaveError):
        own = remote_of(folder, settings)
    own = own if own and (own.forge, own.base_url) == (forge, url) else None
    if is_app and not own:
        return "warning", f"An App signs in to one repository; run this in a clone from {url}."
    with open_reader(own or Remote(forge, url, "-", "-"), settings, scope) as reader:
        login = reader.login()
        if own:
            reader.open_pulls()
    reach = f", and can read {own.owner}/{own.name}" if own else ""
    return "ok", f"Signed in to {url} as {login}{reach}."


def _jira(settings: Settings, scope: Scope) -> _Diagnosis:
    if not (settings.jira.url or settings.jira.token):
        return "off", "No address is set; set BYLEAVE_JIRA_URL with JIRA_API_TOKEN to use one."
    if scope.org != DEFAULT_ORG:
        return "off", f"Tokens serve only the organisation {DEFAULT_ORG!r}."
    with open_jira(settings, scope) as jira:
        if not settings.jira.token:
            return "off", "Public projects can be read; set JIRA_API_TOKEN for the rest."
        return "ok", f"Signed in to {jira.url} as {name_of(jira.myself)}."


def _scanners(settings: Settings) -> _Diagnosis:
    if not settings.review.scanners:
        return "off", "Switched off; set BYLEAVE_REVIEW_SCANNERS=true to use them."
    if absent := [name for name in ("kingfisher", "zizmor") if not find_program(name)]:
        return "off", f"No {' and no '.join(absent)}; install `byleave[scanners]` for more checks."
    return "ok", "kingfisher and zizmor are installed."


def _semantic(settings: Settings) -> _Diagnosis:
    if not settings.policy.semantic:
        return "off", "Switched off; set BYLEAVE_POLICY_SEMANTIC=true to search by meaning."
    if find_spec("fastembed") is None:
        return "off", "Policy is searched by keyword; install `byleave[semantic]` to add meaning."
    return "ok", "fastembed is installed."
