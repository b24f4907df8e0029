"""Whether a word on a page means the thing that is gone, or a namesake."""

import re
from collections.abc import Container, Iterable, Sequence

from byleave.code.pages import Page
from byleave.docs.names import is_coined
from byleave.docs.stale.gone import Gone, last_word
from byleave.docs.stale.mentions import Mention, mentions

_SPEAKS_OF_THE_PAST = re.compile(
    r"\b(deprecat\w+|removed|renamed|no longer|formerly|previously|obsolete"
    r"|used to (be|have)|(we|it|you) used to|originally|historically|in the past"
    r"|(replaced|superseded) (by|with)|instead of|in favou?r of"
    r"|(before|prior to|until) v(ersion )?\d"
    r"|versionchanged|versionremoved|(older|earlier|previous) (versions?|releases?)"
    r"|устар\w+|удал[её]н\w*|переименован\w*|застаріл\w+|вилучен\w+|перейменован\w+)",
    re.IGNORECASE,
)
_HEADING_OF_THE_PAST = re.compile(
    r"\b(change ?log|release (notes|history)|(version )history|what.s new|migrat(ing|ion)"
    r"|upgrad(e|ing)|breaking changes?|deprecat\w+|removed|миграци\w+|міграці\w+)\b"
    r"|^(\[|version |v)?\d+\.\d+\.\d|^(changes|history)$",
    re.IGNORECASE,
)
_URL = re.compile(r"(://|\]\()[^\s)]{0,200}+$")
_SETTING = r"(?:key|setting|option|variable)"
_HEADING_OF_SETTINGS = re.compile(r"config|setting|option|environment", re.IGNORECASE)
_FEW_NAMESAKES = 8
_EXAMPLE_LINES = 200
"""How far above a mention its import or assignment is looked for."""


class Namesakes:
    """All that is gone by one word, such as `run` of many classes."""

    def __init__(self, word: str, gone: Sequence[Gone], unique: bool) -> None:
        self.word, self.unique, self._gone = word, unique, gone
        self._by_owner: dict[str, list[Gone]] = {}
        for one in gone:
            owners = (one.role == "parameter" and _classes(one)) or one.owner_words
            for key in {_key(owner) for owner in owners} or {""}:
                self._by_owner.setdefault(key, []).append(one)

    def with_candidates(self, found: list[Mention]) -> Iterable[tuple[Gone, list[Mention]]]:
        """Each with the mentions that may mean it. Among many, those must point to its owner."""
        if len(self._gone) <= _FEW_NAMESAKES:
            return ((one, found) for one in self._gone)
        candidates: dict[Gone, list[Mention]] = {}
        for mention in found:
            keys = sorted({"", *map(_key, _owner_hints(mention, self.word))})
            pointed = [one for key in keys for one in self._by_owner.get(key, ())]
            # A word that has left the source altogether is stale whichever of them it means.
            for one in dict.fromkeys(pointed or self._gone[: self.unique]):
                candidates.setdefault(one, []).append(mention)
        return candidates.items()


def _key(name: str) -> str:
    return re.split(r"\W", name)[-1].removeprefix("New").replace("_", "").lower()


def _owner_hints(mention: Mention, word: str) -> list[str]:
    holders = [last_word(mention.qualifier), last_word(mention.callee.rpartition(".")[0])]
    makers = [_maker(mention, holder) for holder in holders if holder]
    around = " ".join(mention.titles) if mention.in_block or any(holders) else mention.section
    source = _import_source(mention.page, mention.line, word) or ""
    return [*holders, *makers, source, mention.callee, *re.findall(r"\w+", around)]


def means(mention: Mention, gone: Gone, unique: bool, ours: Container[str]) -> bool:
    """`unique` says that no source has the word any more. `ours` are the project's own names."""
    if _URL.search(mention.before) or _tells_the_past(mention, gone):
        return False
    if not mention.is_code:
        return False
    if gone.role == "defined":
        first = mention.qualifier.partition(".")[0]
        is_foreign = first.islower() and first not in ours
        return not (is_foreign or gone.word in mention.page.defined)
    if gone.word.startswith("--"):
        # The same flag of another program: `pip install --upgrade`.
        command = re.findall(r"(?<![\w-])[a-z]\w*", re.split(r"[`|&;]|^\.\w+", mention.before)[-1])
        return not (mention.in_code and command) or any(word in ours for word in command)
    if gone.role == "option":
        return _means_option(mention, gone, unique)
    if gone.role == "parameter":
        return _means_parameter(mention, gone, unique)
    if _is_qualified_by_owner(mention, gone) or _is_imported_from_owner(mention, gone):
        return True
    if gone.role == "moved" or _is_the_pages_own(mention, gone):
        return False
    if gone.role == "member":
        return _means_member(mention, gone, unique)
    if mention.qualifier or not unique:
        return False
    called = mention.after.startswith("(")
    telling = mention.is_alone and (_titled(gone.word) or bool(gone.replacement))
    return is_coined(gone.word) or (mention.in_code and (called or telling))


