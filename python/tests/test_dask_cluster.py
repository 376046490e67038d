"""Dask on real worker processes, which listen on this machine only."""

import os

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster

import grids
import gridwend.dask
from gridwend import Grid

WORKERS, MEMORY_LIMIT = 2, 300 << 20


@pytest.fixture(scope="module")
def client():
    # Nothing may hide on disk.
    with (
        dask.config.set(
            {"distributed.worker.memory.spill": False, "distributed.worker.memory.target": False}
        ),
        LocalCluster(
            n_workers=WORKERS,
            threads_per_worker=1,
            memory_limit=MEMORY_LIMIT,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_an_array_larger_than_the_workers_together(client):
    # Costs of 2 and 3 in alternate rows: the cheapest way is along the top, and then down.
    side, chunk = 9216, 1024
    rows, cols = da.arange(side, chunks=chunk)[:, None], da.arange(side, chunks=chunk)
    costs = 2.0 + rows % 2 + da.zeros((side, side), chunks=chunk)
    assert costs.nbytes > WORKERS * MEMORY_LIMIT
    processes = client.run(os.getpid)

    found = gridwend.dask.distances(costs, (0, 0))
    assert (found == 2 * cols + 2 * rows + (rows + 1) // 2).all().compute()
    path = gridwend.dask.trace(costs, (0, 0), (1100, 2100), found)
    assert len(path) == 3201
    assert (2 + path[1:, 0] % 2).sum() == found[1100, 2100].compute()
    assert client.run(os.getpid) == processes


def test_a_worker_is_lost_on_the_way(client, tmp_path):
    def read(block, block_id=None):
        with (tmp_path / str(block_id)).open("a") as reads:
            reads.write("x")
            if block_id == (2, 2) and reads.tell() == 2:  # its first visit
                reads.flush()
                os._exit(1)
        return block

    costs = grids.terrain(200, 200)
    start = tuple(grids.mainland(costs)[0])
    chunked = da.from_array(costs, 50).map_blocks(read, meta=np.empty((0, 0)))
    processes = set(client.run(os.getpid).values())
    found = gridwend.dask.distances(chunked, start, moves=8).compute()
    np.testing.assert_allclose(found, Grid(costs=costs, moves=8).distances(start), rtol=1e-9)
    client.wait_for_workers(WORKERS)
    assert len(processes & set(client.run(os.getpid).values())) == WORKERS - 1


def test_a_batch_sends_the_grid_to_each_worker_once(client):
    costs = grids.random_costs(300, 300)
    grid = Grid(costs=costs)
    starts, goals = np.random.default_rng(0).integers(300, size=(2, 200, 2))

    def grids_received(dask_worker):
        keys = (key for transfer in dask_worker.transfer_incoming_log for key in transfer["keys"])
        return sum("grid" in str(key) for key in keys)

    routes = gridwend.dask.solve_many(grid, starts, goals, share=10)
    np.testing.assert_allclose(routes.cost, grid.solve_many(starts, goals).cost, rtol=1e-9)
    assert routes[199].path[[0, -1]].tolist() == [starts[199].tolist(), goals[199].tolist()]
    assert sorted(client.run(grids_received).values()) == [0, 1]
