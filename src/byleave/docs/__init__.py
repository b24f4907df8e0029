"""Whether a change needs docs, where they belong, and which lines it made stale."""
