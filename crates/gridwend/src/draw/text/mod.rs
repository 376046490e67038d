//! A scene as text: walls as █, the path as *, and the ends as A and B.

mod bulk;
mod glyphs;

use std::io::Write;

use glyphs::Glyphs;

use super::{Palette, Scene};
use crate::{Cell, Result, ThinWalls};

/// Text is handed on in pieces of about this many bytes.
const CHUNK: usize = 1 << 16;

/// How text looks.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextStyle {
    /// Colour it for a terminal, from this palette.
    pub colours: Option<Palette>,
}

impl Scene<'_> {
    /// The lines and the columns that [`write_text`](Self::write_text) fills.
    pub fn text_size(&self) -> (usize, usize) {
        let grid = &self.map.grid;
        let (rows, cols, moves) = (grid.shape().rows(), grid.shape().cols(), grid.rules().moves);
        if grid.thin_walls().is_some() {
            (2 * rows + 1, 4 * cols + 1)
        } else if moves.shifts_columns() {
            (2 * rows, 2 * cols)
        } else if moves.shifts_rows() {
            (rows, 2 * cols)
        } else {
            (rows, cols)
        }
    }

    /// Writes the scene a character a cell. Costs from 2 to 9 show as digits, and others as shades.
    pub fn write_text(&self, out: &mut impl Write, style: &TextStyle) -> Result<()> {
        let grid = &self.map.grid;
        let (shape, moves) = (grid.shape(), grid.rules().moves);
        let mut glyphs = Glyphs::new(self, style)?;
        if let Some(walls) = grid.thin_walls() {
            return write_with_thin_walls(out, &mut glyphs, walls);
        }
        if !moves.is_hex() && glyphs.are_plain() {
            return bulk::write(out, &glyphs);
        }
        for row in 0..shape.rows() as u32 {
            // Shifted columns get a line of their own, half a row down.
            for lower in [false, true].into_iter().take(1 + usize::from(moves.shifts_columns())) {
                if moves.shifts_rows() && moves.is_shifted(row) {
                    out.write_all(b" ")?;
                }
                for col in 0..shape.cols() as u32 {
                    if moves.is_hex() && col > 0 {
                        out.write_all(b" ")?;
                    }
                    if moves.shifts_columns() && moves.is_shifted(col) != lower {
                        out.write_all(b" ")?;
                    } else {
                        glyphs.write(out, Cell::new(row, col))?;
                    }
                }
                glyphs.write_plain(out, "\n")?;
            }
        }
        Ok(())
    }
}

fn write_with_thin_walls(
    out: &mut impl Write,
    glyphs: &mut Glyphs,
    walls: &ThinWalls,
) -> Result<()> {
    let (rows, cols) = (walls.below.shape().rows() as u32, walls.below.shape().cols() as u32);
    writeln!(out, "{}+", "+---".repeat(cols as usize))?;
    for row in 0..rows {
        let cells = (0..cols).map(|col| Cell::new(row, col));
        out.write_all(b"|")?;
        for cell in cells.clone() {
            out.write_all(b" ")?;
            glyphs.write(out, cell)?;
            let walled = cell.col + 1 == cols || walls.right.get(cell);
            glyphs.write_plain(out, if walled { " |" } else { "  " })?;
        }
        out.write_all(b"\n")?;
        for cell in cells {
            out.write_all(if row + 1 == rows || walls.below.get(cell) {
                b"+---"
            } else {
                b"+   "
            })?;
        }
        out.write_all(b"+\n")?;
    }
    Ok(())
}

/// A number for people to read: rounded to `digits` significant ones, but never in its whole part.
///
/// ```
/// # use gridwend::draw::short_number;
/// assert_eq!(short_number(2f64.sqrt(), 4), "1.414");
/// assert_eq!(short_number(123456.0, 4), "123456");
/// ```
pub fn short_number(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits.saturating_sub(1));
    let size = value.abs();
    if value != 0.0 && !(1e-4..10f64.powi(digits as i32 + 5)).contains(&size) {
        scientific
    } else if size >= 10f64.powi(digits as i32) {
        format!("{value:.0}")
    } else {
        scientific.parse::<f64>().map_or(scientific, |rounded| rounded.to_string())
    }
}
