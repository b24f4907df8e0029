"""Recognising risky code. `rules` is the table; the rest reads calls and strings for it."""
