"""Keeps secrets out, and keeps strangers' text inert."""
