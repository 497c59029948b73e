"""Reshapes a path that a search found: straighter cells, fewer points, or world positions."""
