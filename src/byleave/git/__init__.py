"""Git plumbing. Reads objects, and never runs anything that a repository configures."""
