"""Opening a pull request from a branch of byleave's own."""

from byleave.approvals.pulls.kind import PullKind

KIND = PullKind()
