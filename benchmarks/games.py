"""Times the frames of whole games, which play themselves with no screen."""

import importlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from time import perf_counter

from .timing import duration

# By path, as the examples are no package.
sys.path.append(str(Path(__file__).parents[1] / "examples"))

HEADER = ["Game", "Map", "Mean frame", "Worst frame"]
GAMES = {  # Each one's module, class and sides.
    "Tower defence": ("games.tower_defence", "TowerDefence", (64, 256, 1024)),
    "Roguelike": ("games.roguelike", "Roguelike", (64, 256, 1024)),
    "Colony": ("games.colony", "Colony", (64, 256, 512, 1024)),
    "RTS": ("games.rts", "RTS", (256, 512)),
}
FRAMES, ROUNDS, SEED = 100, 3, 1


def frame_times(game, frames: int) -> list[float]:
    times = []
    for _ in range(frames):
        began = perf_counter()
        game.autoplay()
        times.append(perf_counter() - began)
    return times


def rows(
    chosen: Callable[[str], object] = bool, frames: int = FRAMES, rounds: int = ROUNDS
) -> Iterator[list[str]]:
    """Every round plays the same game from its first frame, and each frame keeps its best time."""
    for name, (module, kind, sides) in GAMES.items():
        for side in sides:
            if chosen(f"{name} {side}"):
                new_game = getattr(importlib.import_module(module), kind)
                played = [frame_times(new_game(side, seed=SEED), frames) for _ in range(rounds)]
                best = [min(times) for times in zip(*played, strict=True)]
                yield [name, f"{side}²", duration(mean(best)), duration(max(best))]
