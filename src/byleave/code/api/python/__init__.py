"""The public API of Python code, from its syntax alone."""
