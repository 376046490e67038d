"""Exact, fast shortest paths through mazes and grid maps.

>>> import gridwend
>>> grid = gridwend.Grid([[0, 1, 0], [0, 0, 0]])  # 1 is wall
>>> grid.solve((0, 0), (0, 2)).actions
['down', 'right', 'right', 'up']

Cells are ``(row, col)``, from 0, from the top left. ``load`` reads a grid from a file.
"""

# NumPy is first imported when an array is needed, so that the command starts quickly.
from gridwend._native import VERSION as __version__
from gridwend._native import Grid, Route, load

__all__ = ["Grid", "Route", "__version__", "load"]
