"""One module for each shape of secret. `guard.secrets` is the way in."""
