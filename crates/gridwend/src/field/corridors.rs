//! Distance maps of mazes, where tiles would need a sweep for every bend: walk the corridors.
//!
//! A walker follows one way on and leaves the others in a queue. It may arrive before a cheaper
//! walker, who then corrects it; none runs more than a stride ahead of the rest, so that is rare.

use std::collections::VecDeque;

use super::Source;
use crate::{Cell, Direction, Grid, Result, memory, work};

/// Moves that walkers make in one round.
const STRIDE: f64 = 48.0;

#[derive(Clone, Copy)]
struct Walker {
    cell: Cell,
    /// The directions worth leaving by, a bit for each.
    onward: u8,
    cost: f64,
}

/// For a grid where every cell costs `cell_cost`, above 0, and sources of value 0.
pub(super) fn flood(
    grid: &Grid,
    cell_cost: f64,
    sources: &[Source],
    ceiling: f64,
) -> Result<Vec<f64>> {
    let (shape, open, steps) = (grid.shape(), grid.open(), grid.steps());
    let mut values = memory::filled(shape.area(), f64::INFINITY)?;
    let move_costs = Direction::ALL.map(|direction| grid.rules().length(direction) * cell_cost);
    let advance = |walker: Walker, way: usize| Walker {
        cell: steps.step(walker.cell, Direction::from_index(way as u8)),
        onward: steps.onward[way & 7],
        cost: walker.cost + move_costs[way & 7],
    };
    let mut later: VecDeque<_> = sources
        .iter()
        .map(|it| Walker { cell: it.cell, onward: u8::MAX, cost: it.value })
        .collect();
    let (mut now, mut horizon, mut walked) = (VecDeque::new(), -cell_cost, 0u64);
    while !later.is_empty() && horizon < ceiling {
        std::mem::swap(&mut now, &mut later);
        horizon = (horizon + STRIDE * cell_cost).min(ceiling);
        while let Some(mut walker) = now.pop_front() {
            loop {
                let value = &mut values[shape.index(walker.cell)];
                if walker.cost >= *value {
                    break;
                }
                if walker.cost > horizon {
                    later.push_back(walker);
                    break;
                }
                *value = walker.cost;
                let mut ways = steps.exits(walker.cell, open.block(open.position(walker.cell)))
                    & walker.onward;
                if ways == 0 {
                    break;
                }
                while ways & (ways - 1) != 0 {
                    now.push_back(advance(walker, ways.trailing_zeros() as usize));
                    ways &= ways - 1;
                }
                walker = advance(walker, ways.trailing_zeros() as usize);
            }
            walked += 1;
            if walked.is_multiple_of(1 << 14) {
                work::checkpoint("measuring distances", walked, shape.area() as u64 / 8)?;
            }
        }
    }
    Ok(values)
}
