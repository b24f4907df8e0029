"""A question that is used up piece by piece. What is left over was not understood."""

import re

GAP = "\x00"
_SMALL_WORDS = """
    a an the please pls kindly me us i we you my our your can could would will do does did done
    is are was were be been being am have has had there here what whats which that this these those
    it its tell show give get see let lets know want like need to of in on at for with about and
    currently current now right today so far just all any some still yet exactly overall
    ok okay hey hi hello thanks thank look take looking list display print find s re ve d ll got
    also then really actually moment present how than from as by they them their ones one
    exist exists left remain remaining
"""
FILLER = frozenset(_SMALL_WORDS.split())
_WORD = re.compile(r"[^\W_](?:[\w./+#-]*[\w+#])?")
QUOTED = r"\"([^\"]+)\"|“([^”]+)”|«([^»]+)»|`([^`]+)`|(?<!\w)'([^']+)'(?!\w)"
_NOT_A_PROJECT = r"(?!(?:utf|sha|iso|top|last|sprint|release|version|v|pr|cve|rfc|pep|sev)-)"
BUG_KEY = (
    rf"(?<![\w/.-])(?:{_NOT_A_PROJECT}[a-z][a-z0-9_]*-\d+|[a-z][\w-]*:(?:[a-z]\w*-)?\d+)"
    r"(?![\w/-]|\.\w)"
    r"|\b(?:bug|issue|ticket) (?:number |no\.? )?#?\d+\b(?![.-]\d)"
)
PATH = (
    r"(?<![\w/.:-])(?:[\w.@+-]*[/\\][\w./\\@+-]*[\w*]|[\w*@+.-]*[\w*]\.[a-z]\w{0,9}"
    r"|\.[a-z][\w.-]+\w"
    r"|(?-i:README|LICENSE|CHANGELOG|CONTRIBUTING|CODEOWNERS|Makefile|Dockerfile)|readme)(?![\w/:])"
)


class Words:
    def __init__(self, text: str) -> None:
        self.text = " ".join(text.replace("’", "'").split())

    def has(self, pattern: str) -> bool:
        return bool(_whole(pattern).search(self.text))

    def take(self, pattern: str) -> re.Match[str] | None:
        """The first match, of whole words and in any letter case."""
        found = _whole(pattern).search(self.text)
        if found:
            self.text = f"{self.text[: found.start()]}{GAP}{self.text[found.end() :]}"
        return found

    def take_all(self, pattern: str) -> list[re.Match[str]]:
        return list(iter(lambda: self.take(pattern), None))

    def take_quoted(self) -> str:
        found = self.take(QUOTED)
        return next(filter(None, found.groups())) if found else ""

    def take_keys(self) -> list[str]:
        keys = (
            re.sub(r"(?i)^\w+ (?:number |no\.? )?#?", "", one[0]) for one in self.take_all(BUG_KEY)
        )
        return list(dict.fromkeys(key if ":" in key else key.upper() for key in keys))

    def rest(self) -> list[str]:
        return content_words(self.text)


def content_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.lower() not in FILLER]


def is_english(text: str) -> bool:
    """By its small words, without those that other languages have too."""
    words = set(text.lower().split()) - {"a", "me", "on", "in", "do", "to", "i", "was", "as", "so"}
    return text.isascii() and bool(words & {*FILLER, "review", "who", "write"})


def unquoted(text: str) -> str:
    found = re.fullmatch(QUOTED, text.strip())
    return next(filter(None, found.groups())) if found else text.strip()


def _whole(pattern: str) -> re.Pattern[str]:
    # `re` keeps the last 512 patterns compiled, which is more than the rules have.
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)
