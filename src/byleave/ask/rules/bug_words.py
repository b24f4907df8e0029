"""A question about many bugs as tokens: the tracker's names, dates, and the grammar's words."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial

from byleave.ask.rules.grammar import Sentence, Token, known_words, macro, table, without_marks
from byleave.ask.rules.words import QUOTED, outside_quotes, unquoted
from byleave.bugs.query.conditions import Compare, Not, compare, joined, parse_conditions
from byleave.bugs.query.periods import PERIODS, days_in, months_after
from byleave.core.errors import InputError
from byleave.core.versions import product_of

Names = dict[str, list[str]]

_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30, "quarter": 90, "year": 365}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_NEGATED = {"=": "!=", "!=": "=", "~": "!~", "!~": "~"}


def tokens_of(question: str, names: Names, today: date) -> list[Token]:
    sentence = Sentence(_functions(today))
    marked = re.sub(
        QUOTED, lambda one: f" {sentence.add('quote', unquoted(one[0]))} ", without_marks(question)
    )
    sentence.text = _plain(marked)
    sentence.rewrite("before names")
    _mark_names(sentence, names)
    sentence.rewrite("after names")
    return sentence.read(sentence.text)


def respelled(question: str, names: Names) -> tuple[str, list[str]]:
    """With swapped, doubled or dropped letters put right in known words, and a note of each."""
    known = [*re.findall(r"[a-z]{4,}", macro("SPELLED")), *map(str.lower, names["component"])]
    notes = []

    def mended(word: re.Match[str]) -> str:
        typed = word[0].lower()
        for meant in (one for one in known if one[0] == typed[0] and typed not in known):
            inner = range(1, len(meant) - 1)
            slips = [meant[:at] + meant[at + 1] + meant[at] + meant[at + 2 :] for at in inner]
            slips += [
                meant[:at] + meant[at] * n + meant[at + 1 :]
                for at in inner
                for n in (0, 2)
                if len(meant) > 6
            ]
            if typed in slips:
                notes.append(f"I read “{word[0]}” as “{meant}”.")
                return meant
        return word[0]

    word = r"(?<![\w./-])[A-Za-z]{4,}(?![\w/-])"
    return outside_quotes(question, lambda text: re.sub(word, mended, text)), notes


def _plain(text: str) -> str:
    """In lower case, with signs and endings set apart as words."""
    text = text.lower().replace("’", "'")
    for pattern, replacement in table("spelling", "bugs.txt"):
        text = re.sub(pattern, replacement.replace("_", " "), text)
    return " ".join(text.split())


def _mark_names(sentence: Sentence, names: Names) -> None:
    """The longest first. A name that is also a common word needs its field beside it."""
    known = {*names.get("release", ()), *names.get("sprint", ())}
    if products := "|".join(filter(None, (re.escape(product_of(name)) for name in known))):
        version = re.compile(rf"(?<!\S)(?:{products}) {macro('VERSION')}(?!\S)")
        whole = {_plain(name) for name in known}
        sentence.text = version.sub(
            lambda one: one[0] if one[0] in whole else sentence.add("version", one[0]),
            sentence.text,
        )
    quotes = {
        m: t.value for m in sentence.text.split() if (t := sentence.read(m)[0]).kind == "quote"
    }
    spellings = [
        (s, field, name)
        for field in names
        for name in names[field]
        for s in _spellings(field, name)
    ]
    for spelling in sorted({one[0] for one in spellings}, key=lambda one: (-len(one), one)):
        pattern = _pattern_of(spelling)
        marks = "".join(
            f"|{m}" for m, text in quotes.items() if re.fullmatch(pattern, _plain(text))
        )
        meanings = [(field, name) for same, field, name in spellings if same == spelling]
        for found in [*re.finditer(rf"(?<!\S)(?:{pattern}{marks})(?!\S)", sentence.text)][::-1]:
            before, after = sentence.text[: found.start()], sentence.text[found.end() :]
            if token := _meaning(found[0], before, after, meanings):
                sentence.text = f"{before}{sentence.add(*token)}{after}"


def _spellings(field: str, name: str) -> Iterator[str]:
    """`P1 - Urgent` is also `P1`, and a person has a first name."""
    if plain := _plain(without_marks(name)):
        yield plain
        if field in ("assignee", "reporter", "priority", "severity"):
            yield from (
                word for word in re.findall(r"\w\w+", plain) if word != plain and " " in plain
            )


def _pattern_of(spelling: str) -> str:
    words = "[ -]?".join(map(re.escape, re.split("[ -]", spelling))).replace("'", "'?")
    return re.sub("y$", "(?:y|ie)", words) + "s?"


def _meaning(said: str, before: str, after: str, meanings: list[tuple[str, str]]) -> Token | None:
    """Of the fields that have the name, the one that is said beside it, or else the likeliest."""
    is_common = re.fullmatch(macro("COMMON"), said) or not said.isprintable()
    options = []
    if re.fullmatch(macro("NO_NAME"), said):
        return None
    for at, (cue, result) in enumerate(table("names", "bugs.txt")):
        (field, kind, *flags), (left, _, right) = result.split(), cue.partition(" NAME ")
        own = sorted({name for named, name in meanings if named == field})
        is_cued: object = re.search(rf"(?<!\S)(?:{left}) $", before) or re.match(
            rf" (?:{right})(?!\S)", after
        )
        is_one = len({name.casefold() for name in own}) == 1
        if field == "label" and said.isprintable():
            is_taken = is_common or re.fullmatch(macro("FILLER"), said)
            is_cued = is_cued and not (is_taken or (flags == ["plain"] and said in known_words()))
        if is_one and (is_cued or (flags == ["bare"] and not is_common)):
            value = own[0] if kind in ("person", "version") else str(compare(field, "=", own[0]))
            options.append((not is_cued, at, Token(kind, value)))
    return min(options)[2] if options else None


def _functions(today: date) -> dict[str, Callable[..., str]]:
    """Those that the grammar calls with `$`."""
    return {
        "number": lambda word: str(_NUMBERS.split().index(word) + 1),
        "span": lambda count, unit: f"{float(count) * _DAYS[unit]:g}",
        "day": partial(_day, today),
        "ago": lambda count, unit, period="day": PERIODS[period](_ago(today, count, unit)),
        "last": lambda name: str(days_in(name)[1]),
        "eve": lambda name: str(days_in(name)[0] - timedelta(1)),
        "is": lambda field, sign, *names: str(Compare(field, sign, (*names,))),
        "words": words_in,
        "join": join,
        "not": negate,
        "bound": lambda sign, named: named.replace("=", sign, 1),
    }


def _day(today: date, year: str, month: str, day: str = "") -> str:
    """A month or a quarter, or with `day` a day. With no year, it is the latest that has begun."""
    part = month if month.startswith("q") else f"{_MONTHS.split().index(month[:3]) + 1:02}"
    part += f"-{int(day):02}" if day else ""
    is_ahead = not year and days_in(f"{today.year}-{part}")[0] > today
    return f"{year or today.year - is_ahead}-{part}".upper()


def _ago(today: date, count: str, unit: str) -> date:
    if unit in ("month", "quarter", "year"):
        return months_after(today, -round(float(count) * round(_DAYS[unit] / 30.4)))
    if unit == "hour" and float(count) % 24:
        raise InputError("Periods are counted in whole days; ask about today or yesterday.")
    return today - timedelta(int(float(count) * _DAYS[unit]))


def words_in(field: str, text: str) -> str:
    if " and " in text and " or " not in text:
        return str(joined("and", (compare(field, "~", part) for part in text.split(" and "))))
    return str(compare(field, "~", *text.split(" or ")))


def join(word: str, first: str, second: str) -> str:
    """Two names of one field are alternatives with "and" too, if a bug can have only one."""
    one, other = (joined("and", parse_conditions([text])) for text in (first, second))
    if isinstance(one, Compare) and isinstance(other, Compare) and one.field == other.field:
        is_either = word == "or" or (word != "both" and one.field not in ("label", "title", "text"))
        if is_either and one.operator == other.operator and one.operator in ("=", "~"):
            return str(Compare(one.field, one.operator, one.values + other.values))
    return str(joined("or" if word == "or" else "and", (one, other)))


def negate(text: str) -> str:
    condition = joined("and", parse_conditions([text]))
    if isinstance(condition, Compare) and condition.operator in _NEGATED:
        return str(compare(condition.field, _NEGATED[condition.operator], *condition.values))  # type: ignore[arg-type]
    return str(Not(condition))
