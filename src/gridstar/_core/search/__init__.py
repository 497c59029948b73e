"""The one best-first loop, its two open lists, and reading a path out of its nodes."""
