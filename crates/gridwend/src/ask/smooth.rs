//! Straightening a path into segments at any angle.

use super::segment;
use crate::{Cell, Grid, Path, Result, memory, work};

/// A shortcut that ties with the moves it replaces is taken, whatever the rounding.
const ROUNDING: f64 = 1.0 + 1e-12;

/// A path pulled straight. Its segments join cells' centres, touch no wall (but for the corners
/// that the corner rule lets a diagonal touch), and together cost no more than the path.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Smoothed {
    /// The ends of the segments: cells of the path, from its first to its last.
    pub points: Vec<Cell>,
    /// The sum, over the cells crossed, of their cost times the length of line inside them. Under
    /// [`StepCost::Enter`](crate::StepCost), a segment's first cell is charged as its last.
    pub cost: f64,
    /// The length of the segments, in cells.
    pub length: f64,
}

/// A cell of the new route, and the cost of the segment that ends there.
type Corner = (Cell, f64);

impl Grid {
    /// Straightens a path over this grid that is not empty.
    pub(crate) fn smooth(&self, path: &Path) -> Result<Smoothed> {
        let mut corners: Vec<Corner> = Vec::new();
        for (done, (cell, mut cost)) in self.shortcuts(path)?.into_iter().enumerate() {
            // A wall that hid one cell of the path may not hide a later one.
            while let [.., (before, _), (_, last_cost)] = corners[..]
                && let Some(direct) = self.shortcut(before, cell, last_cost + cost)
            {
                corners.pop();
                cost = direct;
            }
            corners.push((cell, cost));
            checkpoint(done, path.turning_points().len())?;
        }
        let points: Vec<Cell> = corners.iter().map(|&(cell, _)| cell).collect();
        let add_length =
            |total, ends: &[Cell]| total + segment::length(path.moves(), ends[0], ends[1]);
        Ok(Smoothed {
            cost: corners.iter().map(|&(_, cost)| cost).sum::<f64>().min(self.path_cost(path)),
            length: points.windows(2).fold(0.0, add_length),
            points,
        })
    }

    /// Goes from each corner straight to a cell far along the path. Looking twice as far each time,
    /// and then halving, keeps the work near the path's length.
    fn shortcuts(&self, path: &Path) -> Result<Vec<Corner>> {
        let mut cells = memory::with_capacity(path.steps() + 1)?;
        cells.extend(path.cells());
        let mut move_costs = memory::with_capacity(path.steps())?;
        let moves = cells.windows(2).zip(path.actions());
        move_costs.extend(moves.map(|(ends, way)| self.move_cost(ends[0], ends[1], way)));

        let mut corners = vec![(cells[0], 0.0)];
        let mut from = 0;
        while from < move_costs.len() {
            let (mut clear, mut cost) = (1, move_costs[from]);
            let mut blocked = cells.len() - from;
            while clear + 1 < blocked {
                let is_growing = blocked == cells.len() - from;
                let steps =
                    if is_growing { (clear * 2).min(blocked - 1) } else { clear.midpoint(blocked) };
                let by_path = move_costs[from..][..steps].iter().sum();
                match self.shortcut(cells[from], cells[from + steps], by_path) {
                    Some(direct) => (clear, cost) = (steps, direct),
                    None => blocked = steps,
                }
            }
            from += clear;
            corners.push((cells[from], cost));
            checkpoint(corners.len(), path.turning_points().len())?;
        }
        Ok(corners)
    }

    /// The cost of a segment, if it is clear and costs no more than `budget`.
    fn shortcut(&self, from: Cell, to: Cell, budget: f64) -> Option<f64> {
        self.segment_cost(from, to).filter(|&cost| cost <= budget * ROUNDING)
    }
}

fn checkpoint(done: usize, total: usize) -> Result<()> {
    if done % 256 == 255 {
        work::checkpoint("smoothing", done as u64, total as u64)
    } else {
        Ok(())
    }
}
