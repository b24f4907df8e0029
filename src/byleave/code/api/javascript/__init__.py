"""The public API of TypeScript and JavaScript packages."""
