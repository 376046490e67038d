//! The classroom search. DFS, BFS, Dijkstra's algorithm, A* and greedy search are this one loop,
//! each with its own [frontier](super::frontier).

use super::frontier::{Frontier, Waiting};
use super::notes::Notes;
use super::{Observer, Search};
use crate::{Path, Result};

/// The path to the first goal that the frontier gives up, if there is one.
pub(super) fn explore<F: Frontier>(
    search: &mut Search<impl Observer>,
    notes: &mut Notes,
    mut frontier: F,
) -> Result<Option<Path>> {
    let grid = search.grid;
    notes.reset(grid, F::REVISES)?;

    for &start in search.starts {
        if notes.record(grid, start, None, 0.0)? {
            frontier.add(Waiting { cell: start, cost: 0.0 })?;
            search.observer.add(start, None, 0.0);
        }
    }

    while let Some(Waiting { cell, cost }) = frontier.take() {
        // A cell that was added again, by a cheaper way, is explored only once.
        if !notes.explore(grid, cell) {
            continue;
        }
        search.take(cell, cost)?;
        if search.goals.contains(cell) {
            return notes.path_to(grid, cell).map(Some);
        }
        // Up, down, left, right, then any diagonals.
        for (direction, next) in grid.neighbours(cell) {
            let cost = cost + grid.move_cost(cell, next, direction);
            if cost <= search.ceiling && notes.record(grid, next, Some(direction), cost)? {
                frontier.add(Waiting { cell: next, cost })?;
                search.observer.add(next, Some(cell), cost);
            }
        }
    }
    Ok(None)
}
