"""Splits a map that is drawn in text into rows of one character a cell."""

from __future__ import annotations

from collections.abc import Mapping

from gridstar._model.checks import WALL, short_repr

TEXT_COSTS = {".": 1.0, "0": 1.0, " ": 1.0, "#": WALL, "1": WALL, "X": WALL}


def text_rows(text: str, costs: object) -> list[str]:
    """Return the rows of a drawing. `costs` is None, or what will price its characters."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {short_repr(text)}")
    lines = text.removeprefix("\ufeff").splitlines()
    drawn = [y for y, line in enumerate(lines) if line.strip()]
    if not drawn:
        return []
    indent = min(len(lines[y]) - len(lines[y].lstrip()) for y in drawn)
    separators = [mark for mark in " ,\t" if not (isinstance(costs, Mapping) and mark in costs)]
    if " " in separators:
        rows = [line[indent:] for line in lines[drawn[0] : drawn[-1] + 1]]
        rows = _without_margin(rows, separators)
    else:
        # A line of spaces that is as long as the others is a row. Only a drawing that opens with
        # an empty line, as one in triple quotes does, is taken to be indented.
        drawn += [y for y, line in enumerate(lines) if len(line) == len(lines[drawn[0]])]
        rows = [line[0 if lines[0] else indent :] for line in lines[min(drawn) : max(drawn) + 1]]

    if not any(map("".join(rows).__contains__, " ,\t")):
        return rows
    if costs is None and _is_maze(rows):
        _refuse_two_readings(rows)
    elif (cells := _separated(rows, separators)) is not None:
        return cells
    return _filled_out(rows)


def _without_margin(rows: list[str], separators: list[str]) -> list[str]:
    """Drop the separators that lie to the right of everything drawn."""
    width = max(len(row.rstrip("".join(separators))) for row in rows)
    return [row[:width] for row in rows]


def _is_maze(rows: list[str]) -> bool:
    """Return whether a drawing has walls and spaces, and no other floor."""
    return not any(row.strip("#X ") for row in rows) and any(" " in row for row in rows)


def _refuse_two_readings(rows: list[str]) -> None:
    if all(len(row) == len(rows[0]) and " " not in row[::2] for row in rows) and all(
        row[1::2].isspace() for row in rows
    ):
        raise ValueError(
            "the spaces in this drawing may be open cells, or may separate the walls; for cells, "
            "pass costs={'#': gridstar.WALL, ' ': 1}, and otherwise remove the spaces"
        )


def _separated(rows: list[str], separators: list[str]) -> list[str] | None:
    """Return the cells of rows that alternate cell and separator, or that are merely shifted."""
    cells = []
    for row in rows:
        for mark in separators:
            row = row.replace(mark, "\n")
        cells.append(list(filter(None, row.split("\n"))))
    alternates = all(len("".join(parts)) == len(parts) for parts in cells)
    # Rows of hexes may be shifted by a space. Among dots, that is no open cell.
    shifted = all(len(parts) == 1 for parts in cells) and any("." in row for row in rows)
    if alternates or (shifted and len({*map(len, rows)}) > 1):
        return ["".join(parts) for parts in cells]
    return None


def _filled_out(rows: list[str]) -> list[str]:
    """Where spaces are the floor, put back those that an editor trimmed from the ends of rows."""
    if any("." in row for row in rows) or not any(" " in row for row in rows):
        return rows
    width = max(map(len, rows))
    return [row and row.ljust(width) for row in rows]
