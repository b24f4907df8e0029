"""Copying the whole database, every organisation's rows at once. So nothing here takes a scope."""
