"""Data frames, tensors and byte strings are read by rows, or refused with the cause."""

import ctypes
import re
from pathlib import Path

import pytest
from forms import ArrayLike, numpy
from oracle import WALL

TEXT = [".#.", "...", "..."]  # Read by columns, the top row would be clear.
PLAN = [[int(tile == "#") for tile in row] for row in TEXT]
ROUND = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
COSTS = [[1, WALL, 1], [1, 1, 1], [1, 1, 1]]


def frame(rows, dtype=None):
    return pytest.importorskip("pandas").DataFrame(list(map(list, rows)), dtype=dtype)


def tensor(rows):
    return pytest.importorskip("torch").tensor(rows)


def strings(dtype):
    return numpy().array(list(map(list, TEXT)), dtype)


MAPS = {
    "frame of strings": (lambda: frame(TEXT), "."),
    "frame of categories": (lambda: frame(TEXT, "category"), "."),
    "frame of nullable integers": (lambda: frame(PLAN, "Int64"), 0),
    "frame with a missing value": (lambda: frame([[0, None, 0], *PLAN[1:]], "Int64"), 0),
    "frame of two types": (lambda: frame([[0, "#", 0], *PLAN[1:]]), 0),
    "frame with labels": (lambda: frame(TEXT).set_axis([2, 1, 0]).set_axis([*"abc"], axis=1), "."),
    "tensor": (lambda: tensor(PLAN), 0),
    "only __array__": (lambda: ArrayLike(PLAN), 0),
    "only __array__, of strings": (lambda: ArrayLike(strings("U1")), "."),
    "byte strings": (lambda: strings("S1"), b"."),
    "matrix of strings": (lambda: strings("U1").view(numpy().matrix), "."),
}


@pytest.mark.parametrize("name", MAPS)
def test_a_map_is_read_by_rows_and_its_cells_compare_as_plain_values(gs, name):
    make, floor = MAPS[name]
    cells = make()
    for passable in floor, {floor}, lambda value: value == floor:
        for moves in 4, 8:
            assert gs.astar(cells, (0, 0), (2, 0), passable=passable, moves=moves) == ROUND
        assert gs.astar(cells, (0, 0), (1, 0), passable=passable) is None
        assert gs.Grid(cells, passable=passable).to_costs().tolist() == COSTS
    assert gs.Grid(cells, lambda value: {floor: 1}.get(value)).to_costs().tolist() == COSTS


def test_a_missing_cost_is_a_wall(gs):
    grid = gs.Grid([[0] * 3] * 3)
    grid.set_costs(frame([[1, None, 1], *COSTS[1:]], "Int64"))
    assert grid.to_costs().tolist() == COSTS


@pytest.mark.parametrize(
    ("make", "passable", "cause"),
    [
        (lambda: strings("S1"), ".", r"no cell is a string.*b'\.'"),
        (lambda: strings("S1"), {".", "S"}, "no cell is a string"),
        (lambda: strings("U1"), b".", "no cell is a byte string"),
        (lambda: [row.encode() for row in TEXT], ".", r"no cell is a string.* is 46"),
        (lambda: strings("S1").view("u1"), ".", r"no cell is a string.* is 46"),
        (lambda: (ctypes.c_char * 3 * 3)(), ".", "no cell is a string"),
        (lambda: list(tensor(PLAN)), {0}, r"no cell is a number.* is tensor\(0\)"),
        (lambda: TEXT, {0, 2}, "no cell is a number"),
        (lambda: TEXT, range(3), "no cell is a number"),
    ],
)
def test_a_passable_that_no_cell_could_equal_is_refused(gs, make, passable, cause):
    with pytest.raises(TypeError, match=cause):
        gs.astar(make(), (0, 0), (2, 0), passable=passable)
    with pytest.raises(TypeError, match=cause):
        gs.Grid(make(), passable=passable)


