"""The programs of the `scanners` extra. They see copies of the changed files, and send nothing."""
