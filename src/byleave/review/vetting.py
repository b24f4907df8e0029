"""From a model's claims to the few findings that hold, with a count of the rest."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile, Side
from byleave.core.errors import UnavailableError
from byleave.core.file_text import split_lines
from byleave.core.finding import RANK, Finding, Place
from byleave.core.text import shorten
from byleave.review.anchoring import anchor, line_of_quote
from byleave.review.claims import CATEGORIES, Citation, Claim
from byleave.review.findings import finalize
from byleave.review.suggestions import usable_suggestion

OVER_BUDGET = "over_comment_budget"

_LEAST_FAILURE_BYTES = 12
_MAX_SENTENCE = 600
_SAME_WORDS = 0.5
_SAME_WORDS_IN_PLACE = 0.3
_NEAR_LINES = 3
_MAX_RELATED = 10
# Small models copy a file's whole heading for its path.
_AROUND_PATH = re.compile(
    r"^(## )?((\.|a|b)?/)?| \((added|modified|deleted|renamed from .{0,500})\)$"
)
# The categories under which a model would restate a family of checks.
_RESTATES = {
    "secret": {"model.security"},
    "risky": {"model.security"},
    "lint": {"model.logic"},
    "api": {"model.contract"},
    "policy": {"model.policy"},
}


def vet(
    claims: Sequence[Claim],
    files: Mapping[str, ChangedFile],
    checked: Sequence[Finding],
    workspace: Workspace,
) -> tuple[list[Finding], Counter[str]]:
    """The findings that hold, and by reason the number of those that do not.

    `files` have the masked hunks that the model was given. `checked` is what is known already.
    """
    dropped: Counter[str] = Counter()
    located = []
    for claim in claims:
        found = _locate(claim, files, workspace)
        if isinstance(found, str):
            dropped[found] += 1
        elif severity := workspace.config.severity(found.rule, found.path, found.severity):
            located.append(replace(found, severity=severity))
        else:
            dropped["rule_off"] += 1
    kept: list[Finding] = []
    for finding in sorted(located, key=lambda one: -RANK[one.severity]):
        twin = next((at for at, other in enumerate(kept) if _says_the_same(finding, other)), None)
        if any(_repeats(finding, other) for other in checked):
            dropped["repeats_a_check"] += 1
        elif twin is not None:
            dropped["duplicate"] += 1
            kept[twin] = _merged(kept[twin], finding)
        else:
            kept.append(finding)
    return kept, dropped


def within_budget(
    findings: Sequence[Finding], dropped: Counter[str], workspace: Workspace
) -> tuple[list[Finding], list[Finding]]:
    """The worst that the comment budget allows, and the rest, which `dropped` then counts too."""
    worst = sorted(findings, key=lambda one: -RANK[one.severity])
    budget = workspace.config.comment_budget
    if spares := worst[budget:]:
        dropped[OVER_BUDGET] = len(spares)
    return finalize(worst[:budget], workspace), finalize(spares, workspace)


def place_of(citation: Citation, workspace: Workspace) -> Place | None:
    """Where the quote stands after the change, at or near its line. None if it is not there."""
    path = (
        citation.path
        if citation.path in workspace.after
        else _AROUND_PATH.sub("", citation.path.strip())
    )
    try:
        text = workspace.after.text(path)
    except UnavailableError:  # The clone does not have the file.
        return None
    lines = split_lines(workspace.mask(text or "", path))
    line = line_of_quote(lines, citation.quote, citation.line)
    return Place(path, line) if line else None


def _was_removed(citation: Citation, files: Mapping[str, ChangedFile]) -> bool:
    file = files.get(citation.path)
    return bool(file and anchor(file.hunks, citation.quote, citation.line, "old"))


def _locate(claim: Claim, files: Mapping[str, ChangedFile], workspace: Workspace) -> Finding | str:
    """The finding, or the reason that there is none."""
    file = files.get(claim.path) or files.get(_AROUND_PATH.sub("", claim.path.strip()))
    if file is None:
        return "file_not_in_diff"
    side: Side = "old" if claim.side == "old" else "new"
    found = anchor(file.hunks, claim.quote, claim.line, side)
    if found is None:
        return "quote_not_found" if file.hunk_at(claim.line, side) else "line_not_in_diff"
    message, failure = _sentence(claim.message), _sentence(claim.failure or "")
    if len(failure.encode()) < _LEAST_FAILURE_BYTES or failure in (message, _sentence(claim.quote)):
        return "no_concrete_failure"
    suggestion = None
    if claim.suggestion and found.side == "new" and found.whole:
        lines = workspace.masked_lines(file)
        suggestion = usable_suggestion(file.path, lines, found.first, found.last, claim.suggestion)
    places = [place_of(one, workspace) for one in (claim.related or ())[:_MAX_RELATED]]
    if (
        places
        and not any(places)
        and not any(_was_removed(one, files) for one in claim.related or ())
    ):
        return "related_not_found"
    category = re.sub(r"[_ ]", "-", (claim.category or "").lower())
    return Finding(
        rule=f"model.{category if category in CATEGORIES else 'logic'}",
        severity="error" if claim.severity == "error" else "warning",
        path=file.path,
        line=found.first,
        end_line=found.last if found.last > found.first else None,
        side=found.side,
        message=f"{message} {failure}".strip(),
        evidence="\n".join(line.text for line in found.lines),
        suggestion=suggestion,
        related=tuple(
            place for place in places if place and place != Place(file.path, found.first)
        ),
    )


def _sentence(text: str) -> str:
    text = shorten(" ".join(text.split()), _MAX_SENTENCE)
    return text if not text or text[-1] in ".!?…。" else f"{text}."


def _repeats(finding: Finding, other: Finding) -> bool:
    if _gap(finding, other) <= 0 and finding.rule in _RESTATES.get(other.family, {other.rule}):
        # A check's mere note must not hide a model's error.
        return other.severity != "note" or other.family == "model"
    return _says_the_same(finding, other)


def _says_the_same(finding: Finding, other: Finding) -> bool:
    """One line may hold two defects, so the place alone does not tell."""
    if (gap := _gap(finding, other)) > _NEAR_LINES:
        return False
    ours, theirs = (set(re.findall(r"\w{3,}", one.message.lower())) for one in (finding, other))
    alike = _SAME_WORDS_IN_PLACE if gap <= 0 and finding.rule == other.rule else _SAME_WORDS
    return len(ours & theirs) > alike * len(ours | theirs)


def _gap(finding: Finding, other: Finding) -> float:
    """The lines between them. Zero or less if they share one."""
    if not (
        (finding.path, finding.side) == (other.path, other.side) and finding.line and other.line
    ):
        return math.inf
    return max(
        finding.line - (other.end_line or other.line),
        other.line - (finding.end_line or finding.line),
    )


def _merged(kept: Finding, twin: Finding) -> Finding:
    same_lines = (kept.line, kept.end_line) == (twin.line, twin.end_line)
    suggestion = kept.suggestion or (twin.suggestion if same_lines else None)
    return replace(kept, suggestion=suggestion, related=kept.related + twin.related)
