"""Seeded grids for the benchmarks and tests. Each is an array of costs, with ``inf`` for walls."""

import random
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Cell = tuple[int, int]
Costs = NDArray[np.float64]


def open_ground(rows: int, cols: int, seed: int = 0) -> Costs:
    """Even ground with a few long walls."""
    rng = np.random.default_rng(seed)
    costs = np.ones((rows, cols))
    for ground in (costs, costs.T) * 4:
        height, width = ground.shape
        length = int(width * rng.uniform(0.2, 0.5))
        first = rng.integers(width - length)
        ground[rng.integers(height), first : first + length] = np.inf
    return costs


def noise(rows: int, cols: int, seed: int = 0) -> Costs:
    """A quarter of the cells are walls."""
    return np.where(np.random.default_rng(seed).random((rows, cols)) < 0.25, np.inf, 1.0)


def rooms(rows: int, cols: int, seed: int = 0) -> Costs:
    """Square rooms, with a door in most of their walls."""
    rng = np.random.default_rng(seed)
    side = 16 if min(rows, cols) <= 128 else 32
    costs = np.ones((rows, cols))
    costs[side::side] = costs[:, side::side] = np.inf
    for ground in (costs, costs.T):
        for wall in ground[side::side]:
            corners = np.arange(0, len(wall), side)
            doors = corners + rng.integers(1, side, len(corners))
            wall[doors[(doors < len(wall)) & (rng.random(len(doors)) < 0.85)]] = 1
    return costs


def maze(rows: int, cols: int, seed: int = 0) -> Costs:
    """A perfect maze with corridors one cell wide, dug depth first."""
    choose = random.Random(seed).choice
    undug = np.zeros((rows + 2, cols), bool)
    undug[1 : rows - 1 : 2, 1 : cols - 1 : 2] = True
    waiting, dug = bytearray(undug), bytearray(rows * cols)
    trail = [cols + 1]
    waiting[cols + 1], dug[cols + 1] = False, True
    while trail:
        here = trail[-1]
        if ways := [way for way in (-cols, cols, -1, 1) if waiting[here + 2 * way]]:
            way = choose(ways)
            dug[here + way] = dug[here + 2 * way] = True
            waiting[here + 2 * way] = False
            trail.append(here + 2 * way)
        else:
            trail.pop()
    return np.where(np.frombuffer(dug, bool).reshape(rows, cols), 1.0, np.inf)


def slopes(rows: int, cols: int, seed: int = 0) -> Costs:
    """Smooth ground that costs from 1 to 9, fractions included, with lakes."""
    rng = np.random.default_rng(seed)

    def hills() -> Costs:
        width = min(16, max(rows, cols) / 24)
        heights: Costs = ndimage.gaussian_filter(rng.standard_normal((rows, cols)), width)
        return (heights - float(heights.mean())) / float(heights.std())

    costs = np.clip(5 + 2 * hills(), 1, 9).astype(np.float32).astype(np.float64)
    return np.where(hills() > 1.2, np.inf, costs)


def terrain(rows: int, cols: int, seed: int = 0) -> Costs:
    """The same in whole numbers."""
    return np.round(slopes(rows, cols, seed))


def random_costs(rows: int, cols: int, seed: int = 0) -> Costs:
    """No walls, and unrelated fractional costs from 1 to 10."""
    return 1 + 9 * np.random.default_rng(seed).random((rows, cols))


KINDS: dict[str, Callable[[int, int], Costs]] = {
    "open": open_ground,
    "noise": noise,
    "rooms": rooms,
    "maze": maze,
    "terrain": terrain,
}


def mainland(costs: Costs) -> NDArray[np.intp]:
    """The cells of the largest area that 4-way moves connect, as an ``(n, 2)`` array."""
    labels, _ = ndimage.label(np.isfinite(costs))
    return np.argwhere(labels == 1 + np.bincount(labels.ravel())[1:].argmax())


def far_ends(
    costs: Costs, starts: int, goals_each: int = 1, seed: int = 0
) -> list[tuple[Cell, Cell]]:
    """Pairs of connected cells that are at least half the longer side apart."""
    rng, cells = np.random.default_rng(seed), mainland(costs)
    pairs: list[tuple[Cell, Cell]] = []
    for row, col in cells[rng.integers(len(cells), size=starts * 100)].tolist():
        sample = cells[rng.integers(len(cells), size=1000)]
        far = sample[np.hypot(*(sample - (row, col)).T) >= max(costs.shape) / 2]
        if len(far) >= goals_each:
            pairs += [((row, col), (r, c)) for r, c in far[:goals_each].tolist()]
        if len(pairs) == starts * goals_each:
            return pairs
    raise ValueError("the grid's connected cells are too close together")


def as_text(costs: Costs) -> bytes:
    """A text maze without marks. The costs must be whole numbers up to 9."""
    digits = np.where(np.isinf(costs), 0, costs).astype(np.uint8)
    letters = np.frombuffer(b"#.23456789", np.uint8)[digits]
    return np.pad(letters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()
