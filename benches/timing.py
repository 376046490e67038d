"""The benchmarks' stopwatch, and the program that they time."""

import gc
import math
import time
from collections.abc import Callable
from pathlib import Path

COMMAND = Path(__file__).resolve().parents[1] / "target/release/gridwend"
Clock = Callable[[], float]


def best_time(
    job: Callable[[], object], budget: float = 0.1, runs: int = 1, clock: Clock = time.perf_counter
) -> float:
    """The least time that ``job`` takes, over ``runs`` runs or as many as fit in the budget."""
    best, spent = math.inf, 0.0
    gc.disable()
    try:
        while runs > 0 or spent < budget:
            began = clock()
            job()
            taken = clock() - began
            best, spent, runs = min(best, taken), spent + taken, runs - 1
    finally:
        gc.enable()
    return best


def duration(seconds: float) -> str:
    """Three figures and a unit."""
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} µs"
