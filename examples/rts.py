"""Command soldiers, vehicles and boats on hills and lakes. It needs pygame.

    python examples/rts.py

The rules are in `games/rts.py`. A `TileMap` gives each kind of unit its grid, and one `Crowd` gets
them all past each other.
"""

from itertools import product

import pygame
from games.rts import BOAT, BUILDING, GRASS, PEAK, ROCK, RTS, SOLDIER, VEHICLE, WATER, WOODS

COLUMNS, ROWS, TILE, BAR, SQUADS, SEED = 80, 50, 14, 30, 4, 5
HELP = "Drag to select. Right button: move there. B: build at the pointer, or pull down."
GROUND = {WATER: "#1f4e79", GRASS: "#3f6b35", WOODS: "#1c3d20", ROCK: "#15151c"}
COLOURS = {SOLDIER: "gold", VEHICLE: "orangered", BOAT: "lightcyan"}
ROOF, SELECTED = "#b08d63", "white"


def pixels(x, y, width=1, height=1):
    return pygame.Rect(x * TILE, y * TILE, width * TILE, height * TILE)


def cell_under(point):
    return min(max(point[0] // TILE, 0), COLUMNS - 1), min(max(point[1] // TILE, 0), ROWS - 1)


def body(game, unit):
    """Return a unit's rectangle, part of the way through its step."""
    progress = min((game.frame - unit.set_off) / (unit.lands - unit.set_off), 1)
    x, y = pygame.Vector2(unit.came_from).lerp(game.crowd[unit], progress)
    return pixels(x, y, unit.kind.size, unit.kind.size).inflate(-4, -4)


class Controls:
    """The selection, and the box that is being dragged."""

    def __init__(self, game):
        self.game, self.selected, self.corner = game, [], None

    def box(self, point):
        return pygame.Rect(self.corner, (1, 1)).union((point, (1, 1)))

    def handle(self, event):
        game = self.game
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.corner = event.pos
        elif event.type == pygame.MOUSEBUTTONUP and self.corner:
            box, self.corner = self.box(event.pos), None
            self.selected = [unit for unit in game.crowd if box.colliderect(body(game, unit))]
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            game.order(self.selected, cell_under(event.pos))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_b:
            x, y = cell_under(pygame.mouse.get_pos())
            hit = [area for area in game.buildings if pygame.Rect(area).collidepoint(x, y)]
            if hit:
                game.demolish(hit[0])
            else:
                game.build((x - BUILDING // 2, y - BUILDING // 2))


def landscape(game):
    """Return a picture of the ground, in which higher is lighter."""
    picture = pygame.Surface((COLUMNS * TILE, ROWS * TILE))
    for x, y in product(range(COLUMNS), range(ROWS)):
        light = 0.4 * (game.heights[y][x] / PEAK) ** 2
        picture.fill(pygame.Color(GROUND[game.world[x, y]]).lerp("wheat", light), pixels(x, y))
    return picture


def draw(controls, screen, ground, font):
    game = controls.game
    screen.fill("black")
    screen.blit(ground, (0, 0))
    for building in game.buildings:
        pygame.draw.rect(screen, ROOF, pixels(*building), border_radius=3)
    for unit in controls.selected:
        pygame.draw.rect(screen, SELECTED, body(game, unit).inflate(2, 2), border_radius=6)
    for unit in game.crowd:
        pygame.draw.rect(screen, COLOURS[unit.kind], body(game, unit), border_radius=5)
    if controls.corner:
        pygame.draw.rect(screen, SELECTED, controls.box(pygame.mouse.get_pos()), width=1)
    screen.blit(font.render(HELP, True, "white"), (8, ROWS * TILE + 8))


def main():
    pygame.display.init()
    pygame.font.init()
    screen = pygame.display.set_mode((COLUMNS * TILE, ROWS * TILE + BAR))
    pygame.display.set_caption("RTS")
    game, clock = RTS(COLUMNS, ROWS, SEED, SQUADS), pygame.time.Clock()
    controls, ground, font = Controls(game), landscape(game), pygame.font.Font(size=22)
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            controls.handle(event)
        game.update()
        draw(controls, screen, ground, font)
        pygame.display.flip()
        clock.tick(60)
    pygame.quit()


if __name__ == "__main__":
    main()
