"""Turns the API's questions into searches: locks, pools, recipes and results."""
