//! Walls scattered at random.

use std::ops::Range;

use super::canvas::{Canvas, FLOOR, Pace};
use super::dice::Dice;
use crate::{Grid, Moves, Result, Rules};

/// Scatters walls everywhere, and digs a way between two opposite corners if they have left none.
pub(super) fn carve(canvas: &mut Canvas, dice: &mut Dice, density: f64) -> Result<()> {
    let shape = canvas.shape;
    sprinkle(canvas, dice, [0..shape.rows(), 0..shape.cols()], density)?;
    canvas.cells[0] = FLOOR;
    canvas.cells[shape.area() - 1] = FLOOR;
    // A way without diagonals serves under every corner rule.
    let moves = if canvas.moves.is_hex() { canvas.moves } else { Moves::Four };
    let grid = Grid::new(canvas.floor()?).with_rules(Rules { moves, ..Rules::default() })?;
    if grid.solve(shape.cell(0), shape.cell(shape.area() - 1))?.found {
        return Ok(());
    }
    // Cells beside or below each other in the array are neighbours in every layout.
    let (mut row, mut col) = (shape.rows() - 1, shape.cols() - 1);
    while row + col > 0 {
        *if dice.below(row + col) < row { &mut row } else { &mut col } -= 1;
        canvas.row_mut(row)[col] = FLOOR;
    }
    Ok(())
}

/// Makes each cell of a rectangle a wall by chance, and floor otherwise.
pub(super) fn sprinkle(
    canvas: &mut Canvas,
    dice: &mut Dice,
    [rows, cols]: [Range<usize>; 2],
    density: f64,
) -> Result<()> {
    let mut pace = Pace::new(canvas.shape.area());
    for row in rows {
        canvas.row_mut(row)[cols.clone()].fill_with(|| u8::from(!dice.chance(density)));
        pace.advance(cols.len())?;
    }
    Ok(())
}
