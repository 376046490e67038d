//! When a search reached each cell: all that an animation needs.

use crate::{Cell, Grid, Observer, Result, Route, Shape, SolveOptions, memory};

pub(crate) struct Timeline {
    shape: Shape,
    /// For each cell, one more than the step that first added it; 0 if none did.
    added: Vec<u32>,
    /// For each cell, the step that first took it, counted from 1; 0 if none did.
    taken: Vec<u32>,
    pub steps: u32,
}

impl Timeline {
    pub fn record(
        grid: &Grid,
        starts: &[Cell],
        goals: &[Cell],
        options: &SolveOptions,
    ) -> Result<(Route, Self)> {
        let shape = grid.shape();
        let (added, taken) = (memory::zeroed(shape.area())?, memory::zeroed(shape.area())?);
        let mut timeline = Self { shape, added, taken, steps: 0 };
        Ok((grid.solve_observed(starts, goals, options, &mut timeline)?, timeline))
    }

    /// The step that took the cell, if that is `step` or an earlier one.
    #[inline]
    pub fn taken_by(&self, cell: Cell, step: u32) -> Option<u32> {
        Some(self.taken[self.shape.index(cell)]).filter(|taken| (1..=step).contains(taken))
    }

    /// Whether the cell had joined the frontier by the end of `step`.
    #[inline]
    pub fn is_added_by(&self, cell: Cell, step: u32) -> bool {
        self.added[self.shape.index(cell)].wrapping_sub(1) <= step
    }
}

impl Observer for Timeline {
    fn add(&mut self, cell: Cell, _: Option<Cell>, _: f64) {
        keep_first(&mut self.added[self.shape.index(cell)], self.steps + 1);
    }

    fn take(&mut self, cell: Cell, _: f64) {
        self.steps = (self.steps + 1).min(u32::MAX - 1);
        keep_first(&mut self.taken[self.shape.index(cell)], self.steps);
    }
}

fn keep_first(slot: &mut u32, step: u32) {
    if *slot == 0 {
        *slot = step;
    }
}
