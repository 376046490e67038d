"""Small seeded grids under every rule."""

import numpy as np

from reference import Reference

HEX = ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]
MOVES = [4, 8, *HEX]


def sample(seed, moves, largest=40, zeros=True):
    """Costs with inf for walls, rules, the reference for both, and its usable cells, shuffled."""
    rng = np.random.default_rng([seed, MOVES.index(moves)])
    shape = rng.integers(largest // 4, largest, 2)
    costs = [
        np.ones(shape),
        rng.integers(1, 5, shape).astype(float),
        rng.uniform(0.1, 10, shape),
        rng.choice([0.0, 0.0, 1.0] if zeros else [1.0, 2.0], shape),
    ][seed % 4]
    radius = rng.choice([0, 0, 0, 1, 2.3])
    costs[rng.random(shape) < (0.01 if radius else 0.25)] = np.inf
    costs[0, 0] = np.inf
    rules = {
        "moves": moves,
        "corners": str(rng.choice(["never", "one", "always"])),
        "diagonal": rng.choice([2**0.5, 1, 1.5, 2]),
        "step_cost": str(rng.choice(["enter", "mean"])),
        "radius": radius,
    }
    reference = Reference(costs, **rules)
    cells = rng.permutation(np.argwhere(np.isfinite(reference.costs)))
    return costs, rules, reference, [tuple(cell) for cell in cells.tolist()]


def assert_same_costs(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=0)
