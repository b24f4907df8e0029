"""Trackers: their exports, and their APIs."""
