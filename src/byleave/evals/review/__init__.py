"""Scores the reviewer on undone fixes, on clean changes and on AACR-Bench."""
