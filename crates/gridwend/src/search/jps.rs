//! Jump point search: A* that skips the cells where no cheapest path needs to turn. For 8-way
//! grids where every cell costs the same.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::jumps::Jumps;
use super::scan::{self, Successors};
use super::{Observer, Search};
use crate::error::invalid;
use crate::{Cell, Corners, Direction, Grid, Mask, Moves, Path, Result};

/// Lengths are whole numbers of this fraction of a cell, so that equal lengths compare equal. It is
/// fine enough for the promised 1e-9, and the longest possible path fits 64 bits.
const CELL: u64 = 1 << 31;

#[derive(Default)]
pub(super) struct Scratch {
    jumps: Jumps,
    heap: BinaryHeap<Node>,
}

/// The cost of every cell, or why jump point search would not be exact on this grid.
pub(super) fn cell_cost(grid: &Grid) -> Result<f64> {
    let reason = match grid.uniform_cost() {
        None => "its cells differ in cost",
        Some(_) if grid.rules().moves != Moves::Eight => "it needs diagonal moves (`--moves 8`)",
        Some(_) if grid.thin_walls().is_some() => "it has walls between cells",
        Some(cost) => return Ok(cost),
    };
    Err(invalid!("jps would not be exact on this grid: {reason}; `--algorithm auto` always is"))
}

pub(super) fn explore(
    search: &mut Search<impl Observer>,
    cell_cost: f64,
    scratch: &mut Scratch,
) -> Result<Option<Path>> {
    let (grid, goals) = (search.grid, search.goals.cells());
    scratch.jumps.reset(grid)?;
    scratch.heap.clear();
    let swapped = |cell: &Cell| Cell::new(cell.col, cell.row);
    let only = [swapped(&goals[0])];
    let mut by_column = Cow::Borrowed(&only[..]);
    if goals.len() > 1 {
        by_column = goals.iter().map(swapped).collect();
        by_column.to_mut().sort_unstable();
    }
    let mut jumper = Jumper {
        rows: Lines { open: grid.open(), goals },
        columns: Lines { open: grid.open_columns()?, goals: &by_column },
        successors: scan::successors(grid.rules().corners),
        // At exactly 1 or 2, paths would tie that the pruning takes to differ.
        diagonal: ((grid.rules().diagonal * CELL as f64).round() as u64)
            .clamp(CELL + 1, 2 * CELL - 1),
        cell_cost,
        search,
        scratch,
        best: None,
    };
    if grid.rules().corners == Corners::Never {
        jumper.run::<false>()
    } else {
        jumper.run::<true>()
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The length so far and the estimate of the rest.
    total: u64,
    length: u64,
    cell: Cell,
    /// The jump point before; for a start, itself.
    parent: Cell,
}

/// The grid by rows or, with rows and columns swapped, by columns.
struct Lines<'a> {
    open: &'a Mask,
    /// Sorted.
    goals: &'a [Cell],
}

impl Lines<'_> {
    /// The distance along the line to the next goal or jump point.
    #[inline(always)]
    fn jump<const FORWARD: bool, const CUTS: bool>(&self, from: Cell, limit: usize) -> Option<u32> {
        let stop = scan::scan::<FORWARD, CUTS>(self.open, self.open.position(from), limit);
        if (self.goals[0].row..=self.goals[self.goals.len() - 1].row).contains(&from.row) {
            let next = if FORWARD {
                self.goals.get(self.goals.partition_point(|&goal| goal <= from))
            } else {
                self.goals[..self.goals.partition_point(|&goal| goal < from)].last()
            };
            let gap =
                next.filter(|goal| goal.row == from.row).map(|goal| goal.col.abs_diff(from.col));
            if gap.is_some_and(|gap| gap as usize <= stop.distance) {
                return gap;
            }
        }
        (!stop.dead_end).then_some(stop.distance as u32)
    }
}

struct Jumper<'s, 'a, O> {
    search: &'s mut Search<'a, O>,
    scratch: &'s mut Scratch,
    rows: Lines<'s>,
    columns: Lines<'s>,
    successors: &'static Successors,
    diagonal: u64,
    cell_cost: f64,
    /// The best successor of the node being expanded. It is often next, and then skips the heap.
    best: Option<Node>,
}

