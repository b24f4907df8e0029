"""The names of the review's rules, so that a mistyped one is refused and not silently idle."""

_NAMES = {
    "secret": "token private-key password url-password jwt env-file scanner",
    "risky": "eval shell sql deserialize tls debugger conflict-marker planted-order todo",
    "lint": "syntax-error undefined-name format-string",
    "api": "removed added renamed changed",
    "tests": "deleted missing",
    "size": "large-change",
    "policy": "",
    "docs": "stale missing",
    "history": "undone-fix",
    "model": "logic edge-case concurrency security resource contract policy",
}
RULES = tuple(f"{family}.{name}" for family, names in _NAMES.items() for name in names.split())
# Others name rules in these: zizmor, the team's linters and the team itself.
_OPEN = ("risky", "lint", "policy")
_MIN_SIMILARITY = 0.8


def refuse_if_mistyped(selector: str) -> None:
    """Raises ValueError for a selector that matches none of `RULES`.

    In a family where others name rules too, only a near miss of a known name is refused.
    """
    from difflib import get_close_matches

    family, _, name = selector.partition(".")
    if "*" in family:
        return
    unknown = f"No rule is called `{selector}`"
    if family not in _NAMES:
        raise ValueError(f"{unknown}: each starts with one of {', '.join(_NAMES)}")
    names = _NAMES[family].split()
    if near := get_close_matches(name.lower(), names, 1, _MIN_SIMILARITY):
        raise ValueError(f"{unknown}: the nearest is `{family}.{near[0]}`")
    if family not in _OPEN:
        raise ValueError(f"{unknown}: after `{family}.` comes one of {', '.join(names)}")
