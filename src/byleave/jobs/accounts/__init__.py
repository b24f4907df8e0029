"""Using byleave as a team: signing in, users, and what an organisation connects."""
