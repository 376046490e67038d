"""Times each question beyond one path, on a small and a large grid, in Python and as a command.

python benches/questions.py [--command target/release/gridwend] [--sides 64 1024] [--only TABLE]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import networkx
import numpy as np

import gridwend
from grids import KINDS, Cell, Costs, as_text, far_ends, mainland
from timing import COMMAND, best_time, duration

BUDGET = 0.04
LISTED = 1000, 50_000

Job = Callable[[], object]
Row = list[str]


def seconds(job: Job) -> float:
    return best_time(job, BUDGET, runs=2)


def take(paths: Iterable[object], count: int) -> None:
    deque(islice(paths, count), maxlen=0)


def spelled(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def features(costs: Costs) -> Iterator[tuple[str, Job, str | None]]:
    """Each feature as a call and as the command's arguments. They run where `map.txt` is."""
    grid, side = gridwend.Grid(costs=costs, moves=8), len(costs)
    (a, b), (c, _) = far_ends(costs, 2)
    walls = np.argwhere(np.isinf(costs))
    wall: Cell = tuple(walls[np.hypot(*(walls - b).T).argmin()])
    cells = mainland(costs)
    crowd = [(row, col) for row, col in cells[:: len(cells) // 200].tolist() if (row, col) != b]
    box = (max(a[0] - 16, 0), max(a[1] - 16, 0), a[0] + 16, a[1] + 16)
    sources = np.zeros(costs.shape, bool)
    sources[tuple(np.transpose(crowd))] = True
    np.save("sources.npy", sources)
    threat = grid.distances(a)
    np.save("threat.npy", threat)
    reached = np.isfinite(threat)
    wide = gridwend.Grid(costs=costs, radius=3)
    roomy = spelled(tuple(np.argwhere(wide.usable)[0]))

    rules = "map.txt --moves 8"
    one, two = f"{rules} --from {spelled(a)}", f"{rules} --from {spelled(a)} --to {spelled(b)}"
    solve = partial(grid.solve, a, b)
    yield "distance map", lambda: grid.distances(a), f"distances {one} -o out.npy"
    yield "one path", solve, f"{two} --json"
    yield "count", lambda: grid.count_paths(a, b), f"paths {two} --json"
    yield "list 100", lambda: take(grid.all_paths(a, b), 100), f"paths {two} --json --list 100"
    yield "mask", lambda: grid.path_mask(a, b), f"paths {two} --mask -o out.npy"
    yield "shares", lambda: grid.path_shares(a, b), f"paths {two} -o out.npy"
    yield "flow field", lambda: grid.flow(b), f"flow {rules} --to {spelled(b)} -o out.npy"
    yield (
        "200 sources from a mask",
        lambda: grid.distances(sources),
        f"distances {rules} --sources sources.npy -o out.npy",
    )
    yield (
        "flee map",
        lambda: grid.distances(reached, values=threat[reached] * -1.2),
        f"distances {rules} --values threat.npy --scale -1.2 -o out.npy",
    )
    yield (
        "nearest source",
        lambda: grid.distances([a, b, c], nearest=True),
        f"distances {one} --from {spelled(b)} --from {spelled(c)} --nearest -o out.npy",
    )
    yield "range of 10", lambda: grid.reach(a, 10), f"distances {one} --max-cost 10 -o out.npy"
    yield "no path within cost 10", lambda: solve(max_cost=10), f"{two} --max-cost 10 --json"
    yield (
        "no path in a 32x32 region",
        lambda: solve(region=box),
        f"{two} --region {','.join(map(str, box))} --json",
    )
    yield (
        "closest to a wall",
        lambda: grid.solve(a, wall, closest=True),
        f"{one} --to {spelled(wall)} --closest --json",
    )
    yield "fewest turns", lambda: solve(fewest_turns=True), f"{two} --fewest-turns --json"
    yield "smooth", lambda: solve(smooth=True), f"{two} --smooth --json"
    for radius in (1, 3):
        yield (
            f"new grid with radius {radius}",
            partial(gridwend.Grid, costs=costs, radius=radius),
            f"{rules} --from {roomy} --to {roomy} --radius {radius} --json",
        )
    avoided = "".join(f" --avoid {spelled(cell)}" for cell in crowd)
    yield "avoid 200 cells", lambda: solve(avoid=crowd), f"{two}{avoided} --json"
    shut, dear = cycle([True, False]), cycle([2, 1])
    yield "set_wall", lambda: grid.set_wall(c, next(shut)), None
    yield "set_cost", lambda: grid.set_cost(c, next(dear)), None
    for kind in ("backtracker", "prim", "wilson", "random", "rooms", "cave"):
        yield (
            f"generate {kind}",
            partial(gridwend.generate, (side, side), seed=1, kind=kind),
            f"generate --size {side},{side} --seed 1 --kind {kind}",
        )


def run(command: Path, arguments: str) -> None:
    done = subprocess.run([command, *arguments.split()], stdout=subprocess.DEVNULL, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"failed: gridwend {arguments}")


def each_feature(sides: list[int], command: Path) -> Iterator[Row]:
    """On 8-way rooms. A command's time is the whole process, with reading and writing."""
    yield ["feature"] + [f"{way}, {side}x{side}" for side in sides for way in ("Python", "command")]
    rows: dict[str, Row] = {}
    for side in sides:
        costs = KINDS["rooms"](side, side)
        Path("map.txt").write_bytes(as_text(costs))
        for name, job, arguments in features(costs):
            process = duration(seconds(partial(run, command, arguments))) if arguments else ""
            rows.setdefault(name, [name]).extend([duration(seconds(job)), process])
    yield from rows.values()


def against_a_distance_map(sides: list[int]) -> Iterator[Row]:
    """The mask and the flow field, in distance maps. On "empty", every cell is on a 4-way path."""
    yield ["grid", "moves"] + [f"{job}, {n}x{n}" for n in sides for job in ("map", "mask", "flow")]
    for name in (*KINDS, "empty"):
        rows = {moves: [name, str(moves)] for moves in (4, 8)}
        for side in sides:
            costs = KINDS[name](side, side) if name in KINDS else np.ones((side, side))
            a, b = ((0, 0), (side - 1, side - 1)) if name == "empty" else far_ends(costs, 1)[0]
            for moves, row in rows.items():
                grid = gridwend.Grid(costs=costs, moves=moves)
                unit = seconds(partial(grid.distances, b))
                jobs = partial(grid.path_mask, a, b), partial(grid.flow, b)
                row += [duration(unit), *(f"{seconds(job) / unit:.1f}x" for job in jobs)]
        yield from rows.values()


def against_networkx() -> Iterator[Row]:
    """Listing on 4-way grids. The graph is built before the clock starts."""
    yield ["grid", "paths", "gridwend", "networkx", "times faster"]
    for name, side in (("open", 16), ("open", 64), ("noise", 256), ("terrain", 256)):
        costs = KINDS[name](side, side)
        grid, (a, b) = gridwend.Grid(costs=costs), far_ends(costs, 1)[0]
        graph = networkx.grid_2d_graph(side, side).to_directed()
        graph.remove_nodes_from(map(tuple, np.argwhere(np.isinf(costs)).tolist()))
        weight = "cost" if name == "terrain" else None
        networkx.set_edge_attributes(
            graph, {edge: float(costs[edge[1]]) for edge in graph.edges}, "cost"
        )
        listers = (
            partial(grid.all_paths, a, b),
            partial(networkx.all_shortest_paths, graph, a, b, weight),
        )
        for count in sorted({min(most, grid.count_paths(a, b)) for most in (1, *LISTED)}):
            ours, theirs = (seconds(partial(list_some, lister, count)) for lister in listers)
            times = [duration(ours), duration(theirs), f"{theirs / ours:.0f}"]
            yield [f"{name} {side}x{side}", str(count), *times]


def list_some(lister: Callable[[], Iterable[object]], count: int) -> None:
    take(lister(), count)


def show(rows: Iterator[Row]) -> None:
    heading = next(rows)
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, default=COMMAND, help="the gridwend program")
    parser.add_argument("--sides", type=int, nargs="+", default=[64, 1024])
    parser.add_argument("--only", choices=["features", "maps", "listing"])
    options = parser.parse_args()
    tables = {
        "features": each_feature(options.sides, options.command.resolve()),
        "maps": against_a_distance_map(options.sides),
        "listing": against_networkx(),
    }
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, rows in tables.items():
            if options.only in (None, name):
                show(rows)
        os.chdir(Path(folder).parent)


if __name__ == "__main__":
    main()
