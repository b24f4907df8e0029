"""Names for the sample organisation, which `byleave serve --demo` fills."""

from pathlib import Path

from byleave.core.pull import Remote
from byleave.core.settings import Settings

SAMPLE_ORG = "sample"
SAMPLE_BEGUN = "sample.begin"
"""Its first audit entry, which tells it from a real organisation of that name."""
SAMPLE_REMOTE = Remote("gitea", "sample://example.com", "sample", "shop")
"""A folder, on no forge. No setting or request can name this scheme, and no client speaks it."""


def sample_repository(settings: Settings) -> Path:
    return settings.home.absolute() / "sample" / "shop"


def sample_outbox(settings: Settings) -> Path:
    return settings.home.absolute() / "sample" / "outbox"
