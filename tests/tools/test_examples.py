"""Runs the programs in examples/."""

import math
import os
import runpy
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.skipif(not EXAMPLES.is_dir(), reason="the examples are absent")


def load(name):
    """Return an example's names without running its `main`."""
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / name)))


def run(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


# crowd.py


@pytest.fixture
def pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame = pytest.importorskip("pygame")
    pygame.display.init()
    yield pygame
    pygame.quit()


@pytest.fixture
def crowd(gs, pygame):
    return load("crowd.py")


def drag(pygame, game, first, last, buttons):
    """Move the pointer between two cells in a single event, as a quick hand does."""
    start, end = (pygame.Vector2(game.grid.to_world(cell)) for cell in (first, last))
    motion = {"pos": tuple(end), "rel": tuple(end - start), "buttons": buttons}
    game.handle(pygame.event.Event(pygame.MOUSEMOTION, motion))


def play(game, seconds):
    """Let time pass, and return the cells that units were in."""
    visited = set()
    for _ in range(10 * seconds):
        game.update(0.1)
        visited |= {game.grid.to_cell(unit.position) for unit in game.units[::10]}
    return visited


def test_the_crowd_goes_round_a_new_wall(pygame, crowd):
    game = crowd.Game(seed=1)
    play(game, 1)
    drag(pygame, game, (30, -5), (30, crowd.ROWS - 2), buttons=(1, 0, 0))
    visited = play(game, 20)
    assert game.arrivals > 100
    assert {y for x, y in visited if x == 30} == {crowd.ROWS - 1}
    assert all(map(game.grid.is_open, visited))


def test_a_crowd_that_is_shut_out_waits_for_a_gap(pygame, crowd):
    game = crowd.Game(seed=1)
    screen = pygame.Surface((crowd.COLUMNS * crowd.TILE, crowd.ROWS * crowd.TILE))

    def shown():
        game.draw(screen)
        unit = game.units[-1]
        points = unit.position + unit.offset, game.grid.to_world((30, 9))
        return [screen.get_at((int(x), int(y))) for x, y in points]

    drag(pygame, game, (30, 0), (30, crowd.ROWS), buttons=(1, 0, 0))
    assert {x for x, _ in play(game, 1)} == {0}
    assert shown() == [pygame.Color(crowd.STUCK), pygame.Color(crowd.STONE)]

    click = {"pos": game.grid.to_world((30, 9)), "button": pygame.BUTTON_RIGHT}
    game.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, click))
    assert shown() == [pygame.Color(crowd.WALKING), pygame.Color(crowd.GROUND)]
    assert (30, 9) in play(game, 8)


def test_the_space_bar_moves_the_flag_to_the_pointer(pygame, crowd, monkeypatch):
    game = crowd.Game(seed=1)
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: game.grid.to_world((3, 3)))
    game.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
    play(game, 2)
    assert game.flag == (3, 3)
    assert game.arrivals > 0


def test_the_game_draws_frames_until_its_window_closes(pygame, crowd, monkeypatch):
    corners = []

    def flip():
        corners.append(pygame.display.get_surface().get_at((crowd.COLUMNS * crowd.TILE - 1, 0)))
        if len(corners) == 3:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip)
    crowd.main()
    assert corners == [pygame.Color(crowd.GROUND)] * 4


# tower_defence.py, roguelike.py, rts.py and games/


@pytest.fixture
def games(gs, monkeypatch):
    """Returns a function that loads an example which imports `games`, on this back end."""
    monkeypatch.syspath_prepend(EXAMPLES)
    yield load
    for name in [name for name in sys.modules if name.partition(".")[0] == "games"]:
        del sys.modules[name]


def click(pygame, example, cell, button=1):
    position = example.square(cell).center
    return pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button)


