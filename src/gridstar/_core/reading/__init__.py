"""Reads the rows and arrays that users pass in, for `Grid` to copy or for `astar` to search."""
