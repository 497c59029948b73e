"""Straight lines across the map: line of sight, field of view, and a disc that slides."""