def test_towers_cannot_seal_the_way_and_the_last_gap_is_shaded(pygame, games):
    example = games("tower_defence.py")
    game = example.TowerDefence(example.COLUMNS, example.ROWS, seed=3)
    game.gold, column = 1000, [(12, y) for y in range(example.ROWS)]
    for cell in column:
        example.handle(game, click(pygame, example, cell))
    (gap,) = filter(game.grid.is_open, column)
    pygame.font.init()
    screen = pygame.Surface((1000, 700))
    example.draw(game, screen, pygame.font.Font(), (0, 0))
    assert screen.get_at(example.square(gap).topleft) == pygame.Color(example.SHADE)

    gold = game.gold
    for _ in range(250):
        game.update()
    assert game.gold > gold
    example.handle(game, click(pygame, example, column[0], pygame.BUTTON_RIGHT))
    assert gap not in game.chokepoints


def test_no_tower_shuts_a_creep_in(games):
    game = games("games/tower_defence.py").TowerDefence(12, 8, seed=1)
    for _ in range(300):
        game.autoplay()
        game.gold += 10
        game.build((game.dice.randrange(12), game.dice.randrange(8)))
        assert all(game.grid.is_open(creep.cell) for creep in game.creeps)
        assert all(game.to_base.cost(creep.target) < math.inf for creep in game.creeps)
    assert len(game.towers) > 30


def test_the_rogue_explores_the_whole_level_and_walks_back(pygame, games):
    example = games("roguelike.py")
    game = example.Roguelike(30, 20, seed=1)
    controls, home = example.Controls(game), game.player
    game.monsters.clear()
    for event in pygame.event.Event(pygame.KEYDOWN, key=pygame.K_x), click(pygame, example, home):
        controls.handle(event)
        while controls.find_way:
            controls.update()
        assert game.explored >= set(game.grid.reachable(home, math.inf))
    assert game.player == home


def test_a_monster_hunts_until_it_is_hurt_and_then_flees(games):
    rules = games("games/roguelike.py")
    game = rules.Roguelike(20, 10, seed=1)
    for _ in range(20):
        game.step(game.player)
    (beside,) = game.monsters
    assert game.health < rules.HEALTH
    for cell in [beside] * 2 + [game.player] * 9:
        game.step(cell)
    assert game.grid.distance(game.player, *game.monsters) > 2


def test_a_selected_squad_goes_where_it_is_sent_or_as_near_as_it_can(pygame, games, monkeypatch):
    example = games("rts.py")
    game = example.RTS(example.COLUMNS, example.ROWS, example.SEED, example.SQUADS)
    controls, boats, ashore = example.Controls(game), game.squads[2], (10, 24)
    box = example.body(game, boats[0]).unionall([example.body(game, boat) for boat in boats])
    for kind, position, button in [
        (pygame.MOUSEBUTTONDOWN, box.topleft, pygame.BUTTON_LEFT),
        (pygame.MOUSEBUTTONUP, box.bottomright, pygame.BUTTON_LEFT),
        (pygame.MOUSEBUTTONDOWN, example.pixels(*ashore).center, pygame.BUTTON_RIGHT),
    ]:
        controls.handle(pygame.event.Event(kind, pos=position, button=button))
    for _ in range(250):
        game.update()
    assert [*filter(game.crowd.arrived, game.crowd)] == boats
    assert {game.world[game.crowd[boat]] for boat in boats} == {example.WATER}
    lake = game.grids[example.BOAT].reachable(game.crowd[boats[0]], math.inf)
    assert game.crowd.at(min(lake, key=lambda cell: math.dist(cell, ashore))) in boats

    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: example.pixels(37, 42).center)
    for is_open in (False, True):
        controls.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_b))
        assert game.grids[example.VEHICLE].is_open((37, 42)) is is_open


def test_the_rts_plays_itself(core):
    game = load("games/rts.py").RTS(96, seed=1, squads=8)
    starts = dict(game.crowd)
    for _ in range(100):
        game.autoplay()
    assert game.buildings
    assert sum(game.crowd[unit] != cell for unit, cell in starts.items()) > 0.8 * len(starts)


