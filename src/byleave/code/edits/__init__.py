"""Edits to text files that leave every other byte as it was."""
