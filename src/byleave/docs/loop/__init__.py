"""The rules of a docs pull request: what a comment means, and what is said back."""
