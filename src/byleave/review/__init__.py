"""Turns a change into findings, coverage and a verdict."""
