"""Reads users' own rows and arrays: to search them in place, or to copy them into a map."""
