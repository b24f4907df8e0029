"""From a model's claims to the few findings that hold, with a count of the rest."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile, Side
from byleave.core.finding import RANK, Finding
from byleave.core.text import shorten
from byleave.review.anchoring import anchor
from byleave.review.claims import CATEGORIES, Claim
from byleave.review.findings import settle
from byleave.review.suggestions import usable_suggestion

OVER_BUDGET = "over_comment_budget"

_LEAST_FAILURE_BYTES = 12
_MAX_SENTENCE = 600
_SAME_WORDS = 0.5
_NEAR_LINES = 3
# Small models copy a file's whole heading for its path.
_AROUND_PATH = re.compile(r"^(## )?((\.|a|b)?/)?| \((added|modified|deleted|renamed from .*)\)$")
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
) -> tuple[list[Finding], dict[str, int]]:
    """`files` have the masked hunks that the model was given. `checked` is what the checks found.

    Claims come in order of priority, which settles ties for the comment budget.
    """
    kept, _, dropped = vet_with_spares(claims, files, checked, workspace)
    return kept, dropped


def vet_with_spares(
    claims: Sequence[Claim],
    files: Mapping[str, ChangedFile],
    checked: Sequence[Finding],
    workspace: Workspace,
) -> tuple[list[Finding], list[Finding], dict[str, int]]:
    """Like `vet`, and in second place the findings that hold but are beyond the budget."""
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
        twin = next((at for at, other in enumerate(kept) if _repeats(finding, other)), None)
        if any(_repeats(finding, other) for other in checked):
            dropped["repeats_a_check"] += 1
        elif twin is not None:
            dropped["duplicate"] += 1
            kept[twin] = _merged(kept[twin], finding)
        else:
            kept.append(finding)
    budget = workspace.config.comment_budget
    if spares := kept[budget:]:
        dropped[OVER_BUDGET] = len(spares)
    return settle(kept[:budget], workspace), settle(spares, workspace), dict(dropped)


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
    )


def _sentence(text: str) -> str:
    text = shorten(" ".join(text.split()), _MAX_SENTENCE)
    return text if not text or text[-1] in ".!?…。" else f"{text}."


def _repeats(finding: Finding, other: Finding) -> bool:
    same_file = (finding.path, finding.side) == (other.path, other.side)
    if not (same_file and finding.line and other.line):
        return False
    gap = max(
        finding.line - (other.end_line or other.line),
        other.line - (finding.end_line or finding.line),
    )
    if gap <= 0 and finding.rule in _RESTATES.get(other.family, {other.rule}):
        # A check's mere note must not hide a model's error.
        return other.severity != "note" or other.family == "model"
    ours, theirs = (set(re.findall(r"\w{3,}", one.message.lower())) for one in (finding, other))
    return gap <= _NEAR_LINES and len(ours & theirs) > _SAME_WORDS * len(ours | theirs)


def _merged(kept: Finding, twin: Finding) -> Finding:
    same_lines = (kept.line, kept.end_line) == (twin.line, twin.end_line)
    return replace(kept, suggestion=kept.suggestion or twin.suggestion) if same_lines else kept
