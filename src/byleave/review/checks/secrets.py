"""Secrets that the change introduces. Ignored and generated files are read too."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from byleave.code.limits import LARGE_FILE
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.file_text import decode
from byleave.core.finding import Finding
from byleave.git.tree import Match
from byleave.guard.detectors.files import is_env_file
from byleave.guard.detectors.hit import regex
from byleave.guard.secrets import Secret, find_secrets
from byleave.review.check import CheckResult, Read, ReviewInput, as_one, each_file
from byleave.review.leaks import is_illustration, leak, severity_of

RULES = tuple(
    f"secret.{kind}"
    for kind in ("token", "private-key", "password", "url-password", "jwt", "env-file")
)
_NO_TEXT = (
    r"(?i)\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|pdf|mo|woff2?|[ot]tf|eot|mp[34]|webm|mov"
    r"|ogg|wav|zip|t?gz|xz|bz2|zst|7z|jar|whl|docx|xlsx|pptx|wasm|so|dll|dylib|exe)$"
)
_SETTING = r"\s*(?:export )?[\w.]+ ?= ?[^\s#]"


def check(review: ReviewInput) -> Iterator[CheckResult]:
    workspace = review.workspace

    @cache
    def old_values() -> set[str]:
        """What was already exposed in any changed file, so that a move is not news."""
        return {
            secret.value
            for file in workspace.files.values()
            if file.hunks
            for secret in workspace.secrets(file, "old")
            if severity_of(secret, file.old_path)
        }

    @cache
    def old_lines() -> list[Match]:
        """Where the rest of the repository has the change's tokens, as after a copy."""
        if workspace.repository.is_partial:
            return []  # Looking would fetch every file.
        found = (s for file in workspace.files.values() if file.added for s in reported(file))
        tokens = {secret.value for secret in found if secret.kind == "token"}
        return workspace.before.grep(tokens - old_values())

    def reported(file: ChangedFile) -> list[Secret]:
        return [s for s in workspace.secrets(file) if severity_of(s, file.path)]

    leaks: dict[str, list[Finding]] = {}

    def examine(file: ChangedFile) -> Iterator[Finding]:
        secrets = reported(file)
        if _brings_env_file(file):
            yield from _env_file(workspace, file, secrets)
            secrets = [secret for secret in secrets if secret.kind in ("token", "private-key")]
        for secret in secrets:
            lines = range(secret.line, secret.end_line + 1)
            line = next((number for number in lines if number in file.added), None)
            severity = severity_of(secret, file.path)
            if line and severity and secret.value not in old_values():
                found = leak(workspace, file, line, secret.kind, secret.label, severity)
                homes = old_lines() if secret.kind == "token" else []
                home = next((one.path for one in homes if secret.value in one.text), None)
                found = _copied(found, secret, workspace.mask(home)) if home else found
                leaks.setdefault(secret.value, []).append(found)

    yield Read("secret", [file for file in workspace.files.values() if file.is_text])
    files = (f for f in workspace.files.values() if f.added or _brings_env_file(f))
    yield from each_file("secrets", files, examine)
    yield from (as_one(copies, workspace.config) for copies in leaks.values())
    disguised = _disguised(workspace)
    yield Read("secret", disguised)
    yield from each_file("secrets", disguised, lambda file: _in_binary(workspace, file, old_values))


def _disguised(workspace: Workspace) -> list[ChangedFile]:
    """The binary files that may be text with NUL bytes in it, going by their names."""
    files = [
        file
        for file in workspace.files.values()
        if file.binary and file.new_oid not in ("", file.old_oid)
        if not regex(_NO_TEXT).search(file.path)
    ]
    sizes = workspace.repository.sizes(file.new_oid for file in files) if files else {}
    return [file for file in files if 0 < sizes.get(file.new_oid, 0) <= LARGE_FILE]


def _in_binary(
    workspace: Workspace, file: ChangedFile, exposed: Callable[[], set[str]]
) -> Iterator[Finding]:
    def secrets(oid: str) -> list[Secret]:
        text = decode(workspace.repository.blob(oid).replace(b"\0", b" ")) if oid else ""
        return find_secrets(text, file.path)

    if not (found := {one.value: one for one in reversed(secrets(file.new_oid))}):
        return
    workspace.hide(value for value, one in found.items() if one.distinctive)
    had = exposed() | {one.value for one in secrets(file.old_oid)}
    for one in (one for value, one in found.items() if value not in had):
        if severity := severity_of(one, file.path):
            yield leak(workspace, file, one.line, one.kind, one.label, severity)


def _copied(found: Finding, secret: Secret, home: str) -> Finding:
    """The change did not leak it, so it does not block the change."""
    message = f"This repeats {secret.label} that `{home}` has. If it is real, replace it."
    return replace(found, severity="warning", message=message)


def _brings_env_file(file: ChangedFile) -> bool:
    if file.kind not in ("added", "renamed") or not file.is_text or not is_env_file(file.path):
        return False
    moved = file.kind == "renamed" and is_env_file(file.old_path)
    return not moved and not is_illustration(file.path)


def _env_file(workspace: Workspace, file: ChangedFile, secrets: list[Secret]) -> Iterator[Finding]:
    lines = workspace.masked_lines(file)
    filled = [number for number, text in enumerate(lines, 1) if regex(_SETTING).match(text)]
    # The likes of `.env.production` are committed on purpose, to hold public settings.
    personal = file.path.rpartition("/")[2] == ".env" or file.path.endswith(".local")
    if not secrets and not (personal and filled):
        return
    line = secrets[0].line if secrets else filled[0]
    problem = " that holds secrets. Replace them" if secrets else ", where secrets tend to end up"
    yield Finding(
        "secret.env-file",
        "error" if secrets else "warning",
        file.path,
        line,
        f"This commits a `.env` file{problem}. Remove the file from git, add it to `.gitignore` "
        "and commit a `.env.example` with no real values.",
        evidence=lines[line - 1],
        subject=file.path,
    )
