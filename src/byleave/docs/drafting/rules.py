"""A draft from facts alone. It invents no prose, and lists what it leaves to a person."""

from dataclasses import replace

from byleave.code.workspace import Workspace
from byleave.docs.drafting.changelog import add_news
from byleave.docs.drafting.decision import add_decision_record
from byleave.docs.drafting.draft import Draft
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.hazards import imported_by_build
from byleave.docs.drafting.options import add_options
from byleave.docs.drafting.reference import add_reference_entries
from byleave.docs.drafting.renames import mend_stale
from byleave.docs.drafting.signatures import update_signatures
from byleave.docs.drafting.versions import update_versions
from byleave.docs.facts import wants_docs
from byleave.docs.paths import is_doc_path, tells_the_past
from byleave.docs.result import DocsCheck

_MAX_PAGES = 25
ANY_PROSE = "Any prose that this change needs, since rules write none."
_UNAPPLIED = (
    "The patch does not apply, so the docs around it are unknown; give --repo its repository."
)


def draft_by_rules(workspace: Workspace, check: DocsCheck) -> Draft:
    reasons = tuple(dict.fromkeys(map(workspace.mask, _reasons(check))))
    if workspace.change.hunks_only:
        return Draft(reasons=reasons, failures=(_UNAPPLIED,))
    editor, pages = DraftEditor(workspace), pages_for(workspace, check)
    unmended = mend_stale(editor, check.stale)
    left: list[str] = []
    if check.needs_docs:
        changes = (c for c in check.api_changes if wants_docs(workspace, (c.new or c.symbol).path))
        owed = replace(check, api_changes=tuple(changes))
        update_signatures(editor, owed.api_changes, pages)
        update_versions(editor, check.reasons, pages)
        left += add_reference_entries(
            editor, owed, list(dict.fromkeys(pages + _generated_pages(workspace)))
        )
        left += add_options(editor, check.reasons, pages)
        left += add_decision_record(editor, check.reasons)
        if not (left or unmended or editor.edits):
            where = f" `{pages[0]}` is the likeliest place." if pages else ""
            left.append(ANY_PROSE + where)
    for log in check.changelogs:
        if log.needed and not log.updated:
            left += add_news(editor, check, log)
    left += [f"Anything about {path}, which {why}." for path, why in check.unparsed.items()]
    return replace(
        editor.draft(),
        reasons=reasons,
        unmended=tuple(dict.fromkeys(unmended)),
        left=tuple(map(workspace.mask, left)),
    )


def _reasons(check: DocsCheck) -> list[str]:
    """Each fact once. Why no pages or no entry are due is left out beside what is due."""
    stale = [reason.message for reason in check.reasons if reason.kind == "stale"]
    return [
        reason.message
        for reason in check.reasons
        if not any(longer.startswith(f"{reason.message[:-1]}, and ") for longer in stale)
        and (reason.kind != "changelog" or check.needs_changelog or not check.needs_docs)
        and not (reason.kind == "silent" and check.needs_changelog)
    ]


def pages_for(workspace: Workspace, check: DocsCheck) -> list[str]:
    """The pages that describe the product as it is now, best first."""
    paths = (target.path for target in check.targets if target.path in workspace.after)
    pages = [path for path in paths if not tells_the_past(path)][:_MAX_PAGES]
    workspace.after.prefetch(pages)
    return pages


def _generated_pages(workspace: Workspace) -> list[str]:
    """They hold few words, so they rank low however well they fit."""
    globs = ("*.rst", "*.md")
    found = workspace.after.grep((".. auto", "::: "), globs=globs, whole_words=False)
    paths = dict.fromkeys(match.path for match in found if imported_by_build(match.text))
    return [p for p in paths if is_doc_path(p, workspace.config) and not tells_the_past(p)]
