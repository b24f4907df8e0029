"""Reviewing pull requests."""
