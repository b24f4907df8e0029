"""Every function decorated with `@tool` in a module here is served."""
