"""Draws the race's results: `python benches/chart.py race.csv race.svg`."""

import argparse
import csv
import statistics
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

TITLES = {"path": "One path", "map": "A whole distance map"}
COLOURS = {"4": "#0072b2", "8": "#e69f00"}


def draw(axes: Axes, rows: list[dict[str, str]]) -> None:
    """A bar for each kind of grid and number of moves, and a dot for each size."""
    kinds = list(dict.fromkeys(row["case"] for row in rows))
    for shift, (moves, colour) in zip((-0.19, 0.19), COLOURS.items(), strict=True):
        for place, kind in enumerate(kinds):
            chosen = [row for row in rows if (row["case"], row["moves"]) == (kind, moves)]
            ratios = [float(row["peer_time"]) / float(row["gridwend"]) for row in chosen]
            mean = statistics.geometric_mean(ratios)
            label = f"{moves}-way" if place == 0 else None
            axes.barh(place + shift, mean - 1, 0.34, left=1, color=colour, label=label)
            axes.plot(ratios, [place + shift] * len(ratios), ".", color="#333333", markersize=3)
            end = (max(ratios), place + shift)
            axes.annotate(f"{mean:.0f}x", end, (5, 0), textcoords="offset points", va="center")
    axes.set_xscale("log")
    axes.set_xlim(1, 10_000)
    axes.set_xticks([1, 10, 100, 1000], ["1x", "10x", "100x", "1000x"])
    axes.set_yticks(range(len(kinds)), kinds)
    axes.set_ylim(len(kinds) - 0.5, -0.5)
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="what race.py --csv wrote")
    parser.add_argument("picture", type=Path, help="an .svg or .png file")
    options = parser.parse_args()
    with options.results.open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["added"] == "False"]

    mpl.rcParams.update({"font.size": 9, "svg.hashsalt": "gridwend"})
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for axes, (job, title) in zip(figure.subplots(1, 2), TITLES.items(), strict=True):
        draw(axes, [row for row in rows if row["job"] == job])
        axes.set_title(title, loc="left", fontweight="bold")
    axes.legend(loc="lower right", frameon=False)
    figure.supxlabel(
        "Times faster than the fastest other Python package, on one thread. "
        "Bars are means; dots are single sizes.",
        fontsize=9,
    )
    figure.savefig(options.picture, dpi=120, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
