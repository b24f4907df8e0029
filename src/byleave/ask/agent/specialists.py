"""Who can be asked, for what, and with which tools."""

from dataclasses import dataclass

from byleave.agents.prompting import prompt

ATTACHED = "*__*"
"""In an allowlist, the tools of the operator's attached servers."""


@dataclass(frozen=True)
class Specialist:
    name: str
    description: str
    """What the supervisor routes by."""
    reads: tuple[str, ...]
    writes: tuple[str, ...] = ()
    """Tools that queue a proposal."""
    tools_in: str = "bugs.tools.operations"
    """Where most of its tools are declared, so that rules need not load the others."""

    @property
    def prompt(self) -> str:
        parts = (self.name, *["queries"] * ("query_bugs" in self.reads), "conduct")
        return "\n\n".join(prompt(__package__, part) for part in parts)

    @property
    def allowlist(self) -> tuple[str, ...]:
        return self.reads + self.writes


_QUERIES = ("query_bugs", "find_bug_names")
_TABLE = (
    Specialist(
        "reviewer",
        "reviews a pull request or other change for defects, and posts the review",
        ("analyze_patch", "read_diff", "read_file", "get_pr_info", "diff_public_api"),
        tools_in="review.tools",
    ),
    Specialist(
        "docs_writer",
        "says whether a change needs docs or a changelog entry, drafts them, knows the public API",
        ("should_update_docs", "diff_public_api", "get_public_api", "plan_docs_bootstrap"),
        tools_in="docs.tools",
    ),
    Specialist(
        "policy",
        "the team's written rules and the review handbook",
        ("search_policy",),
        tools_in="review.tools",
    ),
    Specialist(
        "repository",
        "reads, searches, writes and deletes files; pull requests, their files, diffs, comments",
        (
            "list_open_prs", "get_pr_info", "list_pr_files", "get_pr_comments",
            "read_diff", "read_file", "search_code", "find_references", "get_history", ATTACHED,
        ),
        ("propose_file_change",),
        tools_in="tools.catalog",
    ),
    Specialist(
        "bug_analyst",
        "counts, times, ranks, finds, explains and updates bugs; duplicates, history, likely "
        "files; what to look at first",
        (
            *_QUERIES, "search_bugs", "get_bug", "get_bug_digest",
            "get_bug_history", "get_related_bugs", "locate_bug", "triage_bugs",
        ),
        ("propose_bug_update",),
    ),
    Specialist(
        "trend_analyst",
        "bugs over time: trends, backlog, old and stale bugs, reopened bugs",
        ("get_bug_trends", "get_reopened_bugs", *_QUERIES),
    ),
    Specialist(
        "risk_analyst",
        "the riskiest bugs and components, and whether a release is safe to ship",
        ("get_release_risk", "get_component_risk", "get_bug", *_QUERIES),
    ),
)  # fmt: skip
SPECIALISTS = {one.name: one for one in _TABLE}
