"""Reading large files, beside the libraries that people use: python benches/reading.py

gridwend's time is for a grid that is ready to search. Each peer's is for the bare array.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from PIL import Image

import gridwend
from grids import noise, terrain
from timing import best_time, duration

Reader = Callable[[Path], object]
#: A file's name, how to write it, and the peer's name and reader.
Case = tuple[str, Callable[[Path], object], str, Reader]


def read_picture(path: Path) -> object:
    with Image.open(path) as picture:
        return np.asarray(picture)


def read_raster(path: Path) -> object:
    with rasterio.open(path) as raster:
        return raster.read(1)


def write_raster(values: Any, path: Path, driver: str = "GTiff", **options: Any) -> None:
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 0, 0, -30, 0)}
    rows, cols = values.shape
    with rasterio.open(
        path, "w", driver, cols, rows, 1, dtype=values.dtype, nodata=-9999, **place, **options
    ) as raster:
        raster.write(values, 1)


def cases(side: int) -> Iterator[Case]:
    """Binary files are ``side`` cells a side; text files of numbers are a quarter of that."""
    walls = np.isinf(noise(side, side))
    levels = np.nan_to_num(terrain(side, side), posinf=-9999)
    jitter = np.random.default_rng(0).random(levels.shape)
    costs = np.where(levels > 0, levels + jitter, levels)
    small = np.s_[: side // 4, : side // 4]

    thick = walls[small].repeat(4, 0).repeat(4, 1)
    for name, cells, mode in [
        ("1-bit.png", walls, "1"),
        ("grey.png", walls, "L"),
        ("palette.png", walls, "P"),
        ("colour.png", thick, "RGB"),
        ("colour.jpg", thick, "RGB"),
        ("maze.gif", thick, "P"),
        ("colour.bmp", walls, "RGB"),
        ("maze.pgm", walls, "L"),
    ]:
        yield name, Image.fromarray(~cells).convert(mode).save, "Pillow", read_picture

    for name, values, style, separator in [
        ("walls.csv", walls, "%d", ","),
        ("costs.csv", costs, "%.3f", ","),
        ("savetxt.txt", costs, "%.18e", " "),
    ]:
        write = partial(np.savetxt, X=values[small], fmt=style, delimiter=separator)
        yield name, write, "numpy.loadtxt", partial(np.loadtxt, delimiter=separator)

    for name, values in [("walls", walls), ("float32", costs.astype("f4")), ("float64", costs)]:
        yield f"{name}.npy", partial(np.save, arr=values), "numpy.load", np.load

    rasters: list[tuple[str, Any, dict[str, Any]]] = [
        ("costs.asc", costs[small].astype("f4"), {"driver": "AAIGrid", "decimal_precision": 3}),
        ("plain.tif", costs.astype("f4"), {}),
        ("deflate.tif", costs.astype("f4"), {"compress": "deflate", "predictor": 3, "tiled": True}),
        ("lzw.tif", levels.astype("i2"), {"compress": "lzw"}),
        ("zstd.tif", costs.astype("f4"), {"compress": "zstd", "tiled": True}),
    ]
    for name, values, options in rasters:
        yield name, partial(write_raster, values, **options), "rasterio", read_raster


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096, help="cells a side (default: 4096)")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the files between runs")
    arguments = parser.parse_args()
    print("| file | MB | gridwend | peer | its time | times faster |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, write, peer, read in cases(arguments.side):
            path = (arguments.keep or Path(scratch)) / f"{arguments.side}-{name}"
            if not path.exists():
                write(path)
            ours = best_time(partial(gridwend.load, path), runs=2)
            theirs = best_time(partial(read, path), runs=2)
            size = path.stat().st_size / 1e6
            print(
                f"| {name} | {size:.1f} | {duration(ours)} | {peer} | {duration(theirs)} "
                f"| {theirs / ours:.1f} |"
            )


if __name__ == "__main__":
    main()
