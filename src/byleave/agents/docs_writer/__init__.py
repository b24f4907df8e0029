"""Writes the prose that rules cannot."""
