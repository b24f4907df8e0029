"""Trackers and their bugs."""
