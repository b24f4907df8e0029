"""`byleave bugs`."""

LISTED = {
    "aging": "Bugs that have been open for a long time.",
    "digest": "What to look at first.",
    "history": "A bug's changes and reopenings, oldest first.",
    "query": "Count, measure or list bugs by any condition.",
    "related": "A bug's links, and its likely duplicates.",
    "reopened": "Bugs that were reopened, the most often first.",
    "search": "Find reports of every type by words and filters.",
    "show": "One bug with its risk and comments.",
    "stats": "Counts of open and resolved bugs, and the days to resolve.",
    "trends": "Created, resolved and backlog by period, with spikes.",
}
"""The operations' commands, for `bugs --help`. To find them, it would have to load the store."""
