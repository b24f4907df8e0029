"""From the URLs that people paste to a repository on a known forge."""

import re
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from byleave.core.errors import InputError
from byleave.core.pull import Remote
from byleave.core.settings import Settings
from byleave.core.text import shorten

GITHUB_COM = "https://github.com"

_NAME = re.compile(r"(?!\.\.?$)[\w.-]+", re.ASCII)
_HOST = re.compile(r"\w[\w.:-]*|::1")
_NUMBER = re.compile(r"([1-9][0-9]{0,9})(?:\.diff|\.patch)?")
_SCP_STYLE = re.compile(r"([\w.-]+@[\w.-]+|[\w-]+(?:\.[\w-]+)+):(?!\d+/)/?(.*)")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_ALIASES = dict.fromkeys(("www.github.com", "ssh.github.com", "api.github.com"), "github.com")
_PULL_SHAPE = "give one like https://github.com/OWNER/NAME/pull/12"
_REMOTE_SHAPE = "give one like https://github.com/OWNER/NAME"


class _Place(NamedTuple):
    scheme: str
    host: str
    port: int | None
    """None for the scheme's usual one."""
    path: list[str]

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.port else host


def is_url(text: str) -> bool:
    """Whether `text` names something on a host, and so is neither a folder nor a revision."""
    return bool(re.match(r"\s*<?(?:(?:https?|ssh|git)://|[\w.-]+@[\w.-]+:)", text, re.IGNORECASE))


def is_local(url: str) -> bool:
    """A proxy cannot reach this machine's own forge, and must not see its token."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def parse_pull_url(url: str, settings: Settings) -> tuple[Remote, int]:
    problem = f"{_shown(url)} is not a pull request's URL; {_PULL_SHAPE}."
    remote, rest = _locate(url, settings, problem)
    if len(rest) < 2 or rest[0] not in ("pull", "pulls"):
        raise InputError(problem)
    if not (number := _NUMBER.fullmatch(rest[1])):
        raise InputError(problem)
    return remote, int(number[1])


def is_pull_url(url: str, settings: Settings) -> bool:
    try:
        parse_pull_url(url, settings)
    except InputError:
        return False
    return True


def parse_remote_url(url: str, settings: Settings) -> Remote:
    """From a clone URL, or the URL of any of the repository's pages."""
    return _locate(url, settings, f"{_shown(url)} is not a repository's URL; {_REMOTE_SHAPE}.")[0]


def named_remote(on: Remote, full_name: str) -> Remote | None:
    """The repository `owner/name` on the same forge, if that is a possible name."""
    owner, _, name = full_name.lower().partition("/")
    valid = _NAME.fullmatch(owner) and _NAME.fullmatch(name)
    return Remote(on.forge, on.base_url, owner, name) if valid else None


def configured_url(forge: Literal["github", "gitea"], settings: Settings) -> str:
    """The web address that the forge's token is for. Empty when there is none."""
    given = settings.github.url if forge == "github" else settings.gitea.url
    if not given:
        return ""
    place = _split(given)
    if place is None or place.scheme not in _DEFAULT_PORTS:
        raise InputError(
            f"BYLEAVE_{forge.upper()}_URL is not a web address; set it to one like https://HOST."
        )
    if place.authority == "github.com":
        return GITHUB_COM
    path = place.path[:-2] if place.path[-2:] in (["api", "v1"], ["api", "v3"]) else place.path
    return "/".join([f"{place.scheme}://{place.authority}", *path])


def _locate(url: str, settings: Settings, problem: str) -> tuple[Remote, list[str]]:
    place = _split(url)
    if place is None or len(place.path) < 2:
        raise InputError(problem)
    known = [
        Remote("gitea", configured_url("gitea", settings), "", ""),
        Remote("github", configured_url("github", settings), "", ""),
        Remote("github", GITHUB_COM, "", ""),
    ]
    # Two forges may share a host, one of them under a sub-path.
    for site in sorted(known, key=lambda site: -site.base_url.count("/")):
        if (path := _path_within(place, site.base_url)) is not None:
            if remote := named_remote(site, "/".join(path[:2]).removesuffix(".git")):
                return remote, path[2:]
            raise InputError(problem)
    raise InputError(
        f"{_shown(place.authority)} is not a configured forge; if you trust it, set "
        "BYLEAVE_GITHUB_URL or BYLEAVE_GITEA_URL to its address."
    )


def _path_within(place: _Place, base_url: str) -> list[str] | None:
    base = _split(base_url)
    if base is None or base.host != place.host:
        return None
    path = [part.lower() for part in place.path]
    if place.scheme not in _DEFAULT_PORTS:
        # SSH has a port of its own, and knows nothing of the web server's sub-path.
        return path[-2:]
    prefix = [part.lower() for part in base.path]
    within = base.port == place.port and path[: len(prefix)] == prefix
    return path[len(prefix) :] if within else None


def _split(url: str) -> _Place | None:
    text = url.strip().removeprefix("<").removesuffix(">")
    if "://" not in text:
        scp = _SCP_STYLE.fullmatch(text)
        text = f"ssh://{scp[1]}/{scp[2]}" if scp else f"https://{text}"
    try:
        parts = urlsplit(text)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return None
    if parts.scheme not in ("http", "https", "ssh", "git") or not _HOST.fullmatch(host):
        return None
    port = None if port == _DEFAULT_PORTS.get(parts.scheme) else port
    path = [part for part in parts.path.split("/") if part]
    return _Place(parts.scheme, _ALIASES.get(host, host), port, path)


def _shown(url: str) -> str:
    """Without a password or a query, either of which may be a token."""
    return repr(shorten(re.sub(r"[^/]*@|\?.*", "", url.strip()), 120))
