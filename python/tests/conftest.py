from pathlib import Path

import pytest

import gridwend

ROOT = Path(__file__).parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def maze():
    return gridwend.load(ROOT / "examples/maze.txt")


@pytest.fixture
def raster(tmp_path):
    """Three rows of four cells, 10 units wide, with the bottom left corner at 100, 200."""
    path = tmp_path / "costs.asc"
    header = "ncols 4\nnrows 3\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9\n"
    path.write_text(header + "2 2 2 2\n2 -9 -9 2\n2 4 4 2\n")
    return path
