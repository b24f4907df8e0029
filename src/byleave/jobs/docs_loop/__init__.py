"""One docs pull request for each source pull request, from its proposal to its end."""
