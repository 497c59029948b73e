"""`load` itself, and the formats that are plain text: Moving AI, drawings, tables and JSON."""

import json
import math
import subprocess
import sys

import pytest

W = math.inf
MAP = [[1, W, 1], [1, 1, W]]
HEADER = "type octile\nheight 2\nwidth 3\nmap\n"
CLEAN = {
    "a.map": HEADER + ".@G\nS.T\n",
    "a.txt": ".#.\n..X\n",
    "digits.txt": "010\n001\n",
    "spaced.txt": ". # .\n. . #\n",
    "numbers.txt": "0 10 0\n0 0 2.5\n",
    "a.csv": "0,1,0\n0,0,7\n",
    "semicolons.csv": "0;1;0\n0;0;7\n",
    "a.tsv": "0\t1\t0\n0\t0\t7\n",
    "a.json": "[[0, 1, 0],\n[false, 0.0, 7]]\n",
    "strings.json": '[".#.",\n"..#"]\n',
}
HABITS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: f"\n \n{text}\n\t\n",
    "no last line end": str.rstrip,
    "spaces before": lambda text: "  " + text.replace("\n", "\n  "),
    "tab before": lambda text: "\t" + text.replace("\n", "\n\t"),
    "spaces after": lambda text: text.replace("\n", "  \n"),
}
SCENARIO = "0\tmaps/old/a.map\t3\t2\t0\t0\t1\t1\t2.00\n"