impl<O: Observer> Jumper<'_, '_, O> {
    fn run<const CUTS: bool>(&mut self) -> Result<Option<Path>> {
        let (grid, open) = (self.search.grid, self.rows.open);
        for &start in self.search.starts {
            self.add(start, start, 0);
        }
        while let Some(node) = self.next() {
            if self.cost(node.total) > self.search.ceiling * (1.0 + 1e-9) {
                break;
            }
            let position = open.position(node.cell);
            if !self.scratch.jumps.record(position, node.cell, node.parent)? {
                continue;
            }
            self.search.take(node.cell, self.cost(node.length))?;
            if node.total == node.length && self.search.goals.contains(node.cell) {
                return self.scratch.jumps.path_to(grid, node.cell).map(Some);
            }
            let block = open.block(position);
            let wanted = Jumps::last_direction(node.parent, node.cell)
                .map_or(u8::MAX, |arrival| self.successors[arrival as usize][block]);
            for direction in Direction::among(grid.steps().exits(node.cell, block) & wanted) {
                if direction.is_diagonal() {
                    self.jump_diagonally::<CUTS>(&node, direction);
                } else {
                    self.jump_straight::<CUTS>(&node, node.cell, node.length, direction);
                }
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn jump_straight<const CUTS: bool>(
        &mut self,
        node: &Node,
        from: Cell,
        length: u64,
        direction: Direction,
    ) {
        // Stopping short keeps a short query short on open ground; the stop is a node like any other.
        let limit = (node.total / CELL) as usize;
        let turned = Cell::new(from.col, from.row);
        let distance = match direction {
            Direction::Right => self.rows.jump::<true, CUTS>(from, limit),
            Direction::Left => self.rows.jump::<false, CUTS>(from, limit),
            Direction::Down => self.columns.jump::<true, CUTS>(turned, limit),
            _ => self.columns.jump::<false, CUTS>(turned, limit),
        };
        if let Some(distance) = distance {
            let (rows, cols) = direction.offset();
            let cell = from.offset(rows * distance as i32, cols * distance as i32);
            self.add(cell, node.cell, length + u64::from(distance) * CELL);
        }
    }

    #[inline(always)]
    fn jump_diagonally<const CUTS: bool>(&mut self, node: &Node, direction: Direction) {
        let (open, steps) = (self.rows.open, self.search.grid.steps());
        let (rows, cols) = direction.offset();
        let (vertical, horizontal) =
            (Direction::toward(rows.into(), 0), Direction::toward(0, cols.into()));
        let natural = direction.bit() | vertical.bit() | horizontal.bit();
        // A diagonal that leads well away from the goal is put off, and often never resumed.
        let put_off = node.total + node.total / 32 + CELL;
        let (mut cell, mut length) = (node.cell, node.length);
        loop {
            (cell, length) = (cell.offset(rows, cols), length + self.diagonal);
            let block = open.block(open.position(cell));
            let exits = steps.exits(cell, block);
            let forced = CUTS && exits & self.successors[direction as usize][block] & !natural != 0;
            let remaining = self.remaining(cell);
            if forced || remaining == 0 || length + remaining > put_off {
                return self.add(cell, node.cell, length);
            }
            self.jump_straight::<CUTS>(node, cell, length, vertical);
            self.jump_straight::<CUTS>(node, cell, length, horizontal);
            if exits & direction.bit() == 0 {
                return;
            }
        }
    }

    /// The length of the way to the nearest goal, if nothing were in it.
    #[inline(always)]
    fn remaining(&self, cell: Cell) -> u64 {
        let octile =
            |rows: u64, cols: u64| rows.abs_diff(cols) * CELL + rows.min(cols) * self.diagonal;
        match self.rows.goals {
            [goal] => {
                octile(goal.row.abs_diff(cell.row).into(), goal.col.abs_diff(cell.col).into())
            }
            _ => self
                .search
                .goals
                .gaps(cell)
                .map(|[rows, cols, _]| octile(rows as u64, cols as u64))
                .min()
                .unwrap_or(0),
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell, parent: Cell, length: u64) {
        if self.scratch.jumps.is_recorded(self.rows.open.position(cell)) {
            return;
        }
        let cost = self.cost(length);
        self.search.observer.add(cell, (parent != cell).then_some(parent), cost);
        let node = Node { total: length + self.remaining(cell), length, cell, parent };
        match &mut self.best {
            None => self.best = Some(node),
            Some(best) => self.scratch.heap.push(if node > *best {
                std::mem::replace(best, node)
            } else {
                node
            }),
        }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Node> {
        let Some(best) = self.best.take() else { return self.scratch.heap.pop() };
        Some(match self.scratch.heap.peek_mut() {
            Some(mut top) if *top > best => std::mem::replace(&mut *top, best),
            _ => best,
        })
    }

    #[inline]
    fn cost(&self, length: u64) -> f64 {
        (length / 2) as i64 as f64 * (2.0 / CELL as f64) * self.cell_cost
    }
}

/// The greatest node has the lowest total and, among those, has come the farthest.
impl Ord for Node {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |node: &Self| u128::from(!node.total) << 64 | u128::from(node.length);
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Node {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Node {}
