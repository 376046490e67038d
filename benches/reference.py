"""The right answers, from scipy's Dijkstra. The benchmarks and the tests check against these."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse, spatial
from scipy.sparse import csgraph

from grids import Cell, Costs


class Reference:
    """A grid of costs, with ``inf`` for walls, as an explicit graph under gridwend's rules."""

    def __init__(
        self,
        costs: Costs,
        moves: int | str = 4,
        corners: str = "never",
        diagonal: float = math.sqrt(2),
        step_cost: str = "enter",
        radius: float = 0,
    ) -> None:
        self.costs = costs = _keep_clear(costs, moves, radius) if radius else costs
        rows, cols = costs.shape
        padded = np.pad(costs, 1, constant_values=np.inf)

        def beside(down: int, across: int) -> Costs:
            return padded[1 + down : 1 + down + rows, 1 + across : 1 + across + cols]

        offsets = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if (r or c)]
        offsets = [(r, c) for r, c in offsets if moves != 4 or not (r and c)]
        weights = np.empty((rows, cols, len(offsets)))
        for way, (down, across) in enumerate(offsets):
            allowed, length = np.isfinite(costs), 1.0
            if moves == 8 and down and across:
                open_sides = np.isfinite(beside(down, 0)) * 1 + np.isfinite(beside(0, across))
                allowed &= open_sides >= {"never": 2, "one": 1, "always": 0}[corners]
                length = diagonal
            elif isinstance(moves, str):
                row, col = np.arange(rows)[:, None], np.arange(cols)
                gap = centres(moves, row + down, col + across) - centres(moves, row, col)
                allowed &= np.abs(gap) < 1.01
            paid = (
                beside(down, across) if step_cost == "enter" else (beside(down, across) + costs) / 2
            )
            weights[..., way] = np.where(allowed, length * paid, np.inf)
        exists = np.isfinite(weights).reshape(costs.size, -1)
        jumps = np.array([down * cols + across for down, across in offsets], np.int32)
        targets = (np.arange(costs.size, dtype=np.int32)[:, None] + jumps)[exists]
        firsts = np.concatenate([[0], np.cumsum(exists.sum(axis=1))]).astype(np.int32)
        edges = (weights.reshape(exists.shape)[exists], targets, firsts)
        self.graph = sparse.csr_array(edges, shape=(costs.size, costs.size))
        self._offsets, self._weights = np.array(offsets), weights

    def distances(self, sources: Sequence[Cell], inward: bool = False) -> Costs:
        """The cost from the nearest source to every cell, or ``inward`` from every cell to it."""
        indices = np.ravel_multi_index(tuple(np.transpose(sources)), self.costs.shape)
        graph = self.graph.T if inward else self.graph
        found: Costs = csgraph.dijkstra(graph, indices=indices, min_only=True)
        return found.reshape(self.costs.shape)

    def path_cost(self, path: ArrayLike) -> float:
        """What walking these cells costs: ``inf`` if there are none, or a move is not allowed."""
        cells = np.asarray(path, np.intp).reshape(-1, 2)
        matches = (np.diff(cells, axis=0)[:, None] == self._offsets).all(axis=2)
        if len(cells) == 0 or not matches.any(axis=1).all():
            return math.inf
        return float(self._weights[cells[:-1, 0], cells[:-1, 1], matches.argmax(axis=1)].sum())


def centres(
    moves: int | str, row: NDArray[np.intp], col: NDArray[np.intp]
) -> NDArray[np.complex128]:
    """Where cells lie, as ``across + down * 1j``, with neighbours 1 apart."""
    across, down = col * 1.0, row * 1.0
    if isinstance(moves, str):
        shifted = 1 if "odd" in moves else 0
        if moves.endswith("r"):
            across, down = across + (row % 2 == shifted) / 2, down * math.sqrt(0.75)
        else:
            across, down = across * math.sqrt(0.75), down + (col % 2 == shifted) / 2
    return np.asarray(across + down * 1j)


def _keep_clear(costs: Costs, moves: int | str, radius: float) -> Costs:
    places = centres(moves, *np.indices(costs.shape))
    points = np.stack([places.real, places.imag], axis=-1)
    clearance, _ = spatial.KDTree(points[np.isinf(costs)]).query(points)
    return np.where(clearance > radius + 1e-9, costs, np.inf)
