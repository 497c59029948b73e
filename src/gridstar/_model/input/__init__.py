"""Reads what users pass in: rows, text, collections of cells, and the options of a query."""
