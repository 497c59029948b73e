"""The `gridstar` command, and the example that is run like one."""

import json
import math
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from tiled_files import MAP, box, cell, objects, save, tile, tiles, tileset

WINDOWS = sys.platform == "win32"
FILES = {
    "a.txt": "....\n.##.\n....\n",
    "shut.txt": "..#.\n",
    "a.csv": "0,2,0\n-1,7,0\n",
    "a.map": "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n",
    "a.scen": "version 1\n0 x/a.map 3 2 0 0 2 0 4\n0 x/a.map 3 2 0 1 2 1 2.00\n",
    "wide.txt": "." * 500,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def run(capsys):
    """Return a function that gives a command's status, output and complaints."""

    def run_command(line):
        from gridstar.cli import main

        return main(shlex.split(line)), *capsys.readouterr()

    return run_command


def test_version_names_the_back_end(gs):
    output = subprocess.check_output([sys.executable, "-m", "gridstar", "--version"], text=True)
    assert output == f"gridstar {gs.__version__} ({gs.BACKEND} back end)\n"


def test_demo_draws_a_path(gs, run):
    status, output, _ = run("demo")
    assert status == 0
    assert set("SG*#5") <= set(output.split("\n\n")[0])


@pytest.mark.parametrize("command", ["", "demo", "show", "path", "explain", "scen"])
def test_help_shows_examples(gs, run, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(f"{command} --help")
    assert f"\n  gridstar {command}" in capsys.readouterr().out


def test_path_draws_the_map_and_sums_up(gs, run):
    drawing = "S***\n.##G\n....\nPath from (0, 0) to (3, 1): 4 steps, cost 4.\n"
    assert run("path a.txt 0,0 3,1") == (0, drawing, "")


def test_json_has_the_cost_and_the_cells_or_nulls(gs, run):
    assert run("path a.txt 0,0 1,0 --json") == (0, '{"cost": 1.0, "path": [[0, 0], [1, 0]]}\n', "")
    assert run("path shut.txt 0,0 3,0 --json") == (1, '{"cost": null, "path": null}\n', "")


def test_a_partial_path_is_shown_but_is_no_success(gs, run):
    status, output, _ = run("path shut.txt 0,0 3,0 --partial")
    assert status == 1
    assert "No path to (3, 0). Partial path from (0, 0) to (1, 0): 1 step" in output


@pytest.mark.parametrize(
    ("arguments", "cost"),
    [
        ("a.txt 0,0 3,1 --moves 8 --corners cut", 2 + math.sqrt(2)),
        ("a.txt 0,0 3,1 --moves 8 --corners cut --diagonal-cost 1", 3),
        ("a.txt 0,0 3,1 --moves even-r", 3),
        ("a.txt 0,0 3,1 --avoid 1,0", 6),
        ("a.txt 0,0 3,1 --fence 1,0 2,0", 6),
        ("a.txt 0,0 3,1 --portal 0,1 3,1", 2),
        ("a.txt 0,0 3,1 --extra-cost 1,0=0.5 --extra-cost 2,0=1", 5.5),
        ("a.txt 0,0 3,1 --within 2", 2),
        ("a.txt 0,0 3,1 --turn-cost 0.25", 4.25),
        ("a.txt 0,0 3,1 --max-cost 3", None),
        ("a.txt 0,0 2,0 --size 2", None),
        ("a.txt 0,0 3,0 --inflate 1", None),
        ("a.txt -9.5,1 -3,3 --world --origin -10,0 --cell-size 2", 4),
        ("a.txt 0,1 3,1 --cost .=2 --cost '#=0.5'", 3),
        ("a.csv 0,0 2,0 --cost 0=1 --cost 2=WALL --cost -1=3 --other-cost 10", 15),
        ("a.map 0,0 2,1 --corners cut", 1 + math.sqrt(2)),
    ],
)
def test_each_flag_reaches_the_search(gs, run, arguments, cost):
    status, output, _ = run(f"path {arguments} --json")
    assert (status, json.loads(output)["cost"]) == (cost is None, pytest.approx(cost))


def test_colours_are_values_and_a_plot_is_saved(gs, run):
    pytest.importorskip("matplotlib")
    from PIL import Image

    Image.new("RGB", (3, 1), (0, 128, 255)).save("$a_{$.png")
    assert "cost 8." in run("path $a_{$.png 0,0 2,0 --cost '#0080FF=4' --plot out.png")[1]
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert "would overwrite the map" in run("path out.png 0,0 2,0 --plot ./out.png")[2]


def test_a_transparent_pixel_can_be_given_a_cost(gs, run):
    Image = pytest.importorskip("PIL.Image")
    Image.new("RGBA", (2, 1)).save("a.png")
    assert "cost 4." in run("path a.png 0,0 1,0 --cost transparent=4 --other-cost wall")[1]


def test_show_draws_the_map_and_says_what_made_its_walls(gs, run):
    layers = [
        tiles("Ground", [1, 2, 0, 0, 0, 0]),
        tiles("Walls\x1b", [0, 0, 3, 0, 0, 0]),
        objects("Things", cell(0, 1, name="player"), box(63, 32, 2, 32, name="wall")),
    ]
    sets = [tileset(tile(0, wall=True), tile(1, cost=4))]
    save(Path("a.tmj"), "map", MAP | {"layers": layers, "tilesets": sets})
    assert run("show a.tmj")[1].splitlines() == [
        "#4#",
        "...",
        "3 x 2 cells: 2 walls, and 4 open at costs from 1 to 4.",
        "It also has 1 fence between cells, which only --plot draws.",
        "Read from:",
        "  layer 'Ground': 1 of 2 tiles, by the property 'wall'",
        "  layer 'Ground': costs, by the property 'cost'",
        "  layer 'Walls\\x1b': every tile, by the name 'Walls\\x1b'",
        "  layer 'Things': 1 of 2 objects, by the name 'wall'",
    ]
    assert run("show a.tmj --layer Ground --layer Things")[1].startswith("##.\n...\n")
    assert run("path a.tmj 0,1 2,1 --layer Ground --layer Things")[0] == 1


@pytest.mark.parametrize(
    ("name", "second_tile", "readings"),
    [
        ("Coins", tile(1, box(0, 0, 8, 8)), ["..#"]),
        ("-Bob's wall", tile(0, solid=True), ["#..", "#.#"]),
    ],
)
def test_the_advice_for_an_unclear_map_is_flags_that_work(gs, run, name, second_tile, readings):
    layers = [tiles("Level", [1, 3, 3], height=1), tiles(name, [0, 0, 2], height=1)]
    document = MAP | {"height": 1, "layers": layers, "tilesets": [tileset(second_tile)]}
    save(Path("a.tmx"), "map", document)
    status, _, complaint = run("show a.tmx")
    assert status == 2
    advice = re.findall(r", pass (.*?)(?:\. |$)", complaint)
    assert [run(f"show a.tmx {flags}")[1][:3] for flags in advice] == readings


def test_shapes_can_be_ignored(gs, run):
    layers = [tiles("Solid", [1, 0, 0, 0, 0, 0]), tiles("Coins", [0, 0, 2, 0, 0, 0])]
    sets = [tileset(tile(1, box(0, 0, 8, 8)))]
    save(Path("a.tmx"), "map", MAP | {"layers": layers, "tilesets": sets})
    assert run("show a.tmx")[1].startswith("#.#")
    assert run("show a.tmx --no-shapes")[1].startswith("#..")


def test_show_takes_any_map_and_the_flags_for_it(gs, run):
    summary = "4 x 1 cells: 3 walls, and 1 open at cost 1."
    assert run("show shut.txt --inflate 1") == (0, f".###\n{summary}\n", "")
    assert "too big to print" in run("show wide.txt")[1]


def test_show_escapes_a_name_that_the_terminal_cannot_print(gs, monkeypatch):
    save(Path("a.tmx"), "map", MAP | {"layers": [objects("Walls 壁")]})
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    output = subprocess.check_output([sys.executable, "-m", "gridstar", "show", "a.tmx"])
    assert rb"layer 'Walls \u58c1'" in output


def test_a_warning_is_one_line(gs, run):
    layers, sets = (
        [tiles("Ground", [1] * 6), objects("Walls", cell(0, 0))],
        [{"firstgid": 1, "source": "b.tsx"}],
    )
    save(Path("a.tmx"), "map", MAP | {"layers": layers, "tilesets": sets})
    status, _, warning = run("show a.tmx")
    assert (status, warning.count("\n")) == (0, 1)
    assert warning.startswith("gridstar: warning: a.tmx: the tileset 'b.tsx' is missing")


def test_a_ros_map_is_printed_the_right_way_up(gs, run):
    pytest.importorskip("PIL")
    pytest.importorskip("yaml")
    Path("a.pgm").write_text("P2 2 2 255  0 255  255 255\n")
    Path("a.yaml").write_text(
        "{image: a.pgm, resolution: 1, origin: [0, 0, 0], negate: 0, "
        "free_thresh: 0.2, occupied_thresh: 0.6}"
    )
    assert run("path a.yaml 0,0 1,1")[1].startswith("#G\nS*\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("path a.txt 0,0", "GOAL"),
        ("path a.txt 0,0 3", "expected X,Y"),
        ("path a.txt 0,0 0.5,1", "add --world"),
        ("path a.txt 0,0 -1,0", "off the map"),
        ("path a.txt 0,0 1,0 --moves 6", "--moves"),
        ("path a.txt 0,0 1,0 --cost .=0", "a cost must be above 0"),
        ("path a.txt 0,0 1,0 --cost .=1", "a.txt: line 2, cell (1, 1): there is no cost for '#'"),
        ("path a.txt 0,0 1,0 --layer Walls", "only a Tiled map has layers"),
        ("path a.csv 0,0 1,0", "a.csv: line 2"),
        ("path 'no\n\x1b[2J.txt' 0,0 1,0", r"no\n\x1b[2J.txt: "),
        ("explain a.txt 0,0 1,0 --limit -1", "--limit"),
        ("scen a.scen --map a.txt", "a.scen: line 2 is for a map of 3 x 2, but the map is 4 x 3"),
        ("scen a.map", "a.map: line 1"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(gs, run, line, cause):
    status, output, complaint = run(line)
    assert (status, output, complaint.count("\n")) == (2, "", 1)
    assert cause in complaint


def test_a_big_map_gets_a_summary_unless_asked_for(gs, run):
    summary = run("path wide.txt 0,0 499,0")[1]
    assert "500 x 1" in summary
    assert "***" not in summary
    assert "*" * 498 in run("path wide.txt 0,0 499,0 --full")[1]


@pytest.mark.skipif(WINDOWS, reason="needs a real console there")
def test_colour_is_for_terminals_that_want_it(gs, run, monkeypatch):
    assert "\x1b" not in run("demo")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b" in run("demo")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("demo")[1]


@pytest.mark.skipif(not WINDOWS, reason="needs Windows")
def test_a_windows_console_is_told_to_obey_colour_codes(gs):
    plain, coloured = 3, 7  # The modes of a console, without and with the bit for escape codes.
    code = f"""
import ctypes, sys, gridstar.cli
kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
console = ctypes.c_void_p(kernel.GetStdHandle(-11))
assert kernel.SetConsoleMode(console, {plain})
gridstar.cli.main(["demo"])
kernel.GetConsoleMode(console, ctypes.byref(mode))
sys.exit(mode.value)
"""
    hidden_console = subprocess.CREATE_NO_WINDOW
    assert subprocess.call([sys.executable, "-c", code], creationflags=hidden_console) == coloured


@pytest.mark.skipif(not WINDOWS, reason="needs Windows")
def test_a_windows_terminal_that_cannot_be_told_gets_no_colour(gs):
    code = "import sys, gridstar.cli; sys.stdout.isatty = lambda: True; gridstar.cli.main(['demo'])"
    assert b"\x1b" not in subprocess.check_output([sys.executable, "-c", code])


@pytest.mark.parametrize("line", ["demo", "explain long.txt 0,0 19999,0"])
def test_a_closed_pipe_ends_the_command_quietly(gs, line):
    Path("long.txt").write_text("." * 20_000)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "gridstar", *line.split()]
    child = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (child.returncode, child.stderr) == (141, b"")


def test_an_invalid_file_name_is_not_taken_for_a_closed_pipe(gs, run):
    status, _, complaint = run("show a?.txt")  # Windows gives both the same error number.
    assert status == 2
    assert complaint.startswith("gridstar: a?.txt: ")


def test_explain_prints_each_expansion_once(gs, run):
    status, output, _ = run("explain shut.txt 0,0 3,0")
    assert status == 1
    assert [line.split() for line in output.split("\n\n")[0].splitlines()] == [
        ["step", "cell", "g", "h", "f"],
        ["1", "(0,", "0)", "0", "3", "3"],
        ["2", "(1,", "0)", "1", "2", "3"],
    ]


def test_explain_stops_printing_at_its_limit(gs, run, monkeypatch):
    assert "more expansions" not in run("explain wide.txt 0,0 499,0")[1]
    assert "497 more expansions" in run("explain wide.txt 0,0 499,0 --limit 3")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "300 more expansions" in run("explain wide.txt 0,0 499,0")[1]


def test_scen_confirms_right_lengths_and_names_a_wrong_one(gs, run):
    status, output, progress = run("scen a.scen")
    assert (status, output.splitlines()[0], progress) == (0, "2 of 2 lengths match.", "")
    Path("a.scen").write_text(FILES["a.scen"].replace("2.00", "2.01"))
    status, output, _ = run("scen a.scen")
    assert status == 1
    assert "line 3: from (0, 1) to (2, 1) the file says 2.01, but the path costs 2\n" in output


def test_scen_keeps_to_the_water_if_it_starts_there_and_otherwise_to_the_land(gs, run):
    Path("a.map").write_text("type octile\nheight 4\nwidth 3\nmap\nwWW\nW.W\n.W.\n...\n")
    Path("a.scen").write_text("version 1\n0 a.map 3 4 0 1 2 1 4\n0 a.map 3 4 0 2 2 2 4\n")
    assert run("scen a.scen")[1].startswith("2 of 2 lengths match.")


def test_scen_shows_progress_on_a_terminal(gs, run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("scen a.scen")[2].startswith("\r0 of 2")


def test_scen_confirms_every_published_length(core, run, shared):
    files = sorted(shared.glob("maps/*.scen"))
    assert files
    for file in files:
        assert run(f"scen {shlex.quote(str(file))}")[0] == 0


def test_the_robot_takes_the_narrow_gap_only_if_it_fits(gs):
    pytest.importorskip("PIL")
    pytest.importorskip("yaml")

    def metres(radius):
        script = Path(__file__).parents[2] / "examples" / "robot.py"
        output = subprocess.check_output([sys.executable, script, "--radius", radius], text=True)
        return float(output.split()[-3])

    assert metres("0.05") == pytest.approx(6, abs=0.1)
    assert metres("0.2") > 8
