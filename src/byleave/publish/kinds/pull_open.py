"""Opening a pull request from a branch of byleave's own."""

from byleave.publish.pulls import open_channel

__all__ = ["open_channel"]
