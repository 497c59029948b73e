"""Runs the examples in the README, the docs and the docstrings."""

import ast
import doctest
import importlib
import re
from pathlib import Path

import dialects
import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
OPTIONAL = {"PIL", "matplotlib", "numpy", "pathfinding", "pyastar2d", "pygame", "tcod", "yaml"}


class Runner(doctest.DocTestRunner):
    """Skips the rest of a page that needs an absent library, unless it has failed already."""

    failed = False

    def report_failure(self, *details):
        self.failed = True
        super().report_failure(*details)

    def report_unexpected_exception(self, out, test, example, exc_info):
        error = exc_info[1]
        if isinstance(error, ModuleNotFoundError) and error.name in OPTIONAL and not self.failed:
            pytest.skip(f"needs {error.name}")
        self.failed = True
        super().report_unexpected_exception(out, test, example, exc_info)


def failures(text, file, line=0, names=()):
    """Run the examples in a text, in one namespace, and return the report of those that fail."""
    namespace = {**dict(names), "__name__": "__main__"}
    test = doctest.DocTestParser().get_doctest(text, namespace, file.name, str(file), line)
    report = []
    Runner(verbose=False).run(test, out=report.append)
    return "".join(report)


def sessions(markdown):
    """Blank each line outside the `pycon` blocks, so that a failure names its line in the page."""
    lines, inside = [], False
    for line in markdown.splitlines():
        fence = line.lstrip().startswith("```")
        if fence:
            inside = line.strip() == "```pycon"
        lines.append(line if inside and not fence else "")
    return "\n".join(lines)


def docstrings(file):
    """Yield each docstring that has examples, with the number of lines before it."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            text = ast.get_docstring(node) or ""
            if ">>>" in text:
                yield text, node.body[0].lineno - 1


@pytest.fixture(autouse=True)
def _quiet_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```pycon" in page.read_text(encoding="utf-8")],
    ids=lambda page: page.name,
)
def test_a_page_prints_what_it_shows(gs, page):
    text = sessions(page.read_text(encoding="utf-8"))
    assert ">>>" in text
    report = failures(text, page)
    assert not report, report


def test_the_readme_shows_what_match_prints(gs):
    def find_path(maze, start, end):
        return dialects.search(start, end, dialects.by_ij(maze), lambda r, c: maze[r][c] == 1)

    if ROOT / "README.md" not in PAGES:
        pytest.skip("the README is absent")
    level = [[0, 1, 1, 1, 1, 1, 1, 1]] * 6
    assert str(gs.match(find_path, level)) in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_docstrings_print_what_they_show(gs):
    package = Path(gs.__file__).parent
    reports = []
    for file in sorted(package.rglob("*.py")):
        name = ".".join(file.relative_to(package.parent).with_suffix("").parts)
        for text, line in docstrings(file):
            module = importlib.import_module(name.removesuffix(".__init__"))
            reports.append(failures(text, file, line, vars(module)))
    assert reports
    assert not any(reports), "".join(reports)


@pytest.mark.parametrize(
    "name", ["Grid", "Path", "Reach", "Field", "Search", "TileMap", "Crowd", "load", "match"]
)
def test_each_public_callable_has_an_example_that_uses_it(gs, name):
    def code(item):
        examples = doctest.DocTestParser().get_examples(item.__doc__ or "")
        return "".join(example.source for example in examples)

    owner = getattr(gs, name)
    assert code(owner)
    members = [member for member in vars(owner) if not member.startswith("_")]
    assert [member for member in members if f".{member}" not in code(getattr(owner, member))] == []


def test_a_wrong_example_is_reported_with_its_line():
    markdown = "```python\n>>> 1\n3\n```\n```pycon\n>>> 1 + 1\n3\n```\n"
    assert re.findall(r"line (\d+)", failures(sessions(markdown), Path("page.md"))) == ["6"]


def test_the_reference_has_every_public_name(gs):
    page = ROOT / "docs" / "reference.md"
    if page not in PAGES:
        pytest.skip("the docs are absent")
    classic = importlib.import_module("gridstar.classic")
    grid, cell = gs.Grid([[0]]), (0, 0)
    results = (
        grid.path(cell, cell),
        grid.field([]),
        grid.reachable(cell, 0),
        grid.search(cell, cell),
    )
    names = {*gs.__all__, *classic.__all__}
    for instance in (grid, gs.TileMap([[0]]), gs.Crowd(grid), *results, classic.AStar([[0]])):
        names |= {name for name in dir(instance) if not name.startswith("_")}
    documented = re.findall(r"`(?:\w+\.)*(\w+)[`(]", page.read_text(encoding="utf-8"))
    assert names - {*documented} == set()
