//! Finds every cell's downhill moves, a row at a time, on vectors.
//!
//! A set of moves is a byte with a [bit](Direction::bit) for each direction *in the array*. A
//! hexagon's neighbours are six of those eight, so one loop serves every layout.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::slack::Slack;
use super::window::Field;
use crate::{
    Cell, Corners, Costs, Direction, Grid, Heading, Moves, Result, StepCost, memory, vectors, work,
};

const STRAIGHT: u8 = 0b1111;
/// Cells that are tested together.
const GROUP: usize = 8;

/// Whether a move that costs nothing, and so leaves the distance as it is, counts as downhill.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Counts,
    DoesNotCount,
}

/// The direction in the array from a cell to its neighbour.
#[inline]
pub(super) fn array_direction(from: Cell, to: Cell) -> Direction {
    let change = |from: u32, to: u32| i64::from(to.wrapping_sub(from) as i32);
    Direction::toward(change(from.row, to.row), change(from.col, to.col))
}

/// The downhill moves of each cell of the field's window.
pub(super) fn moves(grid: &Grid, field: &Field, slack: Slack, level: Level) -> Result<Vec<u8>> {
    let shape = field.window.shape;
    let mut all = memory::with_capacity(shape.area())?;
    let mut groups: Vec<[u8; GROUP]> = memory::zeroed(shape.cols().div_ceil(GROUP))?;
    let mut band = Band::new(grid, groups.len() * GROUP)?;
    let test = Test::new(grid, field.heading, level);
    let rows_between_checks = (1 << 20) / shape.cols() + 1;
    dispatch!(vectors::level(), simd => {
        band.advance(grid, field, 0);
        for row in 0..shape.rows() {
            band.advance(grid, field, row + 1);
            band.find_ties(slack);
            allowed_moves(grid, field.window.row_start(row), &mut groups);
            match (grid.rules().moves, grid.uniform_cost()) {
                (Moves::Four, Some(_)) => test.keep_downhill::<_, 4, true>(simd, &band, &mut groups),
                (Moves::Four, None) => test.keep_downhill::<_, 4, false>(simd, &band, &mut groups),
                (_, Some(_)) => test.keep_downhill::<_, 8, true>(simd, &band, &mut groups),
                (_, None) => test.keep_downhill::<_, 8, false>(simd, &band, &mut groups),
            }
            all.extend_from_slice(&groups.as_flattened()[..shape.cols()]);
            if (row + 1) % rows_between_checks == 0 {
                work::checkpoint("reading the distances", row as u64, shape.rows() as u64)?;
            }
        }
        Ok(all)
    })
}

/// The row above, the row in hand and the row below, with unreached cells beyond both ends.
struct Band {
    values: [Vec<f64>; 3],
    costs: [Vec<f64>; 3],
    /// For the row in hand, the highest cost that ties with each value.
    ties: Vec<f64>,
}

impl Band {
    fn new(grid: &Grid, cols: usize) -> Result<Self> {
        let row = |value: f64| memory::filled(cols + 2, value);
        let rows = |value: f64| -> Result<_> { Ok([row(value)?, row(value)?, row(value)?]) };
        Ok(Self {
            values: rows(f64::INFINITY)?,
            costs: rows(grid.cost_bounds().0)?,
            ties: row(0.0)?,
        })
    }

    /// Moves down by one, so that `row` of the window is the row below.
    #[inline(always)]
    fn advance(&mut self, grid: &Grid, field: &Field, row: usize) {
        #[inline(always)]
        fn widen<T: Copy + Into<f64>>(to: &mut [f64], from: &[T]) {
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = from.into());
        }
        self.values.rotate_left(1);
        self.costs.rotate_left(1);
        let cols = field.window.shape.cols();
        let (values, costs) = (&mut self.values[2][1..=cols], &mut self.costs[2][1..=cols]);
        if row == field.window.shape.rows() {
            return values.fill(f64::INFINITY);
        }
        values.copy_from_slice(field.row(row));
        let first = grid.shape().index(field.window.row_start(row));
        match grid.costs() {
            Costs::Uniform(_) => {}
            Costs::Bytes(all) => widen(costs, &all[first..]),
            Costs::Singles(all) => widen(costs, &all[first..]),
            Costs::Doubles(all) => widen(costs, &all[first..]),
        }
    }

    #[inline(always)]
    fn find_ties(&mut self, slack: Slack) {
        for (tie, &value) in self.ties.iter_mut().zip(&self.values[1]) {
            *tie = if value < f64::INFINITY { slack.above(value) } else { f64::NEG_INFINITY };
        }
    }
}

