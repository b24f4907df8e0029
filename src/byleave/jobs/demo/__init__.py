"""Sample data for `byleave demo`. It goes through the same code as real data."""
