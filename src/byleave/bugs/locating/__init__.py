"""Where in the code a bug is likely to be."""