/// The moves that the rules allow from `first` and the cells to its right. Moves into walls may be
/// among them: those are never downhill.
#[inline(always)]
fn allowed_moves(grid: &Grid, first: Cell, groups: &mut [[u8; GROUP]]) {
    let rules = grid.rules();
    if grid.thin_walls().is_some() {
        let cols = first.col..grid.shape().cols() as u32;
        for (allowed, col) in groups.as_flattened_mut().iter_mut().zip(cols) {
            *allowed = grid.exits(Cell::new(first.row, col));
        }
    } else if rules.moves == Moves::Eight && rules.corners != Corners::Always {
        let start = grid.open().position(first);
        for (group, allowed) in groups.iter_mut().enumerate() {
            *allowed = past_corners(grid, start + group * GROUP);
        }
    } else {
        let by_parity = [first, first.offset(0, 1)].map(|cell| {
            let bit = |way| array_direction(cell, rules.moves.step(cell, way)).bit();
            rules.moves.directions().map(bit).sum::<u8>()
        });
        groups.fill(std::array::from_fn(|col| by_parity[col % 2]));
    }
}

/// The 8-way moves that the corner rule allows from a position of the grid's mask and the next seven.
#[inline(always)]
fn past_corners(grid: &Grid, at: usize) -> [u8; GROUP] {
    let (open, needs_both) = (grid.open(), grid.rules().corners == Corners::Never);
    let (up, down) = (open.bits_from(at - open.pitch()), open.bits_from(at + open.pitch()));
    let left = open.bits_from(at - 1);
    let right = left >> 2;
    let past = |one: u64, other: u64, way: Direction| {
        ((if needs_both { one & other } else { one | other }) & 0xFF) << (8 * way as u8)
    };
    let diagonals = past(up, left, Direction::UpLeft)
        | past(up, right, Direction::UpRight)
        | past(down, left, Direction::DownLeft)
        | past(down, right, Direction::DownRight);
    (by_cell(diagonals) | u64::from_le_bytes([STRAIGHT; GROUP])).to_le_bytes()
}

/// Turns a byte of cells for each direction into a byte of directions for each cell.
#[inline(always)]
fn by_cell(mut bits: u64) -> u64 {
    for (apart, lower) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)]
    {
        let differing = (bits ^ bits >> apart) & lower;
        bits ^= differing | differing << apart;
    }
    bits
}

/// The comparison that a downhill move passes.
struct Test {
    level: Level,
    diagonal: f64,
    uniform_cost: f64,
    /// The parts of a move's cost that come from the cell and from its neighbour.
    own_part: f64,
    neighbours_part: f64,
}

impl Test {
    fn new(grid: &Grid, heading: Heading, level: Level) -> Self {
        let own_part = match (grid.rules().step_cost, heading) {
            (StepCost::Mean, _) => 0.5,
            (StepCost::Enter, Heading::Outward) => 1.0,
            (StepCost::Enter, Heading::Inward) => 0.0,
        };
        Self {
            level,
            diagonal: grid.rules().length(Direction::UpLeft),
            uniform_cost: grid.cost_bounds().0,
            own_part,
            neighbours_part: 1.0 - own_part,
        }
    }

    /// Clears the bits of the moves that are not downhill.
    #[inline(always)]
    fn keep_downhill<S: Simd, const WAYS: usize, const UNIFORM: bool>(
        &self,
        simd: S,
        band: &Band,
        groups: &mut [[u8; GROUP]],
    ) {
        for (group, moves) in groups.iter_mut().enumerate() {
            let first = group * GROUP;
            let (values, costs) = (around(&band.values, first), around(&band.costs, first));
            let value = lanes(simd, values[1], 0);
            let tie = f64x8::from_slice(simd, &band.ties[first + 1..][..GROUP]);
            let own_cost = lanes(simd, costs[1], 0) * self.own_part;
            // Spelled out, because a loop over the directions is too long to be unrolled.
            macro_rules! toward {
                ($($way:ident),+) => { $(({
                    let (rows, cols) = Direction::$way.offset();
                    let row = (1 + rows) as usize;
                    let mut cost = match UNIFORM {
                        true => f64x8::splat(simd, self.uniform_cost),
                        false => own_cost + lanes(simd, costs[row], cols) * self.neighbours_part,
                    };
                    if Direction::$way.is_diagonal() {
                        cost *= self.diagonal;
                    }
                    let next = lanes(simd, values[row], cols);
                    let is_lower = match self.level {
                        Level::Counts => next.simd_le(value),
                        Level::DoesNotCount => next.simd_lt(value),
                    };
                    let is_downhill = is_lower & (next + cost).simd_le(tie);
                    is_downhill.to_bitmask() << (8 * Direction::$way as u8)
                }))|+ };
            }
            let mut downhill = toward!(Up, Down, Left, Right);
            if WAYS == 8 {
                downhill |= toward!(UpLeft, DownRight, UpRight, DownLeft);
            }
            *moves = (u64::from_le_bytes(*moves) & by_cell(downhill)).to_le_bytes();
        }
    }
}

/// A group's columns of the band, and one more on each side.
#[inline(always)]
fn around(rows: &[Vec<f64>; 3], first: usize) -> [&[f64]; 3] {
    let columns = first..first + GROUP + 2;
    [&rows[0][columns.clone()], &rows[1][columns.clone()], &rows[2][columns]]
}

/// What lies `cols` to the right of each cell of a group.
#[inline(always)]
fn lanes<S: Simd>(simd: S, around: &[f64], cols: i32) -> f64x8<S> {
    f64x8::from_slice(simd, &around[(1 + cols) as usize..][..GROUP])
}
