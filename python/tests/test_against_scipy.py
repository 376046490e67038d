import numpy as np
import pytest

import grids
import gridwend
from reference import Reference
from samples import MOVES, assert_same_costs, sample

pytestmark = pytest.mark.parametrize("moves", MOVES)


def cases(moves, **options):
    for seed in range(12):
        costs, rules, reference, cells = sample(seed, moves, **options)
        yield gridwend.Grid(costs=costs, zero="free", **rules), reference, cells


def check_route(route, reference, start, goal):
    least = reference.distances([start])[goal]
    assert route.found == np.isfinite(least)
    assert_same_costs([route.cost, reference.path_cost(route.path)], least)
    if route.found:
        assert (tuple(route.path[0]), tuple(route.path[-1])) == (start, goal)
        assert route.steps == len(route.path) - 1 == len(route.actions)


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra", "astar", "bidirectional"])
def test_paths_are_cheapest(moves, algorithm):
    for grid, reference, cells in cases(moves):
        for start, goal in zip(cells[:3], cells[3:6], strict=True):
            check_route(grid.solve(start, goal, algorithm), reference, start, goal)


def test_distance_maps(moves):
    for grid, reference, cells in cases(moves):
        assert np.array_equal(grid.usable, np.isfinite(reference.costs))
        expected = reference.distances(cells[:2])
        assert_same_costs(grid.distances(cells[:2]), expected)
        assert_same_costs(
            grid.distances(cells[:2], inward=True), reference.distances(cells[:2], True)
        )
        near = expected <= 4.51
        assert_same_costs(grid.distances(cells[:2], 4.51), np.where(near, expected, np.inf))
        reached, costs = grid.reach(cells[:2], 4.51)
        assert np.array_equal(reached, np.argwhere(near))
        assert_same_costs(costs, expected[near])


def test_starting_values_and_nearest_sources(moves):
    for grid, reference, cells in cases(moves):
        values = [0.5, 3, 1]
        each = np.array([reference.distances([cells[i]]) + values[i] for i in range(3)])
        found, nearest = grid.distances(cells[:3], values=values, nearest=True)
        assert_same_costs(found, each.min(axis=0))
        assert np.array_equal(nearest == -1, np.isinf(found))
        assert_same_costs(np.take_along_axis(each, nearest[None], 0)[0], found)


def test_flow_leads_to_the_goal_cheaply(moves):
    for grid, reference, (goal, start, *_) in cases(moves):
        flow, path = grid.flow(goal), [start]
        assert (flow.dtype, flow.shape) == (np.int8, (*grid.shape, 2))
        while flow[path[-1]].any():
            path.append(tuple(np.add(path[-1], flow[path[-1]])))
        cost = reference.path_cost(path) if path[-1] == goal else np.inf
        assert_same_costs(cost, reference.distances([start])[goal])


def test_the_mask_holds_every_cheapest_path(moves):
    for grid, reference, (start, goal, *_) in cases(moves, zeros=False):
        through = reference.distances([start]) + reference.distances([goal], inward=True)
        expected = np.isfinite(through) & (through <= through[goal] * (1 + 1e-12))
        assert np.array_equal(grid.path_mask(start, goal), expected)
        assert np.array_equal(grid.path_shares(start, goal) > 0, expected)


@pytest.mark.parametrize("prepared", [False, True])
def test_batches(moves, prepared):
    for grid, reference, cells in cases(moves):
        if prepared:
            grid.prepare()
        starts, goals = cells[:4], cells[4:8]
        routes = grid.solve_many(starts, goals)
        assert_same_costs(grid.solve_many(starts, goals, paths=False).cost, routes.cost)
        for route, start, goal in zip(routes, starts, goals, strict=True):
            check_route(route, reference, start, goal)


def test_queries_after_edits(moves):
    costs, rules, _, cells = sample(1, moves)
    grid = gridwend.Grid(costs=costs, **rules)
    grid.prepare()
    for cell, cost in zip(cells[2:8], [np.inf, 0.25, 300, 7, np.inf, 1e6], strict=True):
        costs[cell] = cost
        grid.set_cost(cell, cost)
        assert np.array_equal(grid.costs, costs)
        check_route(grid.solve(cells[0], cells[1]), Reference(costs, **rules), *cells[:2])


@pytest.mark.parametrize("kind", grids.KINDS)
def test_larger_grids(moves, kind):
    costs = grids.KINDS[kind](150, 201)
    grid, reference = gridwend.Grid(costs=costs, moves=moves), Reference(costs, moves)
    [(start, goal)] = grids.far_ends(costs, 1)
    check_route(grid.solve(start, goal), reference, start, goal)
    assert_same_costs(grid.distances(start), reference.distances([start]))
