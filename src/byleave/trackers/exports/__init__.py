"""Reading the files that trackers export."""
