"""What byleave writes on its docs pull requests. Facts enter as inert text."""

from collections.abc import Iterable, Sequence

from byleave.code.edits.model import FileChange, FileEdit
from byleave.core.text import first_few, shorten
from byleave.docs.loop.comments import Language
from byleave.guard.markdown import inert_line
from byleave.inbox.kind import IF_APPROVED

_MAX_FACTS = 12
_LANGUAGES = ("en", "ru", "uk")
_SENTENCES = {
    "done": ("Done.", "Готово.", "Готово."),
    "refused": ("I changed nothing.", "Я ничего не изменил.", "Я нічого не змінив."),
    "forms": (
        "I have no language model, so I understand only a suggestion and these forms:",
        "У меня нет языковой модели, поэтому я понимаю только suggestion и такие формы:",
        "У мене немає мовної моделі, тому я розумію лише suggestion і такі форми:",
    ),
    "model_failed": (
        "That edit needs the language model, which keeps failing.",
        "Для этой правки нужна языковая модель, но она не отвечает как следует.",
        "Для цієї правки потрібна мовна модель, але вона не відповідає як слід.",
    ),
    "revision_limit": (
        "I have reached my limit of revisions for this pull request.",
        "Я исчерпал свой лимит правок для этого pull request.",
        "Я вичерпав свій ліміт правок для цього pull request.",
    ),
    "answer_limit": (
        "I have reached my limit of answers for this pull request.",
        "Я исчерпал свой лимит ответов для этого pull request.",
        "Я вичерпав свій ліміт відповідей для цього pull request.",
    ),
    "hand_over": (
        "It is now a draft labelled `needs-human-edit`: please edit the branch by hand.",
        "Теперь это черновик с меткой `needs-human-edit`: пожалуйста, поправьте ветку вручную.",
        "Тепер це чернетка з міткою `needs-human-edit`: будь ласка, виправте гілку вручну.",
    ),
    "handed_over": (
        "I make no edits while this has the label `needs-human-edit`; remove it and ask again.",
        "Пока стоит метка `needs-human-edit`, я не вношу правок; снимите её и попросите снова.",
        "Поки стоїть мітка `needs-human-edit`, я не вношу правок; зніміть її та попросіть знову.",
    ),
    "empty": (
        "That leaves no edit, so I am closing this.",
        "Правок не остаётся, поэтому я закрываю этот pull request.",
        "Правок не залишається, тому я закриваю цей pull request.",
    ),
}

FORMS = (
    '`replace "a" with "b"`, `use "b" instead of "a"`, `a -> b`, `s/a/b/`',
    '`remove "a"`, `remove the line about NAME`, `remove this line`',
    "`drop FILE`, `drop the changelog entry`, `drop the rename`",
)
STANDING_NOTE = (
    f"{IF_APPROVED} also grants a standing approval for byleave's later edits, replies and labels "
    "on this pull request, since merging it is the real decision. Closing it still needs your "
    "approval. `byleave inbox standing` lists the approval, and `inbox revoke` ends it."
)


def sentence(name: str, language: Language = "en") -> str:
    return _SENTENCES[name][_LANGUAGES.index(language)]


def fact(text: str, link: str = "") -> str:
    """`link` is an address that byleave built."""
    line = inert_line(shorten(text, 500))
    return f"{line} ([source]({link}))" if link else line


def listing(facts: Iterable[str]) -> str:
    lines = [f"- {one}" for one in dict.fromkeys(facts)]
    if len(lines) > _MAX_FACTS:
        lines[_MAX_FACTS:] = [f"- ... and {len(lines) - _MAX_FACTS:,} more"]
    return "\n".join(lines)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _still_holds(edit: FileEdit) -> bool:
    """A reviewer may have replaced the name that a rename's reason gives."""
    name = edit.reason.rstrip("`").rpartition("`")[2]
    return bool(edit.reason) and (edit.topic != "rename" or name in "".join(edit.new))


def description(source: int, files: Sequence[FileChange], undone: Sequence[str]) -> str:
    reasons = (
        [*dict.fromkeys(one.reason for one in file.edits if _still_holds(one))] for file in files
    )
    rows = (f"`{file.path}`: {first_few(why, 5)}" for file, why in zip(files, reasons, strict=True))
    return paragraphs(
        f"This brings the docs up to date with #{source}.",
        listing(fact(row.rstrip(": ")) for row in rows),
        "**Not done**" if undone else "",
        listing(map(fact, undone)),
        "byleave drafted it and never merges. People with write access can comment to ask "
        'for an edit: `replace "a" with "b"`, `drop the changelog entry`, or a suggestion.',
    )
