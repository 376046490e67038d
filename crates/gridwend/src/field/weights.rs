//! What each move inside one tile costs. Every rule of movement is folded into these numbers, so
//! the kernel needs to know none.

use fearless_simd::{Simd, f64x8, prelude::*};

use super::Heading;
use super::lanes::{Row, SIDE, StoredRow};
use crate::{Cell, Corners, Costs, Direction, Grid, Moves, StepCost};

pub(super) type Plane = [StoredRow; SIDE];
/// With a row of infinities above and below.
type BorderedPlane = [StoredRow; SIDE + 2];

pub(super) struct Weights {
    /// For each direction, what each cell pays to take its value from the neighbour that lies that
    /// way in the array; infinite if it may not.
    planes: [Plane; 8],
    /// Infinite for walls.
    costs: BorderedPlane,
    /// 0 for open cells and infinite for walls.
    walls: BorderedPlane,
}

impl Default for Weights {
    fn default() -> Self {
        let border = [StoredRow::INFINITE; SIDE + 2];
        Self { planes: [[StoredRow::INFINITE; SIDE]; 8], costs: border, walls: border }
    }
}

impl Weights {
    /// The planes for the tile whose top left cell is `corner`, in the order of [`Direction::ALL`].
    /// Under [`Moves::Four`] the diagonal ones mean nothing.
    #[inline(always)]
    pub fn of_tile<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        corner: Cell,
        heading: Heading,
    ) -> [&Plane; 8] {
        if grid.thin_walls().is_some() {
            self.fill_cell_by_cell(grid, corner, heading);
            return self.planes.each_ref();
        }
        let rules = grid.rules();
        let payer = match (rules.step_cost, heading) {
            _ if grid.uniform_cost().is_some() => Payer::Own,
            (StepCost::Enter, Heading::Outward) => Payer::Own,
            (StepCost::Enter, Heading::Inward) => Payer::Neighbour,
            (StepCost::Mean, _) => Payer::Both,
        };
        let plain_diagonals = rules.moves == Moves::Eight && rules.corners == Corners::Always;
        let needs_walls = payer != Payer::Own || (rules.moves == Moves::Eight && !plain_diagonals);
        self.read_cells(simd, grid, corner, needs_walls);

        // Where a move pays only its own cell, directions share a plane.
        if payer != Payer::Own {
            self.fill::<S, 0>(simd, grid, corner, payer);
            self.fill::<S, 1>(simd, grid, corner, payer);
            self.fill::<S, 2>(simd, grid, corner, payer);
            self.fill::<S, 3>(simd, grid, corner, payer);
        }
        let one_diagonal = payer == Payer::Own && plain_diagonals;
        if rules.moves != Moves::Four {
            self.fill::<S, 4>(simd, grid, corner, payer);
            if !one_diagonal {
                self.fill::<S, 5>(simd, grid, corner, payer);
                self.fill::<S, 6>(simd, grid, corner, payer);
                self.fill::<S, 7>(simd, grid, corner, payer);
            }
        }
        let mut planes = self.planes.each_ref();
        if payer == Payer::Own {
            planes[..4].fill(self.costs[1..].first_chunk().expect("a plane and its border"));
        }
        if one_diagonal {
            planes[4..].fill(&self.planes[4]);
        }
        planes
    }

    #[inline(always)]
    fn read_cells<S: Simd>(&mut self, simd: S, grid: &Grid, corner: Cell, needs_walls: bool) {
        let (shape, open) = (grid.shape(), grid.open());
        let inside = (1 << (shape.cols() - corner.col as usize).min(SIDE)) - 1;
        for row in 0..SIDE {
            let first = corner.offset(row as i32, 0);
            let columns = if shape.contains(first) {
                open.bits_from(open.position(first)) & inside
            } else {
                0
            };
            let index = shape.index(first);
            let costs = match grid.costs() {
                Costs::Uniform(cost) => [*cost; SIDE],
                Costs::Bytes(costs) => widen(costs, index),
                Costs::Singles(costs) => widen(costs, index),
                Costs::Doubles(costs) => widen(costs, index),
            };
            Row::from_masked(simd, &costs, columns, f64::INFINITY).store(&mut self.costs[row + 1]);
            if needs_walls {
                Row::from_masked(simd, &[0.0; SIDE], columns, f64::INFINITY)
                    .store(&mut self.walls[row + 1]);
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd, const DIRECTION: usize>(
        &mut self,
        simd: S,
        grid: &Grid,
        corner: Cell,
        payer: Payer,
    ) {
        let (rules, direction) = (grid.rules(), Direction::ALL[DIRECTION]);
        let ((rows, cols), length) = (direction.offset(), rules.length(direction));
        let passes_corner = rules.moves == Moves::Eight && direction.is_diagonal();
        for row in 0..SIDE {
            let (here, there) = (row + 1, (row as i32 + 1 + rows) as usize);
            let own = Row::load(simd, &self.costs[here]);
            let neighbour = Row::load(simd, &self.costs[there]).beside(cols);
            let walls = Row::load(simd, &self.walls[here]);
            let mut weight = match payer {
                Payer::Own => own,
                Payer::Neighbour => neighbour.plus(walls),
                Payer::Both => own.times(0.5).plus(neighbour.times(0.5)),
            }
            .times(length);
            if passes_corner {
                let (one_side, other_side) =
                    (walls.beside(cols), Row::load(simd, &self.walls[there]));
                weight = match rules.corners {
                    Corners::Never => weight.plus(one_side).plus(other_side),
                    Corners::One => weight.plus(one_side.min(other_side)),
                    Corners::Always => weight,
                };
            } else if direction.is_diagonal() {
                let first = corner.offset(row as i32, 0);
                weight = weight.plus(Row {
                    even: f64x8::splat(simd, hex_barrier(rules.moves, first, direction)),
                    odd: f64x8::splat(
                        simd,
                        hex_barrier(rules.moves, first.offset(0, 1), direction),
                    ),
                });
            }
            weight.store(&mut self.planes[DIRECTION][row]);
        }
    }

    /// Walls between cells are rare, and their mazes small.
    #[inline(never)]
    fn fill_cell_by_cell(&mut self, grid: &Grid, corner: Cell, heading: Heading) {
        self.planes = [[StoredRow::INFINITE; SIDE]; 8];
        for (row, col) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |col| (row, col))) {
            let cell = corner.offset(row as i32, col as i32);
            for (direction, next) in grid.neighbours(cell) {
                let cost = heading.move_cost(grid, next, cell, direction);
                self.planes[direction as usize][row].set(col, cost);
            }
        }
    }
}

/// Whose cost a move pays.
#[derive(Clone, Copy, PartialEq)]
enum Payer {
    Own,
    Neighbour,
    Both,
}

/// 0 if the cell diagonally beside `cell` in the array is a hexagon next to it, else infinite.
#[inline(always)]
fn hex_barrier(moves: Moves, cell: Cell, direction: Direction) -> f64 {
    let (rows, cols) = direction.offset();
    let (line, along) = if moves.shifts_rows() { (cell.row, cols) } else { (cell.col, rows) };
    if moves.is_shifted(line) == (along > 0) { 0.0 } else { f64::INFINITY }
}

/// Sixteen values from `index` on. Those past the end of a row are masked out later.
#[inline(always)]
fn widen<T: Copy + Into<f64>>(values: &[T], index: usize) -> [f64; SIDE] {
    let rest = values.get(index..).unwrap_or_default();
    let mut wide = [0.0; SIDE];
    match rest.first_chunk::<SIDE>() {
        Some(whole) => wide.iter_mut().zip(whole).for_each(|(to, &from)| *to = from.into()),
        None => wide.iter_mut().zip(rest).for_each(|(to, &from)| *to = from.into()),
    }
    wide
}
