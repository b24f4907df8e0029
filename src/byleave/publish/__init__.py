"""The only code that writes outside. It sends what was approved, unaltered and once."""
