"""A GitHub Enterprise Server for tests, over real git repositories, as strict as the real one.

Each module registers the routes of one job with `routing.route`.
"""

from tests.support.fake_github import accounts, comments, conversation, pulls, repositories, reviews
from tests.support.fake_github.server import FakeGitHub

__all__ = ["FakeGitHub", "accounts", "comments", "conversation", "pulls", "repositories", "reviews"]
