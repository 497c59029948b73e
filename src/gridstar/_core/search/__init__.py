"""The one best-first loop, its open lists, and reading a path out of its nodes."""
