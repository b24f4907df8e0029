"""From the URLs that people paste to a repository on a known forge."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from byleave.core.errors import InputError
from byleave.core.pull import Remote
from byleave.core.services import FORGES, HOSTED_FORGES, SAMPLE
from byleave.core.settings import Settings
from byleave.core.text import shorten

_NAME = re.compile(r"(?!\.\.?$)[\w.-]+", re.ASCII)
_HOST = re.compile(r"\w[\w.:-]*|::1")
_NUMBER = re.compile(r"([1-9][0-9]{0,9})(?:\.diff|\.patch)?")
_SCP_STYLE = re.compile(r"([\w.-]+@[\w.-]+|[\w-]+(?:\.[\w-]+)+):(?!\d+/)/?(.*)")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_ALIASES = {
    alias: forge.public_url.partition("://")[2]
    for forge in FORGES.values()
    for alias in forge.aliases
}
_SCHEMES = {"http", "https", "ssh", "git", SAMPLE.public_url.partition(":")[0]}
_URL = re.compile(rf"\s*<?(?:(?:{'|'.join(_SCHEMES)})://|[\w.-]+@[\w.-]+:)", re.IGNORECASE)
_PULL_WORDS = {forge.pull_path.rpartition("/")[2] for forge in FORGES.values()}
_PULL_SHAPE = "give one like https://github.com/OWNER/NAME/pull/12"
_REMOTE_SHAPE = "give one like https://github.com/OWNER/NAME"

URL_VARIABLES = " or ".join(forge.url_variable for forge in HOSTED_FORGES.values())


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
    return bool(_URL.match(text))


def parse_pull_url(url: str, settings: Settings) -> tuple[Remote, int]:
    problem = f"{_shown(url)} is not a pull request's URL; {_PULL_SHAPE}."
    remote, rest = _locate(url, settings, problem)
    if len(rest) < 2 or rest[0] not in _PULL_WORDS:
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
    *groups, name = full_name.lower().split("/")
    deep_enough = len(groups) == 1 or (groups and on.kind.has_subgroups)
    valid = deep_enough and all(map(_NAME.fullmatch, [*groups, name]))
    return Remote(on.forge, on.base_url, "/".join(groups), name) if valid else None


def configured_url(name: str, settings: Settings) -> str:
    """The web address that the forge's token is for. Empty when there is none."""
    forge, given = FORGES[name], settings.forge(name).url
    if not (given and forge.is_hosted):
        return given and forge.public_url
    place = _split(given)
    if place is None or place.scheme not in _DEFAULT_PORTS:
        raise InputError(
            f"{forge.url_variable} is not a web address; set it to one like https://HOST."
        )
    if place.authority == forge.public_url.partition("://")[2]:
        return forge.public_url
    url = "/".join([f"{place.scheme}://{place.authority}", *place.path])
    return url.removesuffix(f"/{forge.api_path}")


def _locate(url: str, settings: Settings, problem: str) -> tuple[Remote, list[str]]:
    """The repository, and the rest of the path."""
    place = _split(url)
    if place is None or len(place.path) < 2:
        raise InputError(problem)
    known = [Remote(name, configured_url(name, settings), "", "") for name in FORGES]
    known += [Remote(name, forge.public_url, "", "") for name, forge in FORGES.items()]
    # Two forges may share a host, one of them under a sub-path.
    for site in sorted(known, key=lambda site: -site.base_url.count("/")):
        if (path := _path_within(place, site)) is not None:
            name, rest = _divided(path) if site.kind.has_subgroups else (path[:2], path[2:])
            if remote := named_remote(site, "/".join(name).removesuffix(".git")):
                return remote, rest
            raise InputError(problem)
    raise InputError(
        f"{_shown(place.authority)} is not a configured forge; if you trust it, set "
        f"{URL_VARIABLES} to its address."
    )


def _divided(path: list[str]) -> tuple[list[str], list[str]]:
    """With subgroups, a `-` ends the repository's name."""
    end = path.index("-") if "-" in path else len(path)
    return path[:end], path[end + 1 :]


def _path_within(place: _Place, site: Remote) -> list[str] | None:
    base = _split(site.base_url)
    if base is None or base.host != place.host:
        return None
    if not site.kind.is_hosted and base.scheme != place.scheme:
        return None
    path = [part.lower() for part in place.path]
    if place.scheme in ("ssh", "git"):
        # SSH has a port of its own, and knows nothing of the web server's sub-path.
        return path if site.kind.has_subgroups else path[-2:]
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
    if parts.scheme not in _SCHEMES or not _HOST.fullmatch(host):
        return None
    port = None if port == _DEFAULT_PORTS.get(parts.scheme) else port
    path = [part for part in parts.path.split("/") if part]
    return _Place(parts.scheme, _ALIASES.get(host, host), port, path)


def _shown(url: str) -> str:
    """Without a password or a query, either of which may be a token."""
    return repr(shorten(re.sub(r"(?<![^/])[^/]*@|\?.*", "", url.strip()), 120))
