"""How each kind of proposal is sent: a module named after it, with an `open_channel`."""
