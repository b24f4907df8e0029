"""The use cases that every entry point shares."""
