"""GitHub and Gitea, behind one Protocol for reading and another for writing."""
