"""Who someone is, what their role lets them do, and the keys that prove it."""
