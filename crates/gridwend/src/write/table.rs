//! A distance map as columns of numbers, for people.

use std::io::Write;

use crate::{Cell, Distances, Grid, Result, work};

/// Writes distances in aligned columns, with `#` for walls and `inf` where there is no way.
/// Unless all are whole, they are rounded: to two decimals, or more if all are below 1.
pub fn table(out: &mut impl Write, distances: &Distances, grid: &Grid) -> Result<()> {
    let finite = || distances.values().iter().filter(|value| value.is_finite());
    let most = finite().fold(0.0, |most, value| value.abs().max(most));
    let decimals = if finite().all(|value| value.fract() == 0.0) {
        0
    } else {
        2 + (-most.log10()).ceil().clamp(0.0, 15.0) as usize
    };
    let shape = distances.shape();
    let cut_off =
        shape.cells().any(|cell| !grid.is_wall(cell) && distances.get(cell).is_infinite());
    let width = format!("{most:.decimals$}").len().max(if cut_off { "inf".len() } else { 1 });
    for row in 0..shape.rows() as u32 {
        work::checkpoint("writing", row.into(), shape.rows() as u64)?;
        for col in 0..shape.cols() as u32 {
            let (cell, width) = (Cell::new(row, col), width + usize::from(col > 0));
            let value = distances.get(cell);
            if grid.is_wall(cell) {
                write!(out, "{:>width$}", '#')?;
            } else if decimals == 0 && value == f64::from(value as i32) {
                write!(out, "{:>width$}", value as i32)?;
            } else {
                write!(out, "{value:>width$.decimals$}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
