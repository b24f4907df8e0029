"""One module for each command. Slow imports wait inside the functions, so help is instant."""
