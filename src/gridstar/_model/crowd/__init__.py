"""Moves many units at once, so that they get past each other. Start with `planner.py`."""
