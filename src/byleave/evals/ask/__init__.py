"""Questions with known answers about the sample project."""
