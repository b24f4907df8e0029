"""A model's account of a change, less each sentence that names something which is not there."""

import re

from byleave.code.workspace import Workspace
from byleave.core.text import shorten

_MAX_SENTENCES = 3
_MAX_CHARS = 700
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+(?=(?:[^`]*`[^`]*`)*[^`]*$)")
_STRUCTURE = re.compile(r"^[ \t]*(#{1,6} |[-*+] |\d{1,9}[.)] |\|).*", re.MULTILINE)
_QUOTED = re.compile(r"`([^`]*)`")
_WORD = re.compile(r"[^\W\d]\w*")
_SHAPED_LIKE_CODE = re.compile(
    r"\b(?=\w*[a-z\d])\w++\(\)|\b\w*[a-z\d](?:_\w+|\.(?:py|[jt]sx?|go|rs|java|rb)\b)"
    r"|\b[a-z]+[A-Z]\w*"
)


def checked_summary(summary: str, workspace: Workspace) -> str:
    prose = _STRUCTURE.sub("", workspace.mask(summary))
    sentences = _SENTENCE_END.split(shorten(" ".join(prose.split()), 2000))
    files = workspace.files.values()
    texts = [*workspace.files, *(file.old_path for file in files)]
    texts += [workspace.text(file, side) for file in files if file.hunks for side in ("new", "old")]

    def is_true(sentence: str) -> bool:
        named = [*_QUOTED.findall(sentence), *_SHAPED_LIKE_CODE.findall(_QUOTED.sub("", sentence))]
        return all(
            any(word in text for text in texts) for name in named for word in _WORD.findall(name)
        )

    return shorten(" ".join(list(filter(is_true, sentences))[:_MAX_SENTENCES]), _MAX_CHARS)


def has_structure(summary: str) -> bool:
    """Whether it has headings, lists or tables, which make it remarks and not a few sentences."""
    return bool(_STRUCTURE.search(summary))
