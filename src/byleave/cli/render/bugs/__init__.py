"""Answers about bugs, for a terminal, a spreadsheet or a printer."""
