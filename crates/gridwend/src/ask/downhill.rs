//! Finds every cell's downhill moves, a row at a time, on vectors.
//!
//! A set of moves is a byte with a [bit](Direction::bit) for each direction *in the array*. A
//! hexagon's neighbours are six of those eight, so one loop serves every layout.

use fearless_simd::dispatch;

use super::slack::Slack;
use super::window::Field;
use crate::{
    Cell, Corners, Costs, Direction, Grid, Heading, Moves, Result, StepCost, memory, vectors, work,
};

const STRAIGHT: u8 = 0b1111;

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

/// Calls `visit` with the number of each row of the field's window, and its cells' downhill moves.
/// Mark `visit` `#[inline(always)]`, and its loops run on vectors too.
pub(super) fn for_each_row(
    grid: &Grid,
    field: &Field,
    slack: Slack,
    level: Level,
    mut visit: impl FnMut(usize, &[u8]) -> Result<()>,
) -> Result<()> {
    let shape = field.window.shape;
    let mut band = Band::new(grid, shape.cols())?;
    let mut moves = memory::zeroed(shape.cols())?;
    let test = Test::new(grid, field.heading, slack, level);
    let rows_between_checks = (1 << 20) / shape.cols() + 1;
    dispatch!(vectors::level(), _ => {
        band.advance(grid, field, 0);
        for row in 0..shape.rows() {
            band.advance(grid, field, row + 1);
            band.allowed_moves(grid, field.window.row_start(row), &mut moves);
            match (grid.rules().moves, grid.uniform_cost()) {
                (Moves::Four, Some(_)) => test.keep_downhill::<4, true>(&band, &mut moves),
                (Moves::Four, None) => test.keep_downhill::<4, false>(&band, &mut moves),
                (_, Some(_)) => test.keep_downhill::<8, true>(&band, &mut moves),
                (_, None) => test.keep_downhill::<8, false>(&band, &mut moves),
            }
            visit(row, &moves)?;
            if (row + 1) % rows_between_checks == 0 {
                work::checkpoint("reading the distances", row as u64, shape.rows() as u64)?;
            }
        }
        Ok(())
    })
}

/// The row above, the row in hand and the row below, each with one more cell at both ends.
struct Band {
    values: [Vec<f64>; 3],
    costs: [Vec<f64>; 3],
}

