"""Draw walls while hundreds of units find their way round them. It needs pygame.

    python examples/crowd.py

One `Field` steers every unit. The game only edits the grid, and the field catches up by itself.
"""

import math
import random

import pygame

from gridstar import Grid

COLUMNS, ROWS, TILE = 60, 36, 16
UNITS = 500
TITLE = "Left button: build. Right button: erase. Space: move the flag to the pointer."
GROUND, STONE, FLAG, WALKING, STUCK = "gray12", "gray62", "gold", "deepskyblue", "darkorange"


class Unit:
    """Glides from the centre of one cell to that of the next."""

    def __init__(self, grid, dice):
        self.cell = self.target = (0, dice.randrange(ROWS))
        self.position = pygame.Vector2(grid.to_world(self.cell))
        self.speed = TILE * dice.uniform(4, 10)
        # Units may share a cell, so each is drawn a little off its centre.
        self.offset = pygame.Vector2(dice.uniform(0, TILE / 3), 0).rotate(dice.uniform(0, 360))

    def update(self, grid, field, seconds):
        if not grid.is_open(self.target):
            self.target = self.cell
        centre = grid.to_world(self.target)
        self.position.move_towards_ip(centre, self.speed * seconds)
        if self.position == centre:
            self.cell = self.target
            self.target = field.next(self.cell) or self.cell


class Game:
    """A stream of units from the left edge to a flag."""

    def __init__(self, seed=None):
        self.dice = random.Random(seed)
        self.grid = Grid([[0] * COLUMNS] * ROWS, moves=8, cell_size=TILE)
        self.grid.block((14, 6, 2, 24))
        self.grid.block((42, 0, 2, 15))
        self.grid.block((42, 21, 2, 15))
        self.plant_flag((COLUMNS - 4, ROWS // 2))
        self.units = [Unit(self.grid, self.dice) for _ in range(UNITS)]
        self.arrivals = 0

    def plant_flag(self, cell):
        self.grid.unblock(cell)
        self.flag, self.field = cell, self.grid.field([cell])

    def cell_under(self, point):
        """Return the nearest cell, since a drag can leave the window."""
        x, y = self.grid.to_cell(point)
        return min(max(x, 0), COLUMNS - 1), min(max(y, 0), ROWS - 1)

    def handle(self, event):
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.plant_flag(self.cell_under(pygame.mouse.get_pos()))
        elif event.type == pygame.MOUSEBUTTONDOWN:
            left, right = event.button == pygame.BUTTON_LEFT, event.button == pygame.BUTTON_RIGHT
            self.paint(event.pos, (0, 0), build=left, erase=right)
        elif event.type == pygame.MOUSEMOTION:
            self.paint(event.pos, event.rel, build=event.buttons[0], erase=event.buttons[2])

    def paint(self, point, motion, *, build, erase):
        """Edit each cell that the pointer crossed on its way to a point, leaving no gaps."""
        motion = pygame.Vector2(motion)
        samples = math.floor(motion.length()) + 1
        for i in range(samples + 1):
            cell = self.cell_under(point - motion * i / samples)
            if erase:
                self.grid.unblock(cell)
            elif build and cell != self.flag:
                self.grid.block(cell)

    def update(self, seconds):
        for i, unit in enumerate(self.units):
            unit.update(self.grid, self.field, seconds)
            if unit.cell == self.flag:
                self.arrivals += 1
                self.units[i] = Unit(self.grid, self.dice)

    def draw(self, screen):
        screen.fill(GROUND)
        for y in range(ROWS):
            for x in range(COLUMNS):
                if not self.grid.is_open((x, y)):
                    screen.fill(STONE, (x * TILE, y * TILE, TILE, TILE))
        pygame.draw.circle(screen, FLAG, self.grid.to_world(self.flag), TILE * 0.7)
        for unit in self.units:
            colour = STUCK if self.field.cost(unit.cell) == math.inf else WALKING
            pygame.draw.circle(screen, colour, unit.position + unit.offset, TILE / 6)


def main():
    pygame.display.init()
    screen = pygame.display.set_mode((COLUMNS * TILE, ROWS * TILE))
    game, clock = Game(), pygame.time.Clock()
    playing = True
    while playing:
        for event in pygame.event.get():
            game.handle(event)
            if event.type == pygame.QUIT:
                playing = False
        game.update(clock.tick(60) / 1000)
        game.draw(screen)
        pygame.display.set_caption(f"{game.arrivals} arrived. {TITLE}")
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
