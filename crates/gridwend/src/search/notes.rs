//! What the classic searches remember about each cell.

use rustc_hash::FxHashMap;

use super::trail::Trail;
use crate::{Cell, Direction, Grid, Path, Result};

#[derive(Default)]
pub(super) struct Notes {
    trail: Trail,
    /// The cheapest way so far to each waiting cell, by position; kept only while `revises`.
    waiting: FxHashMap<usize, f64>,
    revises: bool,
}

impl Notes {
    pub fn reset(&mut self, grid: &Grid, revises: bool) -> Result<()> {
        self.waiting = FxHashMap::default();
        self.revises = revises;
        self.trail.reset(grid)
    }

    /// Records a way to a cell if it is the first, or a revision to a cheaper one. Says whether.
    #[inline(always)]
    pub fn record(
        &mut self,
        grid: &Grid,
        cell: Cell,
        by: Option<Direction>,
        cost: f64,
    ) -> Result<bool> {
        let at = grid.open().position(cell);
        let is_cheaper = || self.revises && !self.trail.is_explored(at) && cost < self.waiting[&at];
        let wanted = !self.trail.is_seen(at) || is_cheaper();
        if wanted {
            self.trail.arrive(at, by);
            if self.revises {
                self.waiting.try_reserve(1)?;
                self.waiting.insert(at, cost);
            }
        }
        Ok(wanted)
    }

    /// Marks a recorded cell as explored; false if it already was.
    #[inline(always)]
    pub fn explore(&mut self, grid: &Grid, cell: Cell) -> bool {
        let at = grid.open().position(cell);
        let first_time = self.trail.explore(at);
        if first_time && self.revises {
            self.waiting.remove(&at);
        }
        first_time
    }

    /// The cost recorded for a cell that is still waiting, in a search that revises.
    #[inline]
    pub fn waiting_cost(&self, grid: &Grid, cell: Cell) -> Option<f64> {
        let at = grid.open().position(cell);
        self.trail.is_seen(at).then(|| self.waiting.get(&at).copied())?
    }

    pub fn path_to(&self, grid: &Grid, cell: Cell) -> Result<Path> {
        self.trail.path_to(grid, cell)
    }
}
