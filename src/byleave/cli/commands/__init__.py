"""A module or a package for each command. Only the one that is asked for is imported."""

COMMANDS = {
    "review": "Review a pull request, a branch, a commit range, staged work or a patch.",
    "docs": "Check that the docs keep up with a change, and draft what is missing.",
    "bugs": "Load a tracker, and learn what is on fire, stale or duplicated.",
    "ask": "Ask about the repository, its pull requests, policies and bugs.",
    "chat": "Ask in a conversation that can be resumed.",
    "inbox": "Approve, edit or reject what byleave proposes to write.",
    "mute": "Silence a rule or a finding.",
    "audit": "List tool calls, decisions and writes.",
    "runs": "List, show, resume and cancel runs.",
    "jobs": "List, retry and dismiss the team server's jobs.",
    "mcp": "Serve byleave's tools to an MCP client.",
    "serve": "Run the team server.",
    "worker": "Work on the team server's queue.",
    "admin": "Add users, and look after the team server.",
    "eval": "Measure byleave on cases with known answers.",
    "init": "Write commented config files.",
    "doctor": "Check the setup, and say how to mend it.",
    "demo": "See byleave at work on a sample repository, offline.",
}
