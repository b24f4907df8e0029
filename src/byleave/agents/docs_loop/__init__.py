"""The graph that sees a docs pull request through to its end."""