@pytest.fixture
def load(gs, tmp_path):
    def write_and_load(name, text, *costs, **options):
        (tmp_path / name).write_bytes(text.encode())
        return gs.load(tmp_path / name, *costs, **options)

    return write_and_load


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", CLEAN)
def test_a_file_as_people_save_it_gives_the_same_grid(load, name, habit):
    assert load(name.upper(), HABITS[habit](CLEAN[name])).to_costs().tolist() == MAP


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "0,1,0,\n0,0,1,\n"),
        ("a.csv", " 0 , 1,0\n 0,0 , 1\n"),
        ("a.csv", '"0","1","0"\n"0","0","1"\n'),
        ("a.csv", ",,\n0,1,0\n0,0,1\n,,\n"),
        ("a.csv", "0.0e+00,1.0e+00,-0\n+0,0.,inf\n"),
        ("a.csv", "0,1,0\r\r\n0,0,1\r\r\n"),
        ("a.tsv", "0\t1\t0\t\n0\t0\t1\t\n"),
        ("a.txt", "010,\n001,\n"),
        ("a.txt", "0;12;0\n0;0;1\n"),
        ("a.txt", ". 1 .\n. . 1\n"),
        ("a.csv", "0;1,5;0,0\n0;0;,5\n"),
        ("a.csv", "0;1.000;0\n0;0;1.5\n"),
        ("a.csv", "0;1,000;0\n0;0;1,5\n"),
        ("a.csv", "0;0.500;0\n0;0;1,5\n"),
        ("a.map", HEADER + "gos\n..w\n"),
        ("a.map", "TYPE octile\nwidth 3\nheight 2\nmap\n.O.\n..W\n"),
    ],
)
def test_other_spellings_give_the_same_grid(load, name, text):
    assert load(name, text).to_costs().tolist() == MAP


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.map", "", "ends before its header"),
        ("a.map", "My map\n" + HEADER + "...\n...", "line 1 is 'My map'"),
        ("a.map", HEADER.replace("width", "height") + "...\n...", "line 3 is 'height 3'"),
        ("a.map", HEADER + "...\n..", "line 6 has 2 cells, but the header says 3"),
        ("a.map", HEADER + "...\n", "says 2 rows, but there are 1"),
        ("a.map", HEADER + "...\n...\n...", "says 2 rows, but there are 3"),
        ("a.map", "\n" + HEADER + "...\n..?", "line 7, cell (2, 1): there is no cost for '?'"),
        ("a.map", "type octile\nheight 99999\nwidth 99999\nmap\n", "too large"),
        ("a.txt", " \n", "no cells"),
        ("a.txt", "\n..#\n.#\n", "line 3 has 2 cells, but line 2 has 3"),
        ("a.txt", "Map\n..#\n", "line 1, cell (0, 0): there is no cost for 'M'"),
        ("a.txt", "10\n0 1\n", "line 2"),
        ("a.csv", "", "no cells"),
        ("a.csv", "Level 1\n0,1\n", "line 1 is 'Level 1'"),
        ("a.csv", "Level\n\n0,1\n0,1\n", "line 1 is 'Level'"),
        ("a.csv", "a,b\n0,1\n", "title or header"),
        ("a.csv", ",1,1\n0,0,1\n", "line 1, cell (0, 0): the cell is empty"),
        ("a.csv", ",0,1\n0,0,1\n", "line 1 numbers the columns, as pandas does"),
        ("a.csv", "0,1,2\n0,1,0\n1,1,0\n", "line 1 numbers the columns"),
        ("a.csv", "0,1,2\n0.0,1.0,2.0\n", "line 1 numbers the columns"),
        ("a.csv", "0,n/a,1\n0,0,1\n", "line 1, cell (1, 0): 'n/a' is not a number"),
        ("a.csv", "n/a,n/a\n0,1\n", "line 1, cell (0, 0): 'n/a' is not a number"),
        ("a.csv", "111\n101\n111\n", "line 1: '111' has no separators"),
        ("a.csv", "0,1,0\n0,,1\n", "line 2, cell (1, 1): the cell is empty"),
        ("a.tsv", "0\t1\t0\n\t0\t1\n", "line 2, cell (0, 1): the cell is empty"),
        ("a.csv", "0,1\n0,1,,\n", "line 2 has 3 cells"),
        ("a.csv", "0,1\n0,1\n\n0,1\n", "line 3 is empty"),
        ("a.csv", "0,1\n,\n0,1\n", "line 2 is empty"),
        ("a.csv", "0,1\r\r\n0,x\r\r\n", "line 3, cell (1, 1): 'x' is not a number"),
        ("a.csv", "0;1\n0;1.000,5\n", "'1.000,5' is not a number"),
        ("a.csv", "0;1,125\n0;1.000\n", "line 2, cell (1, 1): '1.000' is ambiguous"),
        ("a.txt", "0;1.5\n0; 12,500\n", "line 2, cell (1, 1): '12,500' is ambiguous"),
        ("a.csv", "0,1\n0,nan\n", "'nan' is not a number"),
        ("a.csv", '0,1\n0,"1\n"\n', "line 2: a quotation"),
        ("a.csv", "1001\n0110\n", "line 2: '0110' has no separators"),
        ("a.csv", "0,0\n-1,0\n", "line 2, cell (0, 1): -1 is negative, so the table needs costs"),
        ("a.json", "[[0, 1],\n[0", "line 2"),
        ("a.json", "[[0, 1], [0]]", "row 1 has 1 cells"),
        ("a.json", '[[0, "0"]]', "row 0, cell (1, 0): '0' is not a number"),
        ("a.json", "[[0, null]]", "None is not a number"),
        ("a.json", "[[0, NaN]]", "NaN"),
        ("a.json", "[[[0], [1]]]", "single value"),
        ("a.json", "[0, 1]", "a list of rows or a Tiled map"),
        ("a.json", '{"rows": [[0]]}', "a list of rows or a Tiled map"),
        pytest.param("a.json", "[" * 200_000, "nested too deeply", id="nesting"),
        ("a.xlsx", "", "the suffix must be one of .map"),
        ("a.scen", SCENARIO, "starts with 'version 1'"),
        ("a.scen", "version 1\n", "no scenarios"),
        ("a.scen", "version 1\n" + SCENARIO + SCENARIO[:-6], "line 3: expected a bucket"),
        ("a.scen", "version 1\n0 a.map 3 2 0 0 3 1 2", "line 2: the start or the goal is off"),
        ("a.scen", "version 1\n0 a.map 3 2 0 0 1 1 nan", "line 2: the length"),
        ("a.scen", "version 1\n" + SCENARIO + SCENARIO.replace("a.map", "b.map"), "for 2 maps"),
    ],
)
def test_a_damaged_file_gets_one_line_with_its_name_and_the_cause(load, name, text, cause):
    with pytest.raises(ValueError, match=f"{name}: ") as caught:
        load(name, text)
    assert cause in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "costs"),
    [
        ("a.map", HEADER + ".@.\n~~@", {".": 1, "~": 5, "@": W}),
        ("a.txt", ".#.\n  #", {".": 1, " ": 5, "#": None}),
        ("a.csv", "-1,0,-1\n2.5,2.5,0", {-1: 1, 2.5: 5, 0: W}),
        ("a.csv", "-1,wall,-1\nmud,mud,wall", {-1: 1, "mud": 5, "wall": W}),
        ("a.csv", "grass,wall,road\n5,5,wall", {"grass": 1, "road": 1, 5: 5, "wall": W}),
        ("a.csv", "1;inf;1,0\n5,0;5;inf", lambda value: value),
        ("a.csv", "0,1,2\n3,3,1", {0: 1, 1: W, 2: 1, 3: 5}),
        ("a.map", HEADER + "gtg\nwWt", {"G": 1, "W": 5, "T": W}),
        ("a.json", "[[1, null, 1], [5, 5, null]]", lambda value: value),
    ],
)
def test_costs_replace_the_defaults(load, name, text, costs):
    assert load(name, text, costs).to_costs().tolist() == [[1, W, 1], [5, 5, W]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2147483647,1073741826,-268435453,-1,-5,1000000000", [1, 2, 3, -1, -5, 10**9]),
        ("5,1073741826", [5, 2]),
        ("-1,1073741824", [-1, 0]),
        ("1,268435456,1073741824", [1, 2**28, 2**30]),
        ("-1,0.5,268435456", [-1, 0.5, 2**28]),
    ],
)
def test_flip_flags_are_cleared_only_from_tileds_export(load, text, expected):
    values = []
    load("a.csv", text, values.append)
    assert values == expected


