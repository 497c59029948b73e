"""Explore a dungeon whose monsters hunt you, and flee when they are hurt. It needs pygame.

    python examples/roguelike.py

The rules are in `games/roguelike.py`. `visible` lifts the fog, `path_to_any` explores, and a
`Field` and its `flee` steer the monsters.
"""

import pygame
from games.roguelike import HEALTH, Roguelike

COLUMNS, ROWS, TILE, BAR = 50, 30, 20, 32
HELP = "Arrows: step. Click: walk or attack. X: explore. Space: wait."
FLOOR, WALL = ("#232636", "#4d4633"), ("#474d69", "#a89868")  # As remembered, and as seen.
PLAYER, HUNTER, COWARD, TRAIL = "white", "tomato", "aquamarine", "gold"
KEYS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
    pygame.K_SPACE: (0, 0),
}


def square(cell):
    return pygame.Rect(cell[0] * TILE, cell[1] * TILE, TILE, TILE)


def cell_under(point):
    return point[0] // TILE, point[1] // TILE


class Controls:
    """Turns input into steps. A walk goes on by itself until a hunter is in view."""

    def __init__(self, game):
        self.game, self.find_way = game, None

    def handle(self, event):
        game = self.game
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.find_way = lambda: game.way_to(cell_under(event.pos))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_x:
            self.find_way = game.way_onward
        elif event.type == pygame.KEYDOWN and event.key in KEYS:
            (x, y), (dx, dy), self.find_way = game.player, KEYS[event.key], None
            game.step((x + dx, y + dy))

    def update(self):
        game, way = self.game, self.find_way and self.find_way()
        moves = bool(way) and len(way) > 1
        if moves:
            game.step(way[1])
        seen = [game.monsters[cell] for cell in game.in_view if cell in game.monsters]
        if not (moves and game.player == way[1] and all(monster.is_afraid for monster in seen)):
            self.find_way = None


def draw(game, screen, font, pointer):
    def letter(text, colour, cell):
        image = font.render(text, True, colour)
        screen.blit(image, image.get_rect(center=square(cell).center))

    screen.fill("black")
    for cell in game.explored:
        screen.fill(
            (FLOOR if game.grid.is_open(cell) else WALL)[cell in game.in_view], square(cell)
        )
    for cell in (game.way_to(pointer) or [])[1:]:
        pygame.draw.circle(screen, TRAIL, square(cell).center, 2)
    for cell in game.in_view & game.monsters.keys():
        letter("M", COWARD if game.monsters[cell].is_afraid else HUNTER, cell)
    letter("@", PLAYER, game.player)
    news = "You have died." if not game.health else HELP if game.monsters else "The level is clear."
    status = f"Health {game.health}/{HEALTH}    Monsters {len(game.monsters)}        {news}"
    screen.blit(font.render(status, True, "white"), (8, ROWS * TILE + 8))


def main():
    pygame.display.init()
    pygame.font.init()
    screen = pygame.display.set_mode((COLUMNS * TILE, ROWS * TILE + BAR))
    pygame.display.set_caption("Roguelike")
    pygame.key.set_repeat(200, 80)
    game, clock, font = Roguelike(COLUMNS, ROWS), pygame.time.Clock(), pygame.font.Font(size=24)
    controls = Controls(game)
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            controls.handle(event)
        controls.update()
        draw(game, screen, font, cell_under(pygame.mouse.get_pos()))
        pygame.display.flip()
        clock.tick(30)
    pygame.quit()


if __name__ == "__main__":
    main()
