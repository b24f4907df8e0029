"""The policy that applies to a change, and the sections that answer a question."""

from collections.abc import Collection

from byleave.git.tree import Tree
from byleave.policy.chores import is_chore
from byleave.policy.keywords import keyword_scores
from byleave.policy.sections import Section
from byleave.policy.sources import team_sections

_QUERY_CHARS = 20_000


def applicable(tree: Tree, paths: Collection[str], text: str, max_chars: int) -> list[Section]:
    """The team's rules for these paths, most relevant to `text` first. `tree` is the target's.

    Their citations and texts together fit in `max_chars`. It goes by keywords alone, so that no
    review waits for an embedding model.
    """
    sections = [section for section in team_sections(tree, paths) if not is_chore(section)]
    if not sections:
        return []
    scores = keyword_scores(f"{' '.join(paths)} {text}"[:_QUERY_CHARS], _searchable(sections))
    ranked = sorted(zip(scores, sections, strict=True), key=lambda x: (-x[0], -len(x[1].folder)))
    chosen: dict[str, Section] = {}
    for _, section in ranked:
        size = len(section.citation) + len(section.text)
        if size <= max_chars and section.text not in chosen:
            chosen[section.text] = section
            max_chars -= size
    return list(chosen.values())


def _searchable(sections: list[Section]) -> list[str]:
    # A word in the heading counts twice.
    return [f"{section.heading}. {section.heading}. {section.text}" for section in sections]
