"""What a caller may know about this server."""

import re

import msgspec

from byleave import __version__
from byleave.core.settings import all_settings
from byleave.guard.secrets import MASK
from byleave.tools.session import Session
from byleave.tools.texts import resource

_URL_HOST = re.compile(r"(\w+://)(?:.*@)?([^/?#]*).*", re.DOTALL)


@resource(None, "config://byleave", "application/json")
def configuration(session: Session) -> str:
    """The repositories in reach and the settings in force, without secrets."""
    settings: dict[str, dict[str, object]] = {}
    for setting in all_settings():
        value = session.settings.value(setting)
        if setting.secret and value:
            value = MASK
        elif isinstance(value, str) and (url := _URL_HOST.fullmatch(value)):
            value = url[1] + url[2]  # A gateway's key can be anywhere else in its URL.
        settings.setdefault(setting.section, {})[setting.name] = value
    facts = {"version": __version__, "repositories": session.reach(), "settings": settings}
    return msgspec.json.format(msgspec.json.encode(facts)).decode()
