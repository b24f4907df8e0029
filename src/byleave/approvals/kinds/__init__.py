"""One module for each kind of proposal, named after it, with a `KIND`."""
