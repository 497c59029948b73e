"""Pictures, checked by the colours that land on the page."""

import sys

import pytest

matplotlib = pytest.importorskip("matplotlib")
matplotlib.use("Agg")
plt = pytest.importorskip("matplotlib.pyplot")
np = pytest.importorskip("numpy")
Image = pytest.importorskip("PIL.Image")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def colours_at(ax, *points):
    """Return the RGB at each position on the axes."""
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1]
    return [tuple(pixels[int(y), int(x), :3].tolist()) for x, y in ax.transData.transform(points)]


def legend_of(ax):
    """Return the legend's handles by their labels."""
    return {handle.get_label(): handle for handle in ax.get_legend().legend_handles}


def shows(ax, **labels):
    """Return whether each position has the colour that the legend gives its label."""
    swatches = [legend_of(ax)[name.replace("_", " ")].get_facecolor()[:3] for name in labels]
    return np.allclose(colours_at(ax, *labels.values()), 255 * np.array(swatches), atol=2)


def test_walls_and_terrain_have_the_colours_in_the_legend(gs):
    ax = gs.plot.draw(gs.Grid.from_costs([[1, 5, 1], [None, 1, 2]]))
    assert shows(ax, cost_1=(0, 0), cost_5=(1, 0), wall=(0, 1), cost_2=(2, 1))
    assert len(set(colours_at(ax, (0, 0), (1, 0), (0, 1), (2, 1)))) == 4


@pytest.mark.parametrize("y_up", [False, True])
def test_row_0_is_on_top_unless_y_is_up(gs, y_up):
    ax = gs.plot.draw(gs.Grid([[1], [0]], y_up=y_up))
    assert shows(ax, wall=(0, 0))
    assert ax.yaxis_inverted() != y_up


@pytest.mark.parametrize("side", [4, 101])
@pytest.mark.parametrize("moves", ["odd-r", "even-r", "odd-q", "even-q"])
def test_hexes_are_shifted_as_their_layout_says(gs, moves, side):
    grid = gs.Grid([[0] * side] * side, moves=moves)
    grid.block((1, 1))
    ax = gs.plot.draw(grid)
    ax.set(xlim=(0, 3), ylim=(0, 3))
    centre = 1.5 if moves.startswith("odd") else 1.0
    points = [(centre + step, 1) for step in (-0.7, -0.3, 0.3, 0.7)]
    colours = colours_at(ax, *(point[:: 1 if moves.endswith("r") else -1] for point in points))
    assert [sum(colour) < 300 for colour in colours] == [False, True, True, False]


def test_a_field_shades_only_the_cells_with_a_route(gs):
    grid = gs.Grid([[0, 0, 0, 1, 0]])
    ax = gs.plot.draw(grid, field=grid.field([(0, 0)]))
    assert shows(ax, field_0=(0, 0), field_2=(2, 0), wall=(3, 0))
    assert colours_at(ax, (4, 0)) == [(255, 255, 255)]


def test_a_search_shows_its_sets_and_then_its_path(gs):
    grid = gs.Grid([[0] * 6])
    search = grid.search((0, 0), (5, 0))
    search.step(2)
    ax = gs.plot.draw(grid, search=search)
    assert shows(ax, closed_set=(1, 0), open_set=(2, 0))
    assert "path" not in legend_of(ax)
    search.step(100)
    assert "path" in legend_of(gs.plot.draw(grid, search=search))


def test_a_fence_lies_between_its_cells_and_a_ledge_points_the_way_over(gs):
    grid = gs.Grid([[0] * 4] * 2)
    grid.add_fence((0, 0), (1, 0))
    grid.add_fence((2, 1), (3, 1), one_way=True)
    ax = gs.plot.draw(grid)
    colours = colours_at(ax, (0.5, 0.3), (0.6, 0), (2.4, 1), (2.6, 1))
    assert [colour == (0, 0, 0) for colour in colours] == [True, False, True, False]
    assert set(legend_of(ax)) == {"fence", "one way"}


def test_a_barred_step_is_marked_inside_the_cell_that_it_leaves(gs):
    grid = gs.Grid([[0] * 4] * 2, moves=8)
    grid.set_step_factor((0, 0), (1, 0), gs.WALL)
    grid.set_step_factor((2, 1), (1, -1), gs.WALL)
    grid.set_step_factor((3, 1), (-1, 0), 5)
    ax = gs.plot.draw(grid)
    colours = colours_at(ax, (0.4, 0), (0.6, 0), (2.28, 0.72), (2.6, 1))
    assert [colour == (0, 0x72, 0xB2) for colour in colours] == [True, False, True, False]
    assert set(legend_of(ax)) == {"barred step"}


def test_the_path_has_a_gap_at_a_portal(gs):
    grid = gs.Grid([[0, 0, 1, 1, 1, 0, 0]] * 3)
    grid.add_portal((1, 1), (5, 1))
    ax = gs.plot.draw(grid, grid.path((0, 1), (6, 1)))
    assert shows(ax, wall=(3, 1))
    assert colours_at(ax, (0.5, 1), (5.5, 1)) == [(0xD5, 0x5E, 0)] * 2
    assert "portal" in legend_of(ax)


def test_a_partial_path_does_not_claim_a_goal(gs):
    grid = gs.Grid([[0, 0, 1, 0]])
    ax = gs.plot.draw(grid, grid.path((0, 0), (3, 0), partial=True))
    assert list(legend_of(ax)) == ["wall", "path", "start", "stops short"]


def test_given_axes_are_used(gs):
    ax = plt.figure().add_subplot()
    assert gs.plot.draw(gs.Grid([[1]]), [], ax=ax) is ax
    assert len(plt.get_fignums()) == 1


def test_wrong_arguments_are_refused(gs):
    grid, other = gs.Grid([[0, 0]]), gs.Grid([[0]])
    with pytest.raises(TypeError, match=r"grid must be a gridstar\.Grid"):
        gs.plot.draw([[0, 0]])
    with pytest.raises(ValueError, match="off the map"):
        gs.plot.draw(grid, [(0, 0), (0, 1)])
    with pytest.raises(ValueError, match="another size"):
        gs.plot.draw(grid, field=other.field([(0, 0)]))
    with pytest.raises(ValueError, match="another size"):
        gs.plot.draw(grid, search=other.search((0, 0), (0, 0)))


def test_a_title_stays_text(gs, tmp_path):
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        gs.plot.save(tmp_path / "a.svg", gs.Grid([[0]]), title=r"$\nope$ <b>.map")
    assert r"$\nope$ &lt;b&gt;.map</text>" in (tmp_path / "a.svg").read_text("utf-8")


@pytest.mark.parametrize("last_cell", [0, 1])
def test_an_animation_saves_as_a_gif_and_leaves_the_search_alone(gs, tmp_path, last_cell):
    search = gs.Grid([[0] * 10 + [last_cell, 0]]).search((0, 0), (11, 0))
    gs.plot.animate(search, frames=4).save(tmp_path / "a.gif", writer="pillow", dpi=30)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 5  # The start, then four slices; the pause merges with the last.
    assert not search.closed


def test_a_missing_matplotlib_names_the_extra(gs, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "gridstar.plot", raising=False)
    monkeypatch.delitem(vars(gs), "plot", raising=False)
    with pytest.raises(ImportError, match=r"gridstar\[plot\]"):
        gs.plot.draw(gs.Grid([[0]]))
