"""Lines of the docs that still name what a change removed or renamed."""
