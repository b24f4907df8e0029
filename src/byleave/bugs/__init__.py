"""What a tracker's reports say: loading them, changing them, and the figures."""
