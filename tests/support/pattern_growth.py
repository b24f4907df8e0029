"""Finds a text on which a regular expression's work grows faster than the text.

The texts are made of the pattern's own parts. Work is this thread's CPU time, which others' load
does not add to, and only its ratio between two sizes is judged: sixteen times the text takes 16
times as long if the pattern is linear and 256 times if it is quadratic, and the line is at 64.
"""

import random
import re
import signal
import string
import time
from collections import deque
from contextlib import suppress
from re import _compiler, _constants, _parser

_SIZE, _TIMES, _MARGIN = 2000, 16, 4
_TEXTS, _SUSPECTS = 400, 6
# A repeat with a lower limit than this cannot make the work grow.
_LONG = 1000
# No text that is quicker than this at `_SIZE` can hide a quadratic term that matters.
_QUICK_SECONDS = 0.00015
# No linear pattern needs a tenth of this for `_LONG` characters. An exponential one never ends.
_STUCK_SECONDS = 0.3
_ENDINGS = ("", "\x01", "\x01\n", "x", "\n\x01")
_COMMON = "aA0 \n_-./\t\"'`é"
_REPEATS = (_constants.MAX_REPEAT, _constants.MIN_REPEAT, _constants.POSSESSIVE_REPEAT)
_MEMBERS = {}


class _TooLongError(Exception):
    pass


def slow_text(pattern, use, power=1):
    """The start, the repeated part and the end of a text that outgrows `power`, or None."""
    size = _SIZE if power == 1 else _SIZE // 8
    before = signal.getsignal(signal.SIGVTALRM)
    try:
        timed = [(_seconds(pattern, use, parts, size, 0.02), parts) for parts in _texts(pattern)]
        slowest = sorted(timed, reverse=True)[:_SUSPECTS]
        for parts in (parts for seconds, parts in slowest if seconds > _QUICK_SECONDS):
            if all(_grows(pattern, use, parts, power) for _ in range(3)):
                return parts
        return None
    finally:
        signal.signal(signal.SIGVTALRM, before)


def _grows(pattern, use, parts, power):
    size = _LONG if power == 1 else _SIZE // _TIMES // 2
    small = _seconds(pattern, use, parts, size, _STUCK_SECONDS)
    most = small * _MARGIN * _TIMES**power
    return small >= _STUCK_SECONDS or _seconds(pattern, use, parts, size * _TIMES, most) >= most


def _seconds(pattern, use, parts, size, limit):
    start, repeated, end = parts
    text = start + repeated * (size // len(repeated) + 1) + end
    text = text.encode() if isinstance(pattern.pattern, bytes) else text

    def stop(*_):
        # The timer counts ticks, and on a busy machine it is often early.
        if time.thread_time() - began >= limit:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            raise _TooLongError

    signal.signal(signal.SIGVTALRM, stop)
    began = time.thread_time()
    with suppress(_TooLongError):
        signal.setitimer(signal.ITIMER_VIRTUAL, limit, 0.01)
        if use in ("match", "fullmatch", "search"):
            getattr(pattern, use)(text)
        else:
            deque(pattern.finditer(text), 0)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.thread_time() - began


def _texts(pattern):
    """Matching texts, cut at a repeat, with the repeat or a stretch around it said many times."""
    tree = _parser.parse(pattern.pattern, pattern.flags)
    if not re.search(r"[*+]|,(\d{4,})?\}", str(pattern.pattern)):
        return []
    maker = _Maker(pattern, tree)
    found = {}
    for _ in range(min(12 + len(pattern.pattern) // 8, 80)):
        pieces, repeats = maker.sample()
        for first, last in repeats:
            before = maker.random.randint(0, first)
            after = maker.random.randint(last, len(pieces))
            for start, end in (
                *((first, last), (0, first), (0, last)),
                *((before, last), (first, after), (0, after), (last, after)),
            ):
                if repeated := "".join(pieces[start:end]):
                    found["".join(pieces[:start]), repeated, maker.random.choice(_ENDINGS)] = None
    if pattern.flags & re.MULTILINE:  # Its anchors match again only after a line break.
        found |= {(start, f"{repeated}\n", end): None for start, repeated, end in found}
    texts = list(found)
    maker.random.shuffle(texts)
    most = _TEXTS + min(len(pattern.pattern) // 3, 150)
    # The shorter the repeated part, the more often it fits.
    return sorted(texts[: 4 * most], key=lambda parts: len(parts[1]) // 8)[:most]


class _Maker:
    def __init__(self, pattern, tree):
        self.random = random.Random(pattern.pattern)
        self._tree, self._flags = tree, pattern.flags & ~re.VERBOSE
        source = pattern.pattern
        source = source.decode("latin-1") if isinstance(source, bytes) else source
        self._alphabet = sorted({*_COMMON, *(one for one in source if not one.isalnum())})
        self._members = {}

    def sample(self):
        """The pieces of a text that matches, or nearly, and where its long repeats are."""
        self._pieces, self._repeats, self._groups = [], [], {}
        # Parts that can match the same character are what makes a pattern try many ways.
        self._liked = self.random.choice((*_COMMON[:5], " ", self.random.choice(self._alphabet)))
        self._add(self._tree)
        return self._pieces, self._repeats

    def _add(self, items):
        for item in items:
            kind, value = item
            first = len(self._pieces)
            if kind is _constants.LITERAL:
                self._pieces.append(chr(value))
            elif kind in (_constants.IN, _constants.ANY, _constants.NOT_LITERAL):
                self._pieces.append(self._member(item))
            elif kind in _REPEATS:
                self._repeat(*value)
            elif kind is _constants.BRANCH:
                self._add(self.random.choice(value[1]))
            elif kind is _constants.SUBPATTERN:
                self._add(value[3])
                self._groups[value[0]] = "".join(self._pieces[first:])
            elif kind is _constants.GROUPREF:
                self._pieces.append(self._groups.get(value, ""))
            elif kind is _constants.ATOMIC_GROUP:
                self._add(value)
            elif kind in (_constants.ASSERT, _constants.ASSERT_NOT) and self.random.random() < 0.5:
                self._add(value[1])

    def _repeat(self, least, most, body):
        first = len(self._pieces)
        for _ in range(max(least, self.random.random() < 0.6)):
            self._add(body)
        if most >= _LONG:
            self._repeats.append((first, len(self._pieces)))

    def _member(self, item):
        if id(item) not in self._members:
            members = _members(self._tree.state, item, self._flags)
            self._members[id(item)] = [c for c in members if c in self._alphabet] or members[:1]
        members = self._members[id(item)]
        is_liked = self._liked in members and self.random.random() < 0.7
        return self._liked if is_liked else self.random.choice(members)


def _members(state, item, flags):
    """Some of the characters that one step of a pattern takes."""
    kind, value = item
    if (key := (str(item), flags)) not in _MEMBERS:
        one = _compiler.compile(_parser.SubPattern(state, [item]), flags)
        named = [part for _, part in value] if kind is _constants.IN else []
        codes = [part[0] if isinstance(part, tuple) else int(part or 0) for part in named]
        chars = {*_COMMON, *string.punctuation, *map(chr, codes)}
        coded = str if one.flags & re.UNICODE else str.encode
        _MEMBERS[key] = sorted(char for char in chars if one.match(coded(char))) or ["a"]
    return _MEMBERS[key]
