"""Writes `results.json` into the docs: each table after its marker, and the chart."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt

from .timing import table_line

Table = list[list[str]]  # The header, and then the rows.

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", "docs/performance.md", "docs/files.md"]
MARKED_TABLE = re.compile(r"(<!-- results: (\S+) -->\n)(?:\|.*\n)*")
HEADLINES = {  # Each one's row beside the peers, and any row for the same after `prepare`.
    "`astar` on lists": ["`astar` on lists"],
    "`Grid.path`, 4 moves": ["One cost, 4 moves", "Prepared: one cost, 4 moves"],
    "`Grid.path`, 8 moves": ["One cost, 8 moves", "Prepared: one cost, 8 moves"],
    "Terrain, 4 moves": ["Five costs, 4 moves", "Prepared: five costs, 4 moves"],
    "Terrain, 8 moves": ["Five costs, 8 moves", "Prepared: five costs, 8 moves"],
    "A whole distance field": ["Field, one cost"],
}


def without_goals(table: Table) -> Table:
    columns = [
        column for column in zip(*table, strict=True) if column[0] not in ("Target", "Limit")
    ]
    return [[*row] for row in zip(*columns, strict=True)]


def headlines(peers: Table) -> Table:
    rows = {work: (peer, mean.strip("*")) for work, peer, mean, *_ in peers}
    table = [["Work", "Than", "Times faster", "After `prepare()`"]]
    for headline, (work, *prepared) in HEADLINES.items():
        table.append([headline, *rows[work], rows[prepared[0]][1] if prepared else ""])
    return table


def markdown(table: Table) -> str:
    header, *rows = table
    return "".join(f"{table_line(row)}\n" for row in [header, ["---"] * len(header), *rows])


def draw_chart(peers: Table) -> None:
    rows = [[cell.strip("*").replace("`", "") for cell in row] for row in peers[1:]]
    figure, axes = plt.subplots(figsize=(9, 0.27 * len(rows) + 1), layout="constrained")
    for y, (_, _, mean, *by_map) in enumerate(rows):
        ratios = [float(ratio) for ratio in by_map if ratio != "-"]
        axes.plot(ratios, [y] * len(ratios), ".", color="0.65", label="one map")
        axes.plot(float(mean), y, "o", color="#0072b2", label="geometric mean")
    axes.axvline(1, color="0.2", linewidth=0.8)
    axes.set_yticks(range(len(rows)), [f"{work}  vs {peer}" for work, peer, *_ in rows], size=8)
    axes.set(xscale="log", xlabel="Times faster than the peer", ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(color="0.92")
    axes.legend(handles=axes.lines[:2], loc="lower right")
    figure.savefig(ROOT / "docs/images/speed.png", dpi=100)


def main() -> None:
    results = json.loads((ROOT / "benchmarks/results.json").read_text(encoding="utf-8"))
    tables = {name: without_goals(table) for name, table in results.items()}
    tables["headlines"] = headlines(tables["peers"])
    tables["games-256"] = [row for row in tables["games"] if row[1] in ("Map", "256²")]
    for page in map(ROOT.joinpath, PAGES):
        text = page.read_text(encoding="utf-8")
        text = MARKED_TABLE.sub(lambda found: found[1] + markdown(tables[found[2]]), text)
        page.write_text(text, encoding="utf-8")
    draw_chart(tables["peers"] + tables["fallback"][1:])


if __name__ == "__main__":
    main()
