"""Proposals and the decisions on them: what will be sent, and by whose leave."""
