"""Drafting docs, revising a draft, and proposing it."""