def test_a_number_that_has_a_cost_is_never_a_flipped_tile(load):
    assert load("a.csv", "-1,268435456", {-1: 1, 0: 2, 2**28: 3}).cost((1, 0)) == 3


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.csv", "0,1,2\n2,1,0\n", ".##\n##."),
        ("a.csv", "0,1,2\n3,4,5\n", ".##\n###"),
        ("a.csv", "0,1\n0,0\n", ".#\n.."),
        ("a.csv", "10,\n11,\n", "#\n#"),
        ("a.csv", "0\n10\n", ".\n#"),
        ("a.txt", "#####\n#   #\n### #\n", "#####\n#...#\n###.#"),
        ("a.txt", "## ##\r\n#\r\n#####", "##.##\n#....\n#####"),
        ("a.txt", "11111\n1   1\n111 1\n", "#####\n#...#\n###.#"),
    ],
)
def test_a_map_that_resembles_something_else_still_loads(load, name, text, expected):
    assert load(name, text).render() == expected


def test_a_space_with_a_cost_is_a_cell_even_in_the_margin(load):
    assert load("a.txt", "  #  \n" * 3, {" ": 1, "#": W}).render() == "\n".join(["..#.."] * 3)
    assert load("a.txt", "1 1\n1 1\n", {" ": 1, "1": W}).render() == "#.#\n#.#"


