"""The three formats in which model servers are spoken to."""
