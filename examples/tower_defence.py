"""Build a maze of towers that the creeps must walk through. It needs pygame.

    python examples/tower_defence.py

The rules are in `games/tower_defence.py`. One `Field` steers the creeps, `chokepoints` shades the
cells where a tower would seal their way, and `visible` gives each tower its field of fire.
"""

import pygame
from games.tower_defence import PRICE, RANGE, STRIDE, TowerDefence

COLUMNS, ROWS, TILE, BAR = 32, 19, 30, 32
HELP = f"Left button: build for {PRICE}. Right button: sell. Red cells would seal the way."
GROUND, ROCK, SHADE, LIT = "#1d2721", "#59605c", "#6e2a2a", "#34493b"
TOWER, CREEP, GATE, BASE, TRAIL = "deepskyblue", "orange", "orchid", "gold", "#66765f"


def square(cell):
    return pygame.Rect(cell[0] * TILE, cell[1] * TILE, TILE, TILE)


def cell_under(point):
    return point[0] // TILE, point[1] // TILE


def position(creep):
    return pygame.Vector2(square(creep.cell).center).lerp(
        square(creep.target).center, creep.progress / STRIDE
    )


def handle(game, event):
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        game.build(cell_under(event.pos))
    elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
        game.sell(cell_under(event.pos))


def draw_ground(game, screen, pointer):
    screen.fill(GROUND)
    is_site = game.can_build(pointer)
    if is_site or pointer in game.towers:
        for cell in game.grid.visible(pointer, RANGE):
            screen.fill(LIT, square(cell))
    for cell in game.chokepoints - {*game.gates, game.base}:
        screen.fill(SHADE, square(cell))
    for cell in [(x, y) for x in range(COLUMNS) for y in range(ROWS)]:
        if not game.grid.is_open(cell):
            pygame.draw.rect(screen, ROCK, square(cell).inflate(-2, -2), border_radius=5)
    for gate in game.gates:
        for cell in game.grid.path(gate, game.base, straight=True):
            pygame.draw.circle(screen, TRAIL, square(cell).center, 2)
        pygame.draw.rect(screen, GATE, square(gate), width=3)
    pygame.draw.rect(screen, BASE, square(game.base).inflate(-6, -6))
    if is_site:
        pygame.draw.circle(screen, TOWER, square(pointer).center, TILE / 3, width=2)


def draw(game, screen, font, pointer):
    draw_ground(game, screen, pointer)
    for tower in game.towers:
        pygame.draw.circle(screen, TOWER, square(tower).center, TILE / 3)
    for _, tower, creep in game.shots:
        pygame.draw.line(screen, "white", square(tower).center, position(creep), 2)
    for creep in game.creeps:
        pygame.draw.circle(screen, CREEP, position(creep), min(3 + creep.health, TILE / 3))
    status = f"Wave {game.wave}    Gold {game.gold}    Lives {game.lives}"
    screen.fill("black", (0, ROWS * TILE, COLUMNS * TILE, BAR))
    text = f"{status}        {HELP if game.lives else 'The base has fallen.'}"
    screen.blit(font.render(text, True, "white"), (8, ROWS * TILE + 8))


def main():
    pygame.display.init()
    pygame.font.init()
    screen = pygame.display.set_mode((COLUMNS * TILE, ROWS * TILE + BAR))
    pygame.display.set_caption("Tower defence")
    game, clock, font = TowerDefence(COLUMNS, ROWS), pygame.time.Clock(), pygame.font.Font(size=22)
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            handle(game, event)
        if game.lives and (game.towers or game.frame):  # The first tower starts the game.
            game.update()
        draw(game, screen, font, cell_under(pygame.mouse.get_pos()))
        pygame.display.flip()
        clock.tick(60)
    pygame.quit()


if __name__ == "__main__":
    main()
