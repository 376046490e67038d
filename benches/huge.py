"""Times the command on huge maps, and measures the memory of the whole process.

    python benches/huge.py               needs about 8 GB of memory and 6 GB of temporary files
    python benches/huge.py --shrink 4    with sides a quarter as long

Each map comes in two sizes, one with ten times the cells of the other.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from timing import COMMAND


def measure(command: list[str]) -> tuple[float, int]:
    """The best seconds of two runs, and the peak bytes of memory."""
    runs = []
    for _ in range(2):
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode > 1 or process.returncode < 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        runs.append((time.perf_counter() - began, usage.ru_maxrss * 1024))
    return min(runs)


def write_costs(path: Path, side: int) -> None:
    """Rolling float32 costs from 1 to 10 with a rough surface, a row at a time."""
    random = np.random.default_rng(1)
    across = np.sin(np.arange(side) / 37)
    with path.open("wb") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": (side, side)}
        np.lib.format.write_array_header_1_0(file, header)
        for row in range(side):
            costs = 5 + 2 * across + 2 * np.sin(row / 53) + random.random(side)
            file.write(costs.astype("<f4").tobytes())


def main() -> None:
    """Prints a table."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--shrink", type=int, default=1)
    parser.add_argument("--command", default=str(COMMAND))
    arguments = parser.parse_args()
    gridwend = arguments.command

    def generator(kind: str) -> Callable[[Path, int], object]:
        options = [gridwend, "generate", "--kind", kind, "--seed", "1"]
        return lambda path, side: subprocess.check_call(
            [*options, "--size", f"{side},{side}", "-o", str(path)]
        )

    with tempfile.TemporaryDirectory() as folder:
        # The output is thrown away, so that the disk's speed does not count.
        Path(folder, "out.npy").symlink_to(os.devnull)
        distances = ["distances", "--from", "0,0", "--moves", "8", "-o", f"{folder}/out.npy"]
        paths = {f"one path, {moves}": ["solve", "--moves", moves] for moves in ("4", "8")}
        maps = {"distance map": distances, "on one thread": [*distances, "--threads", "1"]}
        cases = [
            ("maze.txt", 32768, generator("backtracker"), paths),
            ("noise.txt", 16384, generator("random"), paths),
            ("costs.npy", 20000, write_costs, maps),
        ]
        print("| map | job | seconds | bytes a cell | time against a tenth of the cells |")
        print("|---|---|---|---|---|")
        for name, full_side, write, jobs in cases:
            side = full_side // arguments.shrink
            large, small = Path(folder, name), Path(folder, f"small-{name}")
            write(large, side)
            write(small, round(side / 10**0.5))
            for job, options in jobs.items():
                seconds, peak = measure([gridwend, *options, str(large)])
                growth = seconds / measure([gridwend, *options, str(small)])[0]
                figures = f"{seconds:.2f} | {peak / side**2:.2f} | {growth:.1f}x"
                print(f"| {side}² {large.stem} | {job} | {figures} |", flush=True)
            large.unlink()


if __name__ == "__main__":
    main()
