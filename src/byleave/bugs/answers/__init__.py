"""Questions about a tracker. Each takes a `Caller`, and most take a `Filter`."""