def may_mean(mention: Mention, gone: Gone) -> bool:
    """Weaker signs, which suffice for a unique word on a page that surely means it elsewhere."""
    if gone.role not in ("global", "member") or mention.qualifier:
        return False
    if _URL.search(mention.before) or _tells_the_past(mention, gone):
        return False
    if mention.in_block:
        is_key = re.search(r"(^|[{,])\s*$", mention.before) and re.match(r":\s", mention.after)
        return gone.role == "member" and bool(is_key)
    return mention.is_alone or mention.after.startswith("(")


def _tells_the_past(mention: Mention, gone: Gone) -> bool:
    # A line that gives the old name beside the new one explains the rename.
    renamed = gone.role != "moved" and gone.replacement
    explains = renamed and mentions(mention.page, mention.line, renamed)
    return bool(explains) or speaks_of_the_past(mention)


def speaks_of_the_past(mention: Mention) -> bool:
    block = mention.page.block_at(mention.line)
    if block and block.language == "diff":
        return True
    if any(map(_HEADING_OF_THE_PAST.search, mention.titles)):
        return True
    above = mention.page.text(max(1, mention.line - 3), mention.line - 1)
    directive = mention.text[:1].isspace() and re.search(r"\.\. (deprecated|version[cr])", above)
    return bool(directive or _SPEAKS_OF_THE_PAST.search(mention.paragraph))


def _titled(word: str) -> bool:
    return word[0].isupper()


def _names(text: str, words: set[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) for word in words)


def _is_qualified_by_owner(mention: Mention, gone: Gone) -> bool:
    qualifier = mention.qualifier
    if not qualifier:
        return False
    if gone.role != "member":
        return any(f".{owner}".replace("/", ".").endswith(f".{qualifier}") for owner in gone.owners)
    packages = {owner.partition(".")[0] for owner in gone.owners}
    return _holds_instance(mention, last_word(qualifier), gone.owner_words, packages)


def _maker(mention: Mention, word: str) -> str:
    """What was called in the last assignment to the variable."""
    made = re.findall(
        rf"\b{re.escape(word)}(?:, (?:err|_))? *:?= *(?:await |new |&)?([\w.]++)[({{]"
        rf"|(?<![\w.])([\w.]++)\([^()\n]*\) as {re.escape(word)}\b",
        mention.page.text(max(1, mention.line - _EXAMPLE_LINES), mention.line),
    )
    return "".join(made[-1]) if made else ""


def _holds_instance(mention: Mention, word: str, owners: set[str], packages: set[str]) -> bool:
    """By the last assignment to the variable, or else by its name."""
    if word in owners:
        return True
    maker = _maker(mention, word)
    if last_word(maker).removeprefix("New") in owners:
        return maker.partition(".")[0] in packages or "." not in maker or "New" in maker
    library = maker.partition(".")[0] if "." in maker else ""
    imported = library and re.search(rf"\bimport {re.escape(library)}\b", mention.section)
    if (imported and library not in packages) or (maker and _titled(last_word(maker))):
        return False
    return word.replace("_", "").lower() in {owner.lower() for owner in owners}


def _import_source(page: Page, line: int, word: str) -> str | None:
    """The module that an example imports the word from, at that line or above it."""
    name = re.escape(word)
    found = re.findall(
        rf"from ([\w.]+) import (?:\([^()]*|[^\n(]{{0,500}})\b{name}\b"
        rf"""|\{{(?=[^{{}}]*\b{name}\b)[^{{}}]*+\}} *(?:from |= *require\()["']([^"']+)""",
        page.text(max(1, line - _EXAMPLE_LINES), line),
    )
    return "".join(found[-1]) if found else None


