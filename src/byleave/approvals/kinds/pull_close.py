"""Closing a pull request that byleave opened."""

from byleave.approvals.pulls.kind import PullKind

KIND = PullKind()
