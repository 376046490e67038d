//! Where cells lie: squares, or hexagons in one of four staggers.

use super::Steps;
use crate::{Cell, Corners, Direction};

named_enum! {
    /// Which cells are neighbours.
    #[derive(Default)]
    pub enum Moves as "moves" {
        /// Up, down, left and right
        #[default]
        Four = "4",
        /// The diagonals too
        Eight = "8",
        /// Hexagons, with the odd rows half a cell to the right
        HexOddR = "hex-odd-r",
        /// Hexagons, with the even rows half a cell to the right
        HexEvenR = "hex-even-r",
        /// Hexagons, with the odd columns half a cell down
        HexOddQ = "hex-odd-q",
        /// Hexagons, with the even columns half a cell down
        HexEvenQ = "hex-even-q",
    }
}

impl Moves {
    /// Whether the cells are hexagons.
    #[inline]
    pub const fn is_hex(self) -> bool {
        self.shifts_rows() || self.shifts_columns()
    }

    /// Whether every other row sits half a cell to the right.
    #[inline]
    pub const fn shifts_rows(self) -> bool {
        matches!(self, Self::HexOddR | Self::HexEvenR)
    }

    /// Whether every other column sits half a cell down.
    #[inline]
    pub const fn shifts_columns(self) -> bool {
        matches!(self, Self::HexOddQ | Self::HexEvenQ)
    }

    /// Whether this row (or column, where those shift) is one of the shifted ones.
    #[inline]
    pub const fn is_shifted(self, line: u32) -> bool {
        self.is_hex() && line % 2 != self.even_lines_shift() as u32
    }

    #[inline]
    const fn even_lines_shift(self) -> bool {
        matches!(self, Self::HexEvenR | Self::HexEvenQ)
    }

    /// The directions that exist.
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        Direction::among(Steps::of(self, Corners::Always).directions)
    }

    /// The neighbour in a direction. Past the edge, it is a cell that the grid does not contain.
    #[inline]
    pub fn step(self, cell: Cell, direction: Direction) -> Cell {
        Steps::of(self, Corners::Always).step(cell, direction)
    }

    /// The cell's centre as (down, across), where neighbouring centres are 1 apart.
    #[inline]
    pub fn centre(self, cell: Cell) -> (f64, f64) {
        let line_pitch = 0.75f64.sqrt();
        let shift = |line: u32| if self.is_shifted(line) { 0.5 } else { 0.0 };
        let (row, col) = (f64::from(cell.row), f64::from(cell.col));
        if self.shifts_rows() {
            (row * line_pitch, col + shift(cell.row))
        } else if self.shifts_columns() {
            (row + shift(cell.col), col * line_pitch)
        } else {
            (row, col)
        }
    }

    /// The cell on slanted axes, along which each direction is a fixed offset. On squares, these
    /// are its row and column.
    #[inline]
    pub(crate) fn axial(self, cell: Cell) -> (i64, i64) {
        let (row, col) = (i64::from(cell.row), i64::from(cell.col));
        (row - self.slant(self.shifts_columns(), col), col - self.slant(self.shifts_rows(), row))
    }

    /// The reverse of [`axial`](Self::axial).
    #[inline]
    pub(crate) fn cell_at(self, (row, col): (i64, i64)) -> Cell {
        Cell::new(
            (row + self.slant(self.shifts_columns(), col)) as u32,
            (col + self.slant(self.shifts_rows(), row)) as u32,
        )
    }

    #[inline]
    fn slant(self, applies: bool, line: i64) -> i64 {
        if applies { (line + i64::from(self.even_lines_shift())) >> 1 } else { 0 }
    }

    /// The direction and the number of moves between two different cells on a straight line.
    #[inline]
    pub(crate) fn line(self, from: Cell, to: Cell) -> (Direction, u32) {
        let (from, to) = (self.axial(from), self.axial(to));
        let (rows, cols) = (to.0 - from.0, to.1 - from.1);
        let down = if self.shifts_columns() { 2 * rows + cols } else { rows };
        let across = if self.shifts_rows() { 2 * cols + rows } else { cols };
        (Direction::toward(down, across), rows.abs().max(cols.abs()) as u32)
    }
}
