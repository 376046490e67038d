import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gridwend import Grid


def test_queries_see_the_grid_before_or_after_each_edit():
    walls = np.zeros((200, 200), bool)
    walls[1:-1, 100] = True
    grid, ends = Grid(walls=walls), ((0, 0), (0, 199))

    def ask(_):
        return grid.solve(*ends, algorithm="bfs").cost, grid.distances(ends[0])[ends[1]]

    with ThreadPoolExecutor(4) as pool:
        asking = [pool.submit(ask, number) for number in range(100)]
        while not asking[-1].done():
            grid.set_wall((0, 100), not grid.is_wall((0, 100)))
    assert {cost for future in asking for cost in future.result()} <= {199, 199 * 3}


def test_a_search_releases_the_gil():
    grid, events = Grid(np.zeros((1500, 1500))), []

    def search():
        grid.solve((0, 0), (1499, 1499), algorithm="dijkstra")
        events.append("solved")

    # With so long an interval, a thread runs until it gives the GIL up by itself.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        thread = threading.Thread(target=search)
        thread.start()
        events.append("meanwhile")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["meanwhile", "solved"]


LONG_CALLS = {
    "batch": lambda grid: grid.solve_many([(0, 0)] * 10**5, (999, 999), algorithm="dijkstra"),
    "listing": lambda grid: sum(map(len, grid.all_paths((0, 0), (50, 50)))),
}


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_call_that_would_take_hours(call):
    grid = Grid(np.zeros((1000, 1000)))
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[call](grid)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert grid.solve((0, 0), (999, 999)).steps == 1998
