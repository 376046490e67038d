import tracemalloc

import numpy as np
import pytest

from gridwend import Grid

COSTS = np.array([[1, 9, 2, 2], [3, 7, 4, 1], [2, 2, 5, 6]])
WALLS = np.array([[0, 1, 0], [0, 0, 0]], bool)


def misaligned(array):
    buffer = bytearray(1) + array.tobytes()
    return np.frombuffer(buffer, array.dtype, offset=1).reshape(array.shape)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


LAYOUTS = {
    "plain": np.copy,
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "misaligned": misaligned,
    "read-only": read_only,
    "unmasked": np.ma.masked_array,
    "lists": np.ndarray.tolist,
    "objects": lambda array: array.astype(object),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_type_in_every_layout(layout):
    for dtype in "bBhHiIlLqQefdg":
        assert np.array_equal(Grid(LAYOUTS[layout](COSTS.astype(dtype))).costs, COSTS)
    for dtype in "?Bif":
        mask = LAYOUTS[layout](WALLS.astype(dtype))
        assert np.array_equal(Grid(walls=mask).walls, WALLS)
        assert np.array_equal(Grid(floor=mask).walls, ~WALLS)


@pytest.mark.parametrize("cols", [1, 7, 8, 9, 64, 131])
def test_walls_come_back_at_any_width(cols):
    walls = np.random.default_rng(cols).random((5, cols)) < 0.5
    assert np.array_equal(Grid(walls=walls).walls, walls)


def test_a_bool_may_hold_any_byte():
    assert Grid(walls=np.array([[0, 2, 255]], np.uint8).view(bool)).walls.tolist() == [[0, 1, 1]]


def test_numbers_are_read_as_a_table_is():
    assert Grid([[0, 1]]).walls.tolist() == Grid([[0, -1]]).walls.tolist() == [[False, True]]
    assert Grid([[0, 1]], wall=0).walls.tolist() == [[True, False]]
    assert Grid(costs=[[0, 1]], zero="free").costs.tolist() == [[0, 1]]
    assert Grid([[5, -1, 7]], wall=[7], floor=-1).costs.tolist() == [[5, 1, np.inf]]
    assert Grid(costs=[[2, -3, np.nan, np.inf]]).walls.tolist() == [[False, True, True, True]]


def test_a_2_and_a_3_among_walls_are_marks():
    grid = Grid([[2, 1, 3], [0, 0, 0]])
    assert (grid.start, grid.goals, grid.solve().steps) == ((0, 0), [(0, 2)], 4)


def test_masked_cells_are_walls_and_their_values_do_not_count():
    assert Grid(np.ma.masked_equal([[99, 0, 1]], 99)).walls.tolist() == [[True, False, True]]
    assert Grid(costs=np.ma.masked_equal([[0, 2]], 0)).costs.tolist() == [[np.inf, 2]]
    assert Grid(costs=np.ma.masked_all((1, 2))).walls.all()
    for name in ("walls", "floor"):
        assert Grid(**{name: np.ma.masked_array([[True, False]], True)}).walls.all()


def test_costs_go_with_a_mask():
    costs = [[1, 0, 3], [4, 5, 6]]
    expected = np.where(WALLS, np.inf, costs)
    assert np.array_equal(Grid(costs=costs, walls=WALLS).costs, expected)
    assert np.array_equal(Grid(costs=costs, floor=~WALLS).costs, expected)


def test_the_grid_keeps_no_reference_to_the_array():
    array = COSTS.astype(float)
    grid = Grid(array)
    array[:] = -1
    assert np.array_equal(grid.costs, COSTS)


def test_a_write_to_a_copy_of_the_contents_is_not_lost_in_silence():
    with pytest.raises(ValueError, match="read-only"):
        Grid(COSTS).walls[0, 0] = True


def test_numpy_copies_neither_the_array_nor_the_result():
    array = np.random.default_rng(0).uniform(1, 2, (500, 500))
    tracemalloc.start()
    found = Grid(array).distances((0, 0))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < array.size
    assert found.flags.writeable


@pytest.mark.parametrize(
    "goal",
    [
        [1, 2],
        range(1, 3),
        np.array([1, 2], np.uint8),
        (np.int32(1), np.int64(2)),
        [(1, 2)],
        {(1, 2)},
    ],
    ids=repr,
)
def test_cells_in_any_form(goal):
    assert Grid(COSTS).solve((0, 0), goal).goal == (1, 2)


def test_several_cells_in_any_form():
    grid, cells = Grid(COSTS), [(0, 1), (2, 3)]
    mask = np.zeros(COSTS.shape, bool)
    mask[0, 1] = mask[2, 3] = True
    expected = grid.distances(cells)
    for given in (np.array(cells), np.asfortranarray(cells), tuple(cells), iter(cells), mask):
        assert np.array_equal(grid.distances(given), expected)
    assert np.array_equal(grid.distances(mask, values=COSTS), grid.distances(cells, values=[9, 6]))
