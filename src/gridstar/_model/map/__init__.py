"""The map: its shape, move rules, walls, costs, fences, portals and place in the world."""
