from tests.support.trackers import jira, saved

__all__ = ["jira", "saved"]
