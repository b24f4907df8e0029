"""Setting byleave up, and checking that it is."""
