"""The use cases around bugs."""
