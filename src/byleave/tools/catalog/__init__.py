"""Every function decorated with `@tool`, `@resource` or `@prompt` in a module here is served."""
