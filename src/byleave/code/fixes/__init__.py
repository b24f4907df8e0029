"""The bug fixes in a repository's history, and whether a change undoes one."""
