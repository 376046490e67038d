//! Caves: random rock, worn smooth by a cellular automaton, of which the largest hollow is kept.

use super::canvas::{Canvas, FLOOR, Pace, WALL};
use super::dice::Dice;
use super::scatter::sprinkle;
use crate::{Cell, Direction, Moves, Result, memory};

const ROUNDS: usize = 4;

pub(super) fn carve(canvas: &mut Canvas, dice: &mut Dice, density: f64) -> Result<()> {
    let inside = canvas.inside();
    // Without an outer wall the map is too narrow for a cave; it is left to be cleared.
    if inside.iter().any(|span| span.start == 0) {
        return Ok(());
    }
    sprinkle(canvas, dice, inside, density)?;
    let mut pace = Pace::new((ROUNDS + 2) * canvas.shape.area());
    let mut before = memory::zeroed(canvas.shape.area())?;
    for _ in 0..ROUNDS {
        std::mem::swap(&mut before, &mut canvas.cells);
        wear(&before, canvas, &mut pace)?;
    }
    keep_largest_hollow(canvas, &mut pace)
}

/// Each cell inside the outer wall becomes what most of itself and its neighbours were.
fn wear(before: &[u8], canvas: &mut Canvas, pace: &mut Pace) -> Result<()> {
    let around = if canvas.moves.is_hex() { canvas.moves } else { Moves::Eight };
    let majority = around.directions().count() as u8 / 2 + 1;
    let (width, [rows, cols]) = (canvas.shape.cols(), canvas.inside());
    let odd_columns = memory::collect(cols.clone().map(|col| (col % 2) as u8))?;
    for row in rows {
        let counts = &mut canvas.row_mut(row)[cols.clone()];
        let from = |cell: Cell| &before[cell.row as usize * width + cell.col as usize..];
        let first = Cell::new(row as u32, 1);
        counts.copy_from_slice(&from(first)[..cols.len()]);
        for direction in around.directions() {
            // Odd and even columns of hexagons may look into different rows.
            let odd = from(around.step(first, direction));
            let even = from(around.step(first.offset(0, 1), direction).offset(0, -1));
            for ((count, is_odd), (odd, even)) in
                counts.iter_mut().zip(&odd_columns).zip(odd.iter().zip(even))
            {
                *count += odd & is_odd | even & !is_odd;
            }
        }
        counts.iter_mut().for_each(|count| *count = u8::from(*count >= majority));
        pace.advance(width)?;
    }
    Ok(())
}

fn keep_largest_hollow(canvas: &mut Canvas, pace: &mut Pace) -> Result<()> {
    const MEASURED: u8 = 2;
    const KEPT: u8 = 3;
    let (mut largest, mut next) = (None, 0);
    while let Some(skipped) = canvas.cells[next..].iter().position(|&cell| cell == FLOOR) {
        next += skipped;
        largest = largest.max(Some((flood(canvas, next, MEASURED, pace)?, next)));
    }
    if let Some((_, at)) = largest {
        flood(canvas, at, KEPT, pace)?;
    }
    canvas.cells.iter_mut().for_each(|cell| *cell = if *cell == KEPT { FLOOR } else { WALL });
    Ok(())
}

/// Paints the hollow that holds `first`, a stretch of a row at a time, and gives its size.
fn flood(canvas: &mut Canvas, first: usize, paint: u8, pace: &mut Pace) -> Result<usize> {
    let (shape, old) = (canvas.shape, canvas.cells[first]);
    let moves = if canvas.moves.is_hex() { canvas.moves } else { Moves::Four };
    let (mut waiting, mut size) = (vec![first], 0);
    while let Some(at) = waiting.pop() {
        let cells = &mut canvas.cells[..];
        if cells[at] != old {
            continue;
        }
        // The outer wall ends every stretch.
        let left = at - cells[..at].iter().rev().take_while(|&&cell| cell == old).count();
        let right = at + cells[at..].iter().take_while(|&&cell| cell == old).count();
        cells[left..right].fill(paint);
        size += right - left;
        let ends = [shape.cell(left), shape.cell(right - 1)];
        for vertical in [Direction::Up, Direction::Down] {
            let [low, high] = touched_in_next_row(moves, ends, vertical).map(|it| shape.index(it));
            let mut was_open = false;
            for (at, &cell) in (low..).zip(&cells[low..=high]) {
                if cell == old && !was_open {
                    memory::reserve(&mut waiting, 1)?;
                    waiting.push(at);
                }
                was_open = cell == old;
            }
        }
        pace.advance(right - left)?;
    }
    Ok(size)
}

/// The first and the last of the cells in the row above or below that touch a stretch.
fn touched_in_next_row(moves: Moves, [first, last]: [Cell; 2], vertical: Direction) -> [Cell; 2] {
    let touched = |end: Cell| {
        let row = Moves::Four.step(end, vertical).row;
        moves.directions().map(move |way| moves.step(end, way)).filter(move |cell| cell.row == row)
    };
    [touched(first).min(), touched(last).max()].map(|cell| cell.expect("rows touch"))
}
