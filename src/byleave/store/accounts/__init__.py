"""Who may use the server, and what each organisation has connected."""
