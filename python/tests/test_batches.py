import numpy as np
import pytest

from gridwend import Grid

ARRAY = [[0, 0, 0, 1, 0], [0, 1, 0, 1, 0]]


def test_routes_are_a_sequence_with_columns():
    routes = Grid(ARRAY).solve_many((0, 0), np.array([(1, 2), (0, 4), (0, 0)]), threads=2)
    assert routes.cost.tolist() == [3, np.inf, 0]
    assert routes.found.tolist() == [True, False, True]
    assert routes.steps.tolist() == [3, -1, 0]
    assert [route.goal for route in routes] == [(1, 2), (0, 4), (0, 0)]
    assert [route.steps for route in routes[::-2]] == [routes[-1].steps, routes[0].steps] == [0, 3]
    assert repr(routes) == "<Routes: 2 of 3 found>"
    with pytest.raises(IndexError):
        routes[3]
    assert len(Grid(ARRAY).solve_many([], [])) == 0


def test_a_bad_query_loses_no_other():
    with pytest.warns(RuntimeWarning, match="2 of 3 queries are bad"):
        routes = Grid(ARRAY).solve_many([(1, 1), (0, 0), (-1, 0)], (0, 2))
    np.testing.assert_array_equal(routes.cost, [np.nan, 2, np.nan])
    assert list(routes.errors) == [0, 2]
    assert "start -1,0 is outside" in routes.errors[2]
    with pytest.raises(ValueError, match="query 0: the start 1,1 is on a wall"):
        routes[0]


@pytest.mark.parametrize("prepared", [False, True])
def test_options_hold_for_every_query(prepared):
    grid = Grid(ARRAY)
    if prepared:
        grid.prepare()
    assert grid.solve_many((0, 0), [(0, 2), (1, 2)], max_cost=2).found.tolist() == [True, False]
    assert grid.solve_many((0, 0), [(0, 4)], closest=True)[0].path[-1].tolist() == [0, 2]
    assert grid.solve_many((0, 0), [(0, 2)], smooth=True)[0].smooth.length == 2


def test_the_index_lasts_until_an_edit_and_fits_one_map(tmp_path):
    grid, other = Grid(ARRAY), Grid(ARRAY)
    grid.prepare(threads=1)
    grid.save_index(tmp_path / "map.index")
    other.load_index(tmp_path / "map.index")
    assert other.is_prepared
    other.set_wall((0, 1))
    assert not other.is_prepared
    assert not other.solve((0, 0), (0, 2))
    with pytest.raises(ValueError, match="another map"):
        other.load_index(tmp_path / "map.index")


def test_queries_from_a_scenario(tmp_path):
    (tmp_path / "map.scen").write_text("version 1\n0\tmap.map\t5\t2\t0\t0\t2\t1\t3\n")
    grid = Grid(ARRAY)
    starts, goals, lengths = grid.read_queries(tmp_path / "map.scen")
    assert goals.tolist() == [[1, 2]]
    assert grid.solve_many(starts, goals).cost.tolist() == lengths.tolist() == [3]
