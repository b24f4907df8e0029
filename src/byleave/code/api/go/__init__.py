"""The public API of Go modules."""
