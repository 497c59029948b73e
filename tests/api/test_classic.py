"""The other names that tutorial code uses."""

import importlib

import maps
import pytest
import textbook


@pytest.fixture
def classic(gs):
    return importlib.import_module("gridstar.classic")


def test_find_path_gives_shortest_paths_in_rows_and_columns(classic, dice):
    for _ in range(100):
        by_column = maps.noise(dice, 5, 9)
        finder = classic.AStar(list(zip(*by_column, strict=True)))
        start, end = ((dice.randrange(5), dice.randrange(9)) for _ in range(2))
        path, expected = finder.find_path(start, end), textbook.astar(by_column, start, end)
        if expected is None:
            assert path is None
        else:
            assert (path[0], path[-1], len(path)) == (start, end, len(expected))
            assert all(finder.is_valid(*point) for point in path[1:])


def test_later_edits_to_the_grid_count(classic):
    plan = [[0, 0, 0]]
    finder = classic.AStar(plan)
    assert finder.find_path((0, 0), (0, 2)) == [(0, 0), (0, 1), (0, 2)]
    plan[0][1] = 1
    assert finder.find_path((0, 0), (0, 2)) is None


def test_the_class_has_the_attributes_that_tutorials_give_it(classic):
    plan = [[0, 1, 0], [0, 0, 0]]
    finder = classic.AStar(plan)
    assert finder.grid is plan
    assert (finder.rows, finder.cols) == (2, 3)
    assert sorted(finder.directions) == [(-1, 0), (0, -1), (0, 1), (1, 0)]
    assert finder.heuristic((1, 5), (4, 1)) == classic.heuristic((1, 5), (4, 1)) == 7
    assert finder.is_valid(1, 2)
    assert not any(finder.is_valid(*point) for point in [(0, 1), (2, 1), (-1, 0), (0, 3)])


def test_changing_directions_raises_and_points_to_grid(classic):
    finder = classic.AStar([[0]])
    with pytest.raises(TypeError, match="Grid"):
        finder.directions = [(1, 1)]
    with pytest.raises(TypeError, match="Grid"):
        finder.directions.append((1, 1))


@pytest.mark.parametrize("method", ["heuristic", "is_valid"])
def test_overriding_a_method_raises_and_points_to_grid(classic, method):
    with pytest.raises(TypeError, match="Grid"):
        type("Custom", (classic.AStar,), {method: lambda *_: 0})
    with pytest.raises(TypeError, match="Grid"):
        setattr(classic.AStar([[0]]), method, lambda *_: 0)


def test_a_subclass_may_add_to_the_class(classic):
    class Named(classic.AStar):
        name = "scout"

    assert Named([[0, 0]]).find_path((0, 0), (0, 1)) == [(0, 0), (0, 1)]


def test_neighbours_come_in_the_textbook_order(classic, dice):
    plan = maps.noise(dice, 6, 4)
    for node in ((x, y) for x in range(-1, 7) for y in range(-1, 5)):
        assert classic.get_neighbors(node, plan) == textbook.get_neighbors(node, plan)


def test_reconstruct_path_runs_from_the_start(classic):
    assert classic.reconstruct_path({"c": "b", "b": "a"}, "c") == ["a", "b", "c"]
    assert classic.reconstruct_path({"b": "a", "a": None}, "b") == ["a", "b"]
    assert classic.reconstruct_path({}, "a") == ["a"]


def test_reconstruct_path_refuses_a_loop(classic):
    with pytest.raises(ValueError, match="loop"):
        classic.reconstruct_path({"a": "b", "b": "a"}, "a")
