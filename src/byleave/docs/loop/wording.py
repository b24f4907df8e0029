"""What byleave writes on its docs pull requests. Facts enter as inert text."""

import re
from collections.abc import Iterable, Sequence

from byleave.core.text import shorten
from byleave.docs.drafting.draft import Draft
from byleave.docs.loop.comments import Language
from byleave.docs.paths import is_changelog
from byleave.guard.markdown import inert_line

_MAX_FACTS = 12
_LANGUAGES = ("en", "ru", "uk")
_SENTENCES = {
    "done": ("Done.", "Готово.", "Готово."),
    "refused": ("I changed nothing.", "Я ничего не изменил.", "Я нічого не змінив."),
    "objection": (
        "I changed nothing. This is what the edits rest on:",
        "Я ничего не изменил. Вот на чём основаны правки:",
        "Я нічого не змінив. Ось на чому ґрунтуються правки:",
    ),
    "question": (
        "This is what I know from the change and the docs:",
        "Вот что мне известно из изменения и документации:",
        "Ось що мені відомо зі зміни та документації:",
    ),
    "offer": (
        'For an edit, ask like `replace "a" with "b"` or `drop the changelog entry`.',
        'Если нужна правка, напишите, например, `замени "a" на "b"` или `убери changelog`.',
        'Якщо потрібна правка, напишіть, наприклад, `заміни "a" на "b"` або `прибери changelog`.',
    ),
    "unclear": (
        "Do you want an edit here, and if so, what should it say?",
        "Нужна ли здесь правка, и если да, то какая?",
        "Чи потрібна тут правка, і якщо так, то яка?",
    ),
    "needs_model": (
        "That edit needs a language model, and I have none.",
        "Для этой правки нужна языковая модель, а у меня её нет.",
        "Для цієї правки потрібна мовна модель, а в мене її немає.",
    ),
    "plain_forms": (
        'Or remove the label, and ask like `replace "a" with "b"` or `drop the changelog entry`.',
        'Или снимите метку и напишите, например, `замени "a" на "b"` или `убери changelog`.',
        'Або зніміть мітку й напишіть, наприклад, `заміни "a" на "b"` або `прибери changelog`.',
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

STANDING_NOTE = (
    "Approving this also grants a standing approval for byleave's later edits, replies and labels "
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


def description(source: int, draft: Draft, undone: Sequence[str]) -> str:
    # Why there is no changelog entry is no reason for the edits.
    has_entry = any(is_changelog(file.path) for file in draft.files)
    reasons = [why for why in draft.reasons if has_entry or not re.search(r"\bchangelog\b", why)]
    return paragraphs(
        f"This brings the docs up to date with #{source}.",
        "**Why**" if reasons else "",
        listing(map(fact, reasons)),
        "**Not done**" if undone else "",
        listing(map(fact, undone)),
        "byleave drafted it and never merges. People with write access can comment to ask why, or "
        'to ask for an edit: `replace "a" with "b"`, `drop the changelog entry`, or a suggestion.',
    )
