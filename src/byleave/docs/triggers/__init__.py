"""The kinds of change that ask for docs."""