@pytest.mark.parametrize(
    ("cells", "passable"), [([["#", "#"]], "."), ([[1, None]], {0, "."}), ([[None, None]], ".")]
)
def test_a_map_may_still_be_all_wall(gs, cells, passable):
    assert gs.astar(cells, (0, 0), (1, 0), passable=passable) is None
    assert gs.Grid(cells, passable=passable).render() == "##"


class OnAnotherDevice:
    def __array__(self, dtype=None, copy=None):
        raise RuntimeError("copy it to the host first")


@pytest.mark.parametrize(
    "call",
    [
        "gs.astar(array, (0, 0), (1, 1))",
        "gs.Grid(array)",
        "grid.block(array)",
        "grid.field(array)",
        "grid.paths(array)",
        "grid.to_cell_many(array)",
        "grid.path((0, 0), (1, 1), avoid=array)",
        "grid.path((0, 0), (1, 1), extra_cost=array)",
    ],
)
def test_an_array_that_cannot_be_read_is_refused_with_its_own_reason(gs, call):
    numpy()
    with pytest.raises(TypeError, match=r"OnAnotherDevice cannot be read.*copy it to the host"):
        eval(call, {"gs": gs, "grid": gs.Grid(PLAN), "array": OnAnotherDevice()})


def test_a_buffer_that_cannot_be_read_is_refused(gs):
    with pytest.raises(TypeError, match="sequence of rows"):
        gs.Grid(memoryview(b"....").cast("c", (2, 2)), passable=b".")


def test_pairs_may_be_an_array(gs):
    assert gs.Grid(PLAN).paths(ArrayLike([[(0, 0), (2, 0)]])) == [ROUND]


# The lines of docs/migrating.md, on the real libraries.

TMX = """<map version="1.10" tiledversion="1.11" orientation="orthogonal" renderorder="right-down"
 width="3" height="3" tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
<image source="rock.png" width="16" height="16"/></tileset>
<layer id="1" name="Walls" width="3" height="3">
<data encoding="csv">0,1,0,0,0,0,0,0,0</data></layer>
</map>"""


def documented_grid(gs, subject, **names):
    """Run the line that the page gives for a kind of level."""
    page = Path(__file__).parents[2] / "docs" / "migrating.md"
    if not page.exists():
        pytest.skip("the docs are absent")
    (line,) = re.findall(rf"^\|[^|]*{subject}[^|]*\| `([^`]*)`", page.read_text("utf-8"), re.M)
    return eval(line, {"Grid": gs.Grid, "load": gs.load, **names})


@pytest.fixture
def tmx(tmp_path):
    pytest.importorskip("PIL.Image").new("RGBA", (16, 16), "grey").save(tmp_path / "rock.png")
    (tmp_path / "level.tmx").write_text(TMX)
    return str(tmp_path / "level.tmx")


def test_the_line_for_pytmx(gs, tmx):
    grid = documented_grid(gs, "pytmx", level=pytest.importorskip("pytmx").TiledMap(tmx))
    assert grid.to_costs().tolist() == COSTS
    assert grid.to_cell((20, 4)) == (1, 0)


def test_the_line_for_arcade(gs, tmx):
    level = pytest.importorskip("arcade").load_tilemap(tmx, scaling=2, lazy=True)
    grid = documented_grid(gs, "TileMap", level=level)
    (rock,) = level.sprite_lists["Walls"]
    assert grid.to_costs().tolist() == COSTS[::-1]
    assert grid.to_world((1, 2)) == tuple(rock.position)


def test_the_line_for_a_surface(gs):
    pygame = pytest.importorskip("pygame")
    picture = pygame.Surface((3, 3), depth=32)
    picture.fill("white")
    picture.set_at((1, 0), (10, 20, 30))
    grid = documented_grid(gs, "Surface", picture=picture, pygame=pygame)
    assert grid.to_costs().tolist() == COSTS


def test_the_line_for_ldtk(gs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Collisions.csv").write_text("0,1,0,\n0,0,0,\n0,0,2\n")  # The last row has no end comma.
    assert documented_grid(gs, "LDtk").to_costs().tolist() == [*COSTS[:2], [1, 1, 3]]