@pytest.mark.parametrize("name", ["a.csv", "semicolons.csv", "a.json"])
def test_a_table_of_distinct_fractions_is_priced_and_checked_like_any(load, dice, name):
    def load_rows(rows, *costs):
        text = (
            json.dumps(rows)
            if name == "a.json"
            else "\n".join(",".join(map(str, row)) for row in rows)
        )
        return load(
            name, text.replace(",", ";").replace(".", ",") if "semi" in name else text, *costs
        )

    rows = [[dice.uniform(1, 9) for _ in range(30)] for _ in range(30)]
    rows[2][1] = 0
    assert load_rows(rows, lambda value: value or None).to_costs().tolist() == [
        [value or W for value in row] for row in rows
    ]
    assert load_rows(rows).render().index(".") == 2 * 31 + 1
    with pytest.raises(ValueError, match=r"cell \(1, 2\): there is no cost for 0"):
        load_rows(rows, {value: 1 for row in rows for value in row if value})
    for wrong in -0.5, "nan", "1_0", []:
        rows[5][4] = wrong
        with pytest.raises(ValueError, match=r"cell \(4, 5\): "):
            load_rows(rows)


@pytest.mark.parametrize("name", ["a.map", "a.txt", "a.csv", "a.json"])
def test_only_json_may_be_in_another_encoding_than_utf_8(gs, tmp_path, name):
    (tmp_path / name).write_text(CLEAN[name], "utf-16")
    if name == "a.json":
        assert gs.load(tmp_path / name).to_costs().tolist() == MAP
    else:
        with pytest.raises(ValueError, match=f"{name}: line 1 is not UTF-8 text"):
            gs.load(tmp_path / name)


def test_options_override_what_the_file_implies(load):
    assert load("a.map", CLEAN["a.map"]).moves == 8
    grid = load("a.map", CLEAN["a.map"], moves=4, cell_size=2)
    assert (grid.moves, grid.cell_size) == (4, (2, 2))


def test_wrong_arguments_are_refused(gs, load, tmp_path):
    with pytest.raises(ValueError, match="only a Tiled map has layers"):
        load("a.json", "[[0]]", layer="Walls")
    with pytest.raises(ValueError, match="only a Tiled map has collision shapes"):
        load("a.json", "[[0]]", shapes=True)
    with pytest.raises(TypeError, match="costs must be a mapping or a function"):
        load("a.csv", "0,1", [1, 2])
    with pytest.raises(TypeError, match="file must be a path"):
        gs.load([[0]])
    with pytest.raises(FileNotFoundError):
        gs.load(tmp_path / "absent.map")


def test_a_scenario_finds_its_map_beside_it_and_allows_for_rounding(load, tmp_path):
    from gridstar.formats.movingai import read_scenarios

    load("my a.map", CLEAN["a.map"])
    text = "version 1.0\n\n7 C:\\maps\\my a.map 3 2 0 0 1 1 1.41\n"
    assert load("a.scen", text).to_costs().tolist() == MAP
    (scenario,) = read_scenarios(tmp_path / "a.scen")
    assert (scenario.line, scenario.bucket, scenario.start, scenario.goal) == (3, 7, (0, 0), (1, 1))
    assert scenario.matches(math.sqrt(2))
    assert not scenario.matches(1.42)


def test_importing_the_package_loads_no_reader_and_no_optional_library(gs):
    code = (
        "import sys; before = set(sys.modules); import gridstar; print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gridstar" in loaded
    assert not {"PIL", "yaml", "matplotlib", "numpy", "json", "csv", "typing"} & {*loaded}
    assert not [name for name in loaded if name.startswith("gridstar.formats.")]


def test_every_real_map_loads(core, shared):
    suffixes = (".map", ".scen", ".tmx", ".yaml", ".png", ".pgm")
    files = [
        file
        for folder in ("maps", "samples")
        for file in (shared / folder).rglob("*")
        if file.suffix in suffixes or file.name == "map.json"
    ]
    assert files
    pytest.importorskip("PIL")
    pytest.importorskip("yaml")
    for file in files:
        # The Tiled samples mark no walls, and one ROS map has a yaw.
        costs = (lambda tile: 1) if file.stem == "map" else None
        assert core.load(file, costs, origin=(0, 0)).width > 1
