//! A* without a heap, for grids where every move costs the same.
//!
//! A move changes the estimate by at most 1, so it raises a cell's priority by 0, 1 or 2. Three
//! stacks then hold the frontier in order, and a cell needs one byte: how it was reached.

use super::trail::Trail;
use super::{Observer, Search};
use crate::{Cell, Direction, Path, Result};

#[derive(Default)]
pub(super) struct Stacks {
    trail: Trail,
    /// By how far the priority is above the lowest.
    stacks: [Vec<Arrival>; 3],
}

#[derive(Clone, Copy)]
struct Arrival {
    cell: Cell,
    /// The fewest moves from here to a goal, if nothing were in the way.
    remaining: u32,
    by: Option<Direction>,
}

pub(super) fn explore(
    search: &mut Search<impl Observer>,
    cell_cost: f64,
    Stacks { trail, stacks }: &mut Stacks,
) -> Result<Option<Path>> {
    let goals = search.goals;
    let remaining = |cell: Cell| goals.distance(cell) as u32;
    let (grid, open, steps) = (search.grid, search.grid.open(), search.grid.steps());
    trail.reset(grid)?;
    stacks.iter_mut().for_each(Vec::clear);
    let mut starts: Vec<_> = search
        .starts
        .iter()
        .map(|&cell| Arrival { cell, remaining: remaining(cell), by: None })
        .collect();
    starts.sort_unstable_by_key(|start| std::cmp::Reverse(start.remaining));

    let mut priority = 0;
    loop {
        if stacks.iter().all(Vec::is_empty) {
            let Some(start) = starts.last() else { return Ok(None) };
            priority = u64::from(start.remaining);
        }
        if priority as f64 * cell_cost > search.ceiling {
            return Ok(None);
        }
        while let Some(start) = starts.pop_if(|start| u64::from(start.remaining) == priority) {
            stacks[0].push(start);
        }
        while let Some(here) = stacks[0].pop() {
            let position = open.position(here.cell);
            if trail.is_seen(position) {
                continue;
            }
            trail.arrive(position, here.by);
            search.take(here.cell, (priority - u64::from(here.remaining)) as f64 * cell_cost)?;
            if here.remaining == 0 && search.goals.contains(here.cell) {
                return trail.path_to(grid, here.cell).map(Some);
            }
            for direction in Direction::among(grid.exits(here.cell)) {
                let cell = steps.step(here.cell, direction);
                if !trail.is_seen(open.position(cell)) {
                    let next = Arrival { cell, remaining: remaining(cell), by: Some(direction) };
                    let stack = &mut stacks[(next.remaining + 1 - here.remaining) as usize];
                    if stack.len() == stack.capacity() {
                        // On open ground most arrivals are overtaken before their turn.
                        stack.retain(|it| !trail.is_seen(open.position(it.cell)));
                        stack.try_reserve(stack.len() + 64)?;
                    }
                    stack.push(next);
                }
            }
        }
        stacks.rotate_left(1);
        priority += 1;
    }
}