@pytest.mark.parametrize("name", ["tower_defence.py", "roguelike.py", "rts.py"])
def test_a_game_draws_frames_until_its_window_closes(pygame, games, monkeypatch, name):
    lit = []

    def flip():
        lit.append(
            pygame.mask.from_threshold(pygame.display.get_surface(), "white", "gray9").count()
        )
        if len(lit) == 3:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", flip)
    games(name).main()
    assert len(lit) == 3
    assert all(lit)


def test_every_kind_of_colonist_gets_its_work_done(core):
    colony = load("games/colony.py").Colony(64, seed=1)
    for _ in range(40):
        colony.autoplay()
    assert min(colony.delivered, colony.replanned, colony.caught, colony.felled) > 5
    assert not colony.besiege().complete


# cluster.py


@pytest.fixture
def cluster(gs):
    pytest.importorskip("numpy")
    pytest.importorskip("distributed")
    return load("cluster.py")


def test_a_cluster_gets_the_grid_once_a_worker_and_finds_the_same_paths(gs, cluster, tmp_path):
    log = tmp_path / "unpickled"

    class LoggedGrid(gs.Grid):
        def __setstate__(self, state):
            super().__setstate__(state)
            with log.open("a") as file:
                print(os.getpid(), file=file)

    terrain, pairs = cluster.random_batch(side=16, queries=205)
    grid = LoggedGrid.from_costs(terrain.to_costs(), moves=8)
    grid.prepare()
    with cluster.local_cluster() as workers, cluster.Client(workers) as client:
        found = cluster.spread(client, grid, pairs, chunk=20)
        processes = client.run(os.getpid).values()

    assert found == grid.paths(pairs)
    assert None in found
    assert any(found)
    assert sorted(map(int, log.read_text().split())) == sorted(processes)


def test_the_cluster_example_sums_up_its_batch(core):
    pytest.importorskip("numpy")
    pytest.importorskip("distributed")
    grid, pairs = load("cluster.py").random_batch(side=32, queries=2500)
    paths = list(filter(None, grid.paths(pairs)))
    words = run("cluster.py", "--side", "32", "--queries", "2500").stdout.split()
    assert words[:3] == [str(len(paths)), "of", "2500"]
    assert float(words[-1].rstrip(".")) == pytest.approx(sum(p.cost for p in paths), abs=0.06)


# robot.py


@pytest.fixture
def robot(gs):
    pytest.importorskip("PIL")
    pytest.importorskip("yaml")
    return load("robot.py")


def test_the_robot_keeps_its_radius_from_every_wall(robot):
    grid = robot.load_flat()
    route = [grid.to_world(cell) for cell in robot.plan(grid, (0, 0), (6, 0), radius=0.2)]
    cells = [(x, y) for y in range(grid.height) for x in range(grid.width)]
    walls = [grid.to_world(cell) for cell in cells if not grid.is_open(cell)]
    samples = [
        (ax + (bx - ax) * i / 20, ay + (by - ay) * i / 20)
        for (ax, ay), (bx, by) in pairwise(route)
        for i in range(21)
    ]
    assert min(math.dist(sample, wall) for sample in samples for wall in walls) > 0.2


def test_a_robot_that_is_parked_by_a_wall_drives_off(robot):
    grid, start, goal = robot.load_flat(), (-0.87, 0), (6, 0)
    route = robot.plan(grid, start, goal, radius=0.2)
    assert (route[0], route[-1]) == (grid.to_cell(start), grid.to_cell(goal))
    assert all(grid.line_of_sight(*leg) for leg in pairwise(route))


@pytest.mark.usefixtures("robot")
def test_a_robot_too_wide_for_the_door_has_no_route():
    result = run("robot.py", "--radius", "0.6")
    assert result.returncode == 1
    assert "no route" in result.stderr


@pytest.mark.usefixtures("robot")
def test_the_robot_saves_a_picture_of_its_route(tmp_path):
    pytest.importorskip("matplotlib")
    result = run("robot.py", "--plot", tmp_path / "route.png")
    assert result.stdout.endswith(" m long.\n"), result.stderr
    assert (tmp_path / "route.png").read_bytes().startswith(b"\x89PNG")
