"""The rules of four small games, with no screen. The playable examples and the benchmark use them.

Each game takes a size and a seed, and has an `autoplay` method that plays one frame by itself.
"""
