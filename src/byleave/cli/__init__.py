"""The command line: parse, wire and render."""
