//! One path by the vector kernel: A* over tiles, then a walk down the distances.

use std::collections::{HashMap, VecDeque};

use super::kernel::{Kernel, Tile};
use super::reach::Aim;
use super::tiling::{PITCH, Tiling};
use super::{Heading, Reach, Source};
use crate::search::Search;
use crate::{Cell, Grid, Observer, Path, Result, memory, vectors};

pub(crate) fn path_by_tiles(search: &mut Search<impl Observer>) -> Result<Option<Path>> {
    let (grid, starts) = (search.grid, search.starts);
    let kernel = Kernel {
        grid,
        heading: Heading::Outward,
        ceiling: search.ceiling,
        level: vectors::level(),
    };
    let tiling = Tiling::of(grid.shape());
    let mut goals: Vec<_> =
        search.goals.cells().iter().map(|&goal| (tiling.home(goal), goal)).collect();
    goals.sort_unstable();
    let mut aim = AtGoals { bound: search.ceiling.next_up(), search, goals, best: None };
    grid.with_scratch(|reach: &mut Option<Reach>| {
        let reach = match reach {
            Some(reach) => reach,
            None => reach.insert(Reach::new(grid.shape())?),
        };
        reach.flood(kernel, starts.iter().copied().map(Source::from), &mut aim)?;
        aim.best.map(|goal| descend(grid, |cell| reach.get(cell), starts, goal)).transpose()
    })
}

struct AtGoals<'s, 'a, O> {
    search: &'s mut Search<'a, O>,
    /// Each goal after its tile, sorted.
    goals: Vec<(Cell, Cell)>,
    best: Option<Cell>,
    /// The cost of `best`.
    bound: f64,
}

impl<O: Observer> Aim for AtGoals<'_, '_, O> {
    #[inline]
    fn estimate(&self, first: Cell, last: Cell) -> f64 {
        self.search.goals.estimate_between(first, last)
    }

    fn bound(&self) -> f64 {
        self.bound
    }

    #[inline]
    fn settled(&mut self, tile: Cell, values: &Tile) {
        // A goal on a shared side may have been lowered from any of the tiles around its home.
        for row in [tile.row, tile.row + 1] {
            let first = self.goals.partition_point(|&(home, _)| home < Cell::new(row, tile.col));
            let near = self.goals[first..]
                .iter()
                .take_while(|(home, _)| *home <= Cell::new(row, tile.col + 1));
            for &(_, goal) in near.filter(|(_, goal)| Tile::region(tile).contains(*goal)) {
                if values.at(tile, goal) < self.bound {
                    (self.best, self.bound) = (Some(goal), values.at(tile, goal));
                }
            }
        }
        let own = values.0.iter().take(PITCH as usize).flat_map(|row| &row[..PITCH as usize]);
        self.search.explored += own.map(|&cost| u64::from(cost < f64::INFINITY)).sum::<u64>();
        if O::WATCHES {
            let reached = Tile::region(tile).cells().map(|cell| (cell, values.at(tile, cell)));
            let mut reached: Vec<_> = reached.filter(|(_, cost)| cost.is_finite()).collect();
            reached.sort_by(|a, b| a.1.total_cmp(&b.1));
            reached.into_iter().for_each(|(cell, cost)| self.search.observer.take(cell, cost));
        }
    }
}

/// The path to `goal` along costs that were spread from `starts`. It keeps its heading where it can.
pub(super) fn descend(
    grid: &Grid,
    cost_of: impl Fn(Cell) -> f64,
    starts: &[Cell],
    goal: Cell,
) -> Result<Path> {
    let mut sorted_starts = starts.to_vec();
    sorted_starts.sort_unstable();
    let is_start = |cell: Cell| cost_of(cell) == 0.0 && sorted_starts.binary_search(&cell).is_ok();
    // Costs may have been lowered since they were passed on, so "explains" allows for less.
    let explains =
        |from: Cell, to: Cell, way| cost_of(from) + grid.move_cost(from, to, way) <= cost_of(to);
    let downhill =
        |from: Cell, to: Cell, way| cost_of(from) < cost_of(to) && explains(from, to, way);

    let (mut points, mut cell) = (Vec::with_capacity(32), goal);
    points.push(goal);
    while !is_start(cell) {
        memory::reserve(&mut points, 1)?;
        if let Some((way, from)) =
            grid.neighbours(cell).find(|&(way, from)| downhill(from, cell, way))
        {
            cell = from;
            loop {
                let from = grid.steps().step(cell, way);
                if grid.exits(cell) & way.bit() == 0 || !downhill(from, cell, way) || is_start(cell)
                {
                    break;
                }
                cell = from;
            }
            points.push(cell);
        } else {
            let leads_on = |at: Cell| {
                is_start(at) || grid.neighbours(at).any(|(way, from)| downhill(from, at, way))
            };
            let level =
                |at: Cell| grid.neighbours(at).filter(move |&(way, from)| explains(from, at, way));
            let crossing = cross_plateau(cell, |at| level(at).map(|(_, from)| from), leads_on);
            cell = crossing[0];
            points.extend(crossing.into_iter().rev());
        }
    }
    Ok(Path::through(grid.rules().moves, points).reversed())
}

/// Where moves cost nothing, or too little to show in the sum, a breadth-first search finds the
/// nearest cell that leads on. Gives the cells from that one back to `entry`.
fn cross_plateau<I: Iterator<Item = Cell>>(
    entry: Cell,
    level: impl Fn(Cell) -> I,
    leads_on: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    let (mut parents, mut queue) = (HashMap::from([(entry, None)]), VecDeque::from([entry]));
    loop {
        let cell = queue.pop_front().expect("every cost was spread from a start");
        if leads_on(cell) {
            return std::iter::successors(Some(cell), |cell| parents[cell]).collect();
        }
        for next in level(cell) {
            parents.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(cell)
            });
        }
    }
}
