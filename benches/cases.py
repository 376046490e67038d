"""What the race asks: a grid, its rules, and pairs of ends."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

import grids
from grids import Cell, Costs
from reference import Reference

SIDES = (64, 256, 512, 2048)
Pairs = list[tuple[Cell, Cell]]


@dataclass
class Case:
    """One grid under one set of rules. Corners may always be cut, as the peers have it."""

    name: str
    shape: tuple[int, int]
    make: Callable[[int, int], Costs]
    moves: int | str
    diagonal: float = math.sqrt(2)
    ends: Callable[[Costs], Pairs] | None = None
    added: bool = False

    @property
    def rules(self) -> dict[str, Any]:
        return {"moves": self.moves, "corners": "always", "diagonal": self.diagonal}

    @property
    def costs(self) -> Costs:
        return _made(self.make, self.shape)

    @cached_property
    def floor(self) -> np.typing.NDArray[np.bool_]:
        return np.isfinite(self.costs)

    @cached_property
    def is_even(self) -> bool:
        return bool((self.costs[self.floor] == 1).all())

    @cached_property
    def pairs(self) -> Pairs:
        starts = int(np.clip(2048 / math.sqrt(self.costs.size), 2, 32))
        return self.ends(self.costs) if self.ends else grids.far_ends(self.costs, starts, 2)

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.costs, **self.rules)

    @cached_property
    def answers(self) -> dict[Cell, Costs]:
        """The distance map from each start."""
        return {start: self.reference.distances([start]) for start in dict(self.pairs)}


@lru_cache(maxsize=1)
def _made(make: Callable[[int, int], Costs], shape: tuple[int, int]) -> Costs:
    return make(*shape)


def all_cases() -> Iterator[Case]:
    """The five kinds of grid at each size, then the added shapes."""
    for side in SIDES:
        for name, make in grids.KINDS.items():
            for ways in (4, 8):
                yield Case(name, (side, side), make, ways)
    added = partial(Case, added=True)
    square = (512, 512)
    for moves in (4, 8):
        yield added("wide", (32, 16384), _sparse_noise, moves)
        yield added("tall", (16384, 32), _sparse_noise, moves)
        yield added("floats", (64, 64), grids.random_costs, moves)
        yield added("floats", square, grids.random_costs, moves)
        yield added("slopes", square, grids.slopes, moves)
        yield added("near", (1024, 1024), grids.noise, moves, ends=near_ends)
        for name in ("open", "noise", "terrain"):
            make = partial(_with_island, grids.KINDS[name])
            yield added(f"unreachable-{name}", square, make, moves, ends=_ends_on_island)
    for name, make in grids.KINDS.items():
        yield added(f"hex-{name}", square, make, "hex-odd-r")
        yield added(f"king-{name}", square, make, 8, diagonal=1)


def near_ends(costs: Costs) -> Pairs:
    """Connected pairs a few cells apart, around the middle."""
    middle = np.array(costs.shape) // 2 - 8
    cells = grids.mainland(costs[middle[0] :, middle[1] :][:16, :16]) + middle
    row, col = cells[len(cells) // 2].tolist()
    near = cells[np.abs(cells - (row, col)).sum(axis=1) == 4]
    return [((row, col), (r, c)) for r, c in near.tolist()]


def _sparse_noise(rows: int, cols: int) -> Costs:
    return np.where(np.random.default_rng(0).random((rows, cols)) < 0.15, np.inf, 1.0)


def _with_island(make: Callable[[int, int], Costs], rows: int, cols: int) -> Costs:
    costs = make(rows, cols)
    costs[-65, -65:] = costs[-65:, -65] = np.inf
    costs[-32, -32] = 1
    return costs


def _ends_on_island(costs: Costs) -> Pairs:
    goal = (costs.shape[0] - 32, costs.shape[1] - 32)
    return [(start, goal) for start, _ in grids.far_ends(costs, 2)]
