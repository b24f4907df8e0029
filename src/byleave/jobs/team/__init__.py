"""What an organisation decides for itself: who gets a proposal, caps and notices."""
