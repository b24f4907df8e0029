"""How two parameter lists differ, and which calls that breaks."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from byleave.code.api.model import ApiChange, Aspect, Parameter, Symbol

# The default of a stub, an overload or a field with a factory.
_UNSTATED = "..."
_SENTINEL = re.compile(r"(?i)(^|[._])(unset|missing|sentinel|not_?(set|given)|undefined|no_?value)")
_EMPTY = re.compile(r"None|\[\]|\{\}|(tuple|list|dict|set|frozenset)?\(\)")
# Too common to suggest that two parameters are one.
_PLAIN_DEFAULTS = ("None", "True", "False")


class Call(NamedTuple):
    positional: int
    keywords: frozenset[str]
    spread: bool
    """It also passes arguments that cannot be counted."""
    edited: bool
    """The change touched it, so its author has seen the new signature."""


class _Difference(NamedTuple):
    aspect: Aspect
    parameter: str
    words: str
    breaking: bool = True
    renamed_to: str | None = None
    types: tuple[str, str] = ("", "")


def similar(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.lower(), other.lower()).ratio() >= 0.6


def compare_parameters(was: Symbol, now: Symbol) -> Iterator[ApiChange]:
    if was.parameters is None or now.parameters is None or was.parameters == now.parameters:
        return
    differences = _differences(was.parameters, now.parameters)
    for aspect, name, words, breaking, renamed_to, types in differences:
        # A leading underscore marks a parameter as the library's own business.
        breaking = breaking and (aspect == "parameter-required" or not name.startswith("_"))
        yield ApiChange("changed", aspect, was, now, words, breaking, name, renamed_to, types=types)


def breaks_call(change: ApiChange, call: Call) -> bool:
    """Whether a change to a parameter breaks the call."""
    old = (change.old and change.old.parameters) or ()
    new = (change.new and change.new.parameters) or ()
    name = change.parameter or ""
    named = name in call.keywords
    if change.aspect in ("parameter-renamed", "parameter-positional-only"):
        return named
    if change.aspect in ("parameter-required", "parameter-default"):
        given = named or call.spread or name in _positions(new)[: call.positional]
        return not given and not (call.edited and change.aspect == "parameter-default")
    kind = next((one.kind for one in old if one.name == name), None)
    if kind == "keywords":
        return bool(call.keywords - {one.name for one in (*old, *new)})
    too_many = call.positional > len(_positions(new)) and "rest" not in _kinds(new)
    if kind == "rest":
        return too_many
    by_position = name in _positions(old)[: call.positional] and (too_many or not call.edited)
    return by_position or (named and change.aspect == "parameter-removed")


def _differences(old: Sequence[Parameter], new: Sequence[Parameter]) -> Iterator[_Difference]:
    pairs = _paired(old, new)
    had, has = _kinds(old), _kinds(new)
    for was in old:
        if now := pairs.get(was.name):
            yield from _altered(was, now, has)
        else:
            shown = {"rest": "*", "keywords": "**"}.get(was.kind, "") + was.name
            if _absorbed(was, old, new, has):
                words = f"no longer names the parameter `{shown}`"
                yield _Difference("parameter-removed", was.name, words, breaking=False)
            elif was.kind == "either" and "rest" in has and "rest" not in had:
                words = f"takes `{shown}` only by position"
                yield _Difference("parameter-positional-only", was.name, words)
            else:
                yield _Difference("parameter-removed", was.name, f"lost the parameter `{shown}`")
    kept = {now.name for now in pairs.values()}
    forwarded = {"rest", "keywords"} <= had
    for now in new:
        if now.name in kept:
            continue
        if now.required and not forwarded:
            words = f"has a new required parameter `{now.name}`"
            yield _Difference("parameter-required", now.name, words)
        else:
            words = f"has a new parameter `{now.name}`"
            yield _Difference("parameter-added", now.name, words, breaking=False)
    yield from _first_shift(old, new, pairs)


def _paired(old: Sequence[Parameter], new: Sequence[Parameter]) -> dict[str, Parameter]:
    """The new parameter for each old one, by the old name."""
    kinds = [[one.kind for one in side] for side in (old, new)]
    unnamed = kinds[0] == kinds[1] and set(kinds[0]) <= {"positional", "rest"}
    # Where callers cannot use the names, only a swap of the same ones says more than the order.
    if unnamed and {one.name for one in old} != {one.name for one in new}:
        return {was.name: now for was, now in zip(old, new, strict=True)}
    named = {one.name: one for one in new if not one.variadic}
    pairs = {was.name: named[was.name] for was in old if was.name in named and not was.variadic}
    fresh = [one for one in new if one.variadic or one.name not in pairs]
    for index, was in enumerate(old):
        for now in fresh if was.name not in pairs else ():
            if _same_parameter(was, now, in_place=now in new[index : index + 1]):
                pairs[was.name] = now
                fresh.remove(now)
                break
    return pairs


def _same_parameter(was: Parameter, now: Parameter, in_place: bool) -> bool:
    if was.variadic or now.variadic:
        return was.kind == now.kind
    if in_place and was.by_position and now.by_position:
        plain = was.default in _PLAIN_DEFAULTS
        alike = was.type == now.type and was.default == now.default and not plain
        if alike or was.kind == "positional" or (was.required and now.required):
            return True
    return was.by_position == now.by_position and similar(was.name, now.name)


def _absorbed(
    was: Parameter, old: Sequence[Parameter], new: Sequence[Parameter], has: Collection[str]
) -> bool:
    """Whether the calls that passed it are still accepted. `has` are the kinds in `new`."""
    if was.variadic:
        # Spelling out what used to be passed along is the usual reason to drop `**kwargs`.
        return bool({one.name for one in new} - {one.name for one in old})
    if was.kind == "positional":
        return "rest" in has
    return "keywords" in has and (was.kind == "keyword" or not was.required or "rest" in has)


def _altered(was: Parameter, now: Parameter, has: Collection[str]) -> Iterator[_Difference]:
    name = was.name
    if name != now.name and was.kind in ("either", "keyword"):
        words = f"renamed the parameter `{name}` to `{now.name}`"
        yield _Difference("parameter-renamed", name, words, "keywords" not in has, now.name)
    elif now.kind == "positional" and was.kind != "positional":
        yield _Difference("parameter-positional-only", name, f"takes `{name}` only by position")
    if was.by_position and now.kind == "keyword":
        words = f"takes `{name}` only by keyword"
        yield _Difference("parameter-keyword-only", name, words, "rest" not in has)
    if now.required and not was.required:
        had = "had a default" if was.default == _UNSTATED else f"defaulted to `{was.default}`"
        words = f"now requires `{now.name}`, which {had}"
        yield _Difference("parameter-required", now.name, words)
    elif was.required and not now.required:
        yield _Difference("parameter-default", name, f"no longer requires `{name}`", False)
    elif (was.value or was.default) != (now.value or now.default):
        before, after = was.value or was.default, now.value or now.default
        words = f"changed the default of `{now.name}`"
        if _UNSTATED not in (before, after):
            words += f" from `{before}` to `{after}`"
        yield _Difference("parameter-default", now.name, words, _default_differs(was, now))
    if was.type and now.type and was.type != now.type:
        words = f"changed the type of `{name}` from `{was.type}` to `{now.type}`"
        yield _Difference("parameter-type", name, words, breaking=False, types=(was.type, now.type))


def _default_differs(was: Parameter, now: Parameter) -> bool:
    """Whether the default changed, and is not just another spelling of the same behaviour."""
    before, after = was.value or was.default or "", now.value or now.default or ""
    if _UNSTATED in (before, after) or _SENTINEL.search(before) or _SENTINEL.search(after):
        return False
    if was.default == now.default and not (was.value and now.value):
        return False
    if before.removesuffix(".0") == after.removesuffix(".0"):
        return False
    # A flag that gains a third state, "not given", is still off by default.
    if (before, after) == ("False", "None") or all(map(_EMPTY.fullmatch, (before, after))):
        return False
    names = [re.fullmatch(r"(?:\w+\.)*_{0,9}([^\W\d]\w*)", text) for text in (before, after)]
    return not (names[0] and names[1] and names[0][1] == names[1][1])


def _first_shift(
    old: Sequence[Parameter], new: Sequence[Parameter], pairs: dict[str, Parameter]
) -> Iterator[_Difference]:
    """The first parameter that moved. One insertion shifts all the rest, and is one change."""
    before, after, has = _positions(old), _positions(new), _kinds(new)
    for index, name in enumerate(before):
        now = pairs.get(name)
        if now is None and not _absorbed(old[index], old, new, has):
            return
        if now and now.by_position and now.name not in after[index : index + 1]:
            words = f"moved `{name}` from position {index + 1} to {after.index(now.name) + 1}"
            if index < len(after) and after[index] not in before:
                words += f" by inserting `{after[index]}`"
            yield _Difference("parameter-moved", name, words)
            return
        if now and not now.by_position:
            return


def _positions(parameters: Sequence[Parameter]) -> list[str]:
    return [one.name for one in parameters if one.by_position]


def _kinds(parameters: Sequence[Parameter]) -> set[str]:
    return {one.kind for one in parameters}
