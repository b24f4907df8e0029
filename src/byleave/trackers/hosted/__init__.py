"""Issues on GitHub and Gitea."""
