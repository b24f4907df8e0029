"""Edits, replies, reactions and labels on a pull request that byleave opened."""

from byleave.publish.pulls import open_channel

__all__ = ["open_channel"]
