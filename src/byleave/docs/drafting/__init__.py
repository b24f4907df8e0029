"""The smallest edits that make the docs true again, and the checks that they must pass."""