impl Band {
    fn new(grid: &Grid, cols: usize) -> Result<Self> {
        let rows = |value: f64| -> Result<_> {
            let row = || memory::filled(cols + 2, value);
            Ok([row()?, row()?, row()?])
        };
        Ok(Self { values: rows(f64::INFINITY)?, costs: rows(grid.cost_bounds().0)? })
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

    /// The moves that the rules allow from `first` and the cells to its right. Moves into walls
    /// may be among them: those are never downhill.
    #[inline(always)]
    fn allowed_moves(&self, grid: &Grid, first: Cell, moves: &mut [u8]) {
        let rules = grid.rules();
        if grid.thin_walls().is_some() {
            for (allowed, col) in moves.iter_mut().zip(first.col..) {
                *allowed = grid.exits(Cell::new(first.row, col));
            }
        } else if rules.moves == Moves::Eight && rules.corners != Corners::Always {
            past_corners(grid, first, moves);
        } else {
            let [even, odd] = [first, first.offset(0, 1)].map(|cell| {
                let bit = |way| array_direction(cell, rules.moves.step(cell, way)).bit();
                rules.moves.directions().map(bit).sum::<u8>()
            });
            for (col, allowed) in moves.iter_mut().enumerate() {
                *allowed = if col % 2 == 0 { even } else { odd };
            }
        }
    }
}

/// The 8-way moves that the corner rule allows, for eight cells at a time.
#[inline(always)]
fn past_corners(grid: &Grid, first: Cell, moves: &mut [u8]) {
    const EACH_BYTE: u64 = u64::MAX / 0xFF;
    /// Eight bits as the lowest bits of eight bytes.
    #[inline(always)]
    fn spread(bits: u64) -> u64 {
        let one_each = ((bits & 0xFF) * EACH_BYTE) & 0x8040_2010_0804_0201;
        (one_each + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE
    }
    let (open, needs_both) = (grid.open(), grid.rules().corners == Corners::Never);
    let eight_from = |at: usize| {
        let [up, down, left, right] = [at - open.pitch(), at + open.pitch(), at - 1, at + 1]
            .map(|beside| spread(open.bits_from(beside)));
        let past = |one: u64, other: u64, way: Direction| {
            (if needs_both { one & other } else { one | other }) << way as u8
        };
        let diagonals = past(up, left, Direction::UpLeft)
            | past(up, right, Direction::UpRight)
            | past(down, left, Direction::DownLeft)
            | past(down, right, Direction::DownRight);
        (diagonals | (u64::from(STRAIGHT) * EACH_BYTE)).to_le_bytes()
    };
    let start = open.position(first);
    let (groups, rest) = moves.as_chunks_mut::<8>();
    for (group, allowed) in groups.iter_mut().enumerate() {
        *allowed = eight_from(start + group * 8);
    }
    rest.copy_from_slice(&eight_from(start + groups.len() * 8)[..rest.len()]);
}

/// The comparison that a downhill move passes.
struct Test {
    slack: Slack,
    level: Level,
    diagonal: f64,
    uniform_cost: f64,
    /// The parts of a move's cost that come from the cell and from its neighbour.
    own_part: f64,
    neighbours_part: f64,
}

impl Test {
    fn new(grid: &Grid, heading: Heading, slack: Slack, level: Level) -> Self {
        let own_part = match (grid.rules().step_cost, heading) {
            (StepCost::Mean, _) => 0.5,
            (StepCost::Enter, Heading::Outward) => 1.0,
            (StepCost::Enter, Heading::Inward) => 0.0,
        };
        Self {
            slack,
            level,
            diagonal: grid.rules().length(Direction::UpLeft),
            uniform_cost: grid.cost_bounds().0,
            own_part,
            neighbours_part: 1.0 - own_part,
        }
    }

    /// Clears the bits of the moves that are not downhill.
    #[inline(always)]
    fn keep_downhill<const WAYS: usize, const UNIFORM: bool>(&self, band: &Band, moves: &mut [u8]) {
        /// A fixed size lets the compiler drop the bounds checks and use whole vectors.
        const GROUP: usize = 32;
        let (groups, rest) = moves.as_chunks_mut::<GROUP>();
        for (group, moves) in groups.iter_mut().enumerate() {
            self.keep_from::<WAYS, UNIFORM>(band, group * GROUP, moves);
        }
        self.keep_from::<WAYS, UNIFORM>(band, groups.len() * GROUP, rest);
    }

    #[inline(always)]
    fn keep_from<const WAYS: usize, const UNIFORM: bool>(
        &self,
        band: &Band,
        first: usize,
        moves: &mut [u8],
    ) {
        #[inline(always)]
        fn cut(rows: &[Vec<f64>; 3], first: usize, len: usize) -> [&[f64]; 3] {
            [&rows[0][first..][..len], &rows[1][first..][..len], &rows[2][first..][..len]]
        }
        let values = cut(&band.values, first, moves.len() + 2);
        let costs = cut(&band.costs, first, moves.len() + 2);
        for (col, moves) in moves.iter_mut().enumerate() {
            let value = values[1][col + 1];
            let (tie, own_cost) = (self.slack.above(value), costs[1][col + 1] * self.own_part);
            let level_counts = self.level == Level::Counts;
            let mut downhill = 0u64;
            for way in 0..WAYS {
                let (rows, cols) = Direction::ALL[way].offset();
                let (row, col) = ((1 + rows) as usize, col + (1 + cols) as usize);
                let cost = match UNIFORM {
                    true => self.uniform_cost,
                    false => own_cost + costs[row][col] * self.neighbours_part,
                };
                let length = if way < 4 { 1.0 } else { self.diagonal };
                let next = values[row][col];
                let lower = (next < value) | (level_counts & (next == value));
                downhill |= u64::from(lower & (next + length * cost <= tie)) << way;
            }
            *moves &= if value < f64::INFINITY { downhill as u8 } else { 0 };
        }
    }
}
