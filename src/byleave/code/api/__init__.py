"""Public APIs: what a commit offers, and what a change does to it. Start at `surface`."""