def _is_imported_from_owner(mention: Mention, gone: Gone) -> bool:
    if gone.role == "member" or mention.qualifier or not mention.in_code:
        return False
    # After a move only the import is wrong, and the uses below it are right.
    if gone.role == "moved" and not re.search(r"\b(import|require)\b", mention.text):
        return False
    if re.match(r"\s*=[^=]", mention.after) or mention.before.endswith(("'", '"')):
        return False
    return _import_source(mention.page, mention.line, gone.word) in gone.owners


def _is_the_pages_own(mention: Mention, gone: Gone) -> bool:
    """An example defines the name for itself, or takes it from another package."""
    page = mention.page
    source = None if mention.qualifier else _import_source(page, mention.line, gone.word)
    if source and (mention.in_code or source not in gone.owners):
        return True
    return gone.word in page.defined


def _means_member(mention: Mention, gone: Gone, unique: bool) -> bool:
    if unique and is_coined(gone.word):
        qualifier = last_word(mention.qualifier)
        return not (qualifier and _titled(qualifier))
    if mention.qualifier:
        return unique and _is_made_by_us(mention, gone)
    if not mention.in_code or mention.in_block:
        return False
    # An entry in the reference of its class: `.send()` under the heading `Client`.
    entry = re.search(r"(`|def )\.?$", mention.before) and re.match(r"[(`]", mention.after)
    return bool(entry) and _names(" ".join(mention.titles[-2:]), gone.owner_words)


def _is_made_by_us(mention: Mention, gone: Gone) -> bool:
    """The variable comes from a factory of the package: `pkg.New()`, `connect()`."""
    qualifier, _, function = _maker(mention, last_word(mention.qualifier)).rpartition(".")
    # A capital marks another class, except in Go, where it marks all that is exported.
    if not function or (_titled(function) and not _titled(gone.word)):
        return False
    source = qualifier or _import_source(mention.page, mention.line, function) or ""
    return any(f"/{source}." in f"/{owner}" for owner in gone.owners)


def _means_parameter(mention: Mention, gone: Gone, unique: bool) -> bool:
    owners = gone.owner_words
    if mention.before.endswith("."):
        return False
    if callee := mention.callee:
        named = re.match(r"\s*=(?!=)", mention.after) or not mention.in_block
        if not named or not re.search(r"(^|[(,*])\s*$", mention.before.lstrip(".> ")):
            return False
        if last_word(callee) in ("__init__", "constructor"):
            return _names(" ".join(mention.titles), owners)
        return last_word(callee) in owners and _is_ours(mention, gone)
    if mention.in_block or not (mention.before.endswith(("`", "*")) and mention.in_code):
        return False
    # A function called `request` is not meant by every sentence about a request.
    spans = " ".join(re.findall(r"`([^`]+)`", mention.paragraph))
    if _names(spans, owners) or _names(mention.titles[-1], owners):
        return not _classes(gone) or _names(mention.section, _classes(gone))
    return unique and is_coined(gone.word) and _names(mention.section, owners)


def _classes(gone: Gone) -> set[str]:
    """The classes whose method took the parameter."""
    holders = (last_word(owner.rpartition(".")[0]) for owner in gone.owners)
    return {holder for holder in holders if holder and _titled(holder)}


def _is_ours(mention: Mention, gone: Gone) -> bool:
    """`other.get(...)` is not `pkg.get(...)`, and `get(...)` is no method of ours."""
    qualifier, _, function = mention.callee.rpartition(".")
    if any(f".{owner}".endswith(f".{qualifier}.{function}") for owner in gone.owners):
        return True
    packages = {owner.partition(".")[0] for owner in gone.owners}
    if classes := _classes(gone):
        if qualifier:
            return _holds_instance(mention, last_word(qualifier), classes, packages)
        return _names(" ".join(mention.titles), classes)
    source = qualifier or _import_source(mention.page, mention.line, function)
    return not source or source.partition(".")[0] in packages


def _means_option(mention: Mention, gone: Gone, unique: bool) -> bool:
    if is_coined(gone.word) or re.search(r"[.-]", gone.word):
        return True
    # A common word, such as `name`, is that setting only where the page says so.
    if not unique:
        return False
    labelled = re.search(rf"{_SETTING} `$", mention.before) or re.match(
        rf"` (?:\w+ )?{_SETTING}", mention.after
    )
    if not (labelled or gone.word.isupper() or _HEADING_OF_SETTINGS.search(mention.titles[-1])):
        return False
    if mention.in_block:
        return not mention.before.strip('"') and bool(re.match(r'"? *[:=]', mention.after))
    return mention.is_alone
