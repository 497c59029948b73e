"""Redraws the chart in `docs/performance.md` from that page's first table."""

from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"


def main() -> None:
    lines = (DOCS / "performance.md").read_text(encoding="utf-8").splitlines()
    first = next(i for i, line in enumerate(lines) if line.startswith("| Work | Times faster"))
    table = lines[first + 2 : lines.index("", first)]
    rows = [[cell.strip(" *").replace("`", "") for cell in line.split("|")[1:-1]] for line in table]

    figure, axes = plt.subplots(figsize=(9, 0.27 * len(rows) + 1), layout="constrained")
    for y, (_, _, _, mean, *by_map) in enumerate(rows):
        ratios = [float(ratio) for ratio in by_map if ratio != "-"]
        axes.plot(ratios, [y] * len(ratios), ".", color="0.65", label="one map")
        axes.plot(float(mean), y, "o", color="#0072b2", label="geometric mean")
    axes.axvline(1, color="0.2", linewidth=0.8)
    axes.set_yticks(range(len(rows)), [f"{work}  vs {peer}" for work, peer, *_ in rows], size=8)
    axes.set(xscale="log", xlabel="Times faster than the peer", ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(color="0.92")
    axes.legend(handles=axes.lines[:2], loc="lower right")
    figure.savefig(DOCS / "images/speed.png", dpi=100)


if __name__ == "__main__":
    main()
