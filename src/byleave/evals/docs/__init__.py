"""Gold cases for the docs check and the draft, and the replay of a repository's history."""
