"""Scoring bug answers against what a tracker itself recorded."""
