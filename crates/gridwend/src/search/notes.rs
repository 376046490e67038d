//! What the classic searches remember about each cell.

use super::trail::Trail;
use crate::{Cell, Direction, Grid, Path, Result, memory};

#[derive(Default)]
pub(super) struct Notes {
    trail: Trail,
    /// The cheapest way so far to each seen cell; kept only while `revises`.
    costs: Vec<f64>,
    revises: bool,
}

impl Notes {
    pub fn reset(&mut self, grid: &Grid, revises: bool) -> Result<()> {
        if revises && self.costs.is_empty() {
            self.costs = memory::zeroed(grid.open().positions())?;
        }
        self.revises = revises;
        self.trail.reset(grid)
    }

    /// Records a way to a cell if it is the first, or a revision to a cheaper one. Says whether.
    #[inline]
    pub fn record(&mut self, grid: &Grid, cell: Cell, by: Option<Direction>, cost: f64) -> bool {
        let at = grid.open().position(cell);
        let wanted = !self.trail.is_seen(at)
            || (self.revises && cost < self.costs[at] && !self.trail.is_explored(at));
        if wanted {
            self.trail.arrive(at, by);
            if self.revises {
                self.costs[at] = cost;
            }
        }
        wanted
    }

    /// Marks a recorded cell as explored; false if it already was.
    #[inline]
    pub fn explore(&mut self, grid: &Grid, cell: Cell) -> bool {
        self.trail.explore(grid.open().position(cell))
    }

    /// The cost recorded for a cell, in a search that revises.
    #[inline]
    pub fn cost(&self, grid: &Grid, cell: Cell) -> Option<f64> {
        let at = grid.open().position(cell);
        self.trail.is_seen(at).then(|| self.costs[at])
    }

    pub fn path_to(&self, grid: &Grid, cell: Cell) -> Result<Path> {
        self.trail.path_to(grid, cell)
    }
}
