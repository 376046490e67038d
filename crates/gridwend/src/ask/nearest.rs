//! Which source is nearest to each cell: where its way down the distance map ends.

use super::flow::ways_down;
use super::now_and_then;
use super::window::{Field, Window};
use crate::{Cell, Distances, Grid, Heading, Limits, Result, Source, memory};

const NONE: i64 = -1;

impl Grid {
    /// A distance map and, for each cell, row by row, the position in `sources` of the one that its
    /// distance comes from; -1 where there is none. On a tie, any of the nearest may be named.
    pub fn nearest_sources<S: Copy + Into<Source>>(
        &self,
        sources: &[S],
        heading: Heading,
        limits: &Limits,
    ) -> Result<(Distances, Vec<i64>)> {
        let sources: Vec<Source> = memory::collect(sources.iter().map(|&source| source.into()))?;
        let cells: Vec<Cell> = memory::collect(sources.iter().map(|source| source.cell))?;
        let distances = self.distances_with(&sources, heading, limits)?;
        let nearest = self.within(limits, &cells, |grid| {
            let (window, values) = (Window::whole(grid.shape()), distances.values().into());
            label(grid, &Field { window, heading, values }, &sources)
        })?;
        Ok((distances, nearest))
    }
}

fn label(grid: &Grid, field: &Field, sources: &[Source]) -> Result<Vec<i64>> {
    let moves = ways_down(grid, field, sources)?;
    let mut labels = memory::filled(moves.len(), NONE)?;
    for (position, source) in sources.iter().enumerate().rev() {
        if field.ends_at(source) {
            labels[grid.shape().index(source.cell)] = position as i64;
        }
    }
    // A cell without a move leads to itself.
    let mut strides = [0; 9];
    strides[..8].copy_from_slice(&field.window.strides());
    let after = |at: usize| at.wrapping_add_signed(strides[moves[at].trailing_zeros() as usize]);

    // One sweep each way labels nearly all of open ground, and is kinder to the cache than walking.
    for at in (0..moves.len()).chain((0..moves.len()).rev()) {
        labels[at] = labels[after(at)];
        now_and_then("finding the nearest sources", at, moves.len())?;
    }
    for first in 0..moves.len() {
        let mut end = first;
        while labels[end] == NONE && moves[end] != 0 {
            end = after(end);
        }
        let mut at = first;
        while at != end {
            labels[at] = labels[end];
            at = after(at);
        }
        now_and_then("finding the nearest sources", first, moves.len())?;
    }
    Ok(labels)
}
