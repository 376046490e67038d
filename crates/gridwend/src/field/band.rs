//! Rows of a whole distance map, settled tile by tile.

use super::Source;
use super::kernel::{Kernel, Lowered, Tile, Workbench};
use super::lanes::SIDE;
use super::tiling::{Agenda, Tiling};
use crate::{Cell, Result, memory, work};

/// Consecutive rows of a distance map.
pub(super) struct Band<'a> {
    pub first_row: usize,
    pub cols: usize,
    pub values: &'a mut [f64],
    /// A copy of the row after the last, which the lowest tiles reach into; empty if there is none.
    pub overlap: Vec<f64>,
}

impl Band<'_> {
    #[inline]
    pub fn row(&mut self, row: usize) -> &mut [f64] {
        let start = (row - self.first_row) * self.cols;
        if start == self.values.len() {
            return &mut self.overlap;
        }
        self.values.get_mut(start..start + self.cols).unwrap_or_default()
    }

    /// Says whether the value was lower than the cell's.
    #[inline]
    pub fn lower(&mut self, Source { cell, value }: Source) -> bool {
        let old = &mut self.row(cell.row as usize)[cell.col as usize];
        let lower = value < *old;
        *old = old.min(value);
        lower
    }

    pub fn settle(
        &mut self,
        kernel: &Kernel,
        bench: &mut Workbench,
        tile: Cell,
        copy: &mut Tile,
    ) -> Lowered {
        let corner = Tiling::corner(tile);
        let (top, left) = (corner.row as usize, corner.col as usize);
        for (row, copy) in (top..).zip(&mut copy.0) {
            let values = self.row(row).get(left..).unwrap_or_default();
            match values.first_chunk() {
                Some(whole) => *copy = *whole,
                None => {
                    *copy = std::array::from_fn(|col| *values.get(col).unwrap_or(&f64::INFINITY))
                }
            }
        }
        let lowered = kernel.settle(bench, corner, copy);
        for (row, copy) in (top..).zip(&copy.0) {
            let values = self.row(row).get_mut(left..).unwrap_or_default();
            match values.first_chunk_mut::<SIDE>() {
                Some(whole) => *whole = *copy,
                None => values.iter_mut().zip(copy).for_each(|(to, &from)| *to = from),
            }
        }
        lowered
    }
}

/// The whole distance map, on this thread.
pub(super) fn flood(kernel: Kernel, sources: &[Source]) -> Result<Vec<f64>> {
    let shape = kernel.grid.shape();
    let (tiling, mut values) = (Tiling::of(shape), memory::filled(shape.area(), f64::INFINITY)?);
    let mut band =
        Band { first_row: 0, cols: shape.cols(), values: &mut values, overlap: Vec::new() };
    let (tiles, mut copy) = (tiling.tiles, Tile::INFINITE);
    kernel.grid.with_scratch(|(agenda, bench): &mut (Agenda, Workbench)| -> Result<()> {
        agenda.reset(tiling)?;
        for source in sources.iter().filter(|&&source| band.lower(source)) {
            tiling
                .holding(source.cell)
                .for_each(|tile| agenda.add(tiles.index(tile), source.value));
        }
        let mut visits = 0u64;
        while let Some(index) = agenda.take_below(f64::INFINITY) {
            let tile = tiles.cell(index);
            for (_, beside, value) in
                tiling.affected(tile, band.settle(&kernel, bench, tile, &mut copy))
            {
                agenda.add(tiles.index(beside), value);
            }
            visits += 1;
            if visits.is_multiple_of(1024) {
                work::checkpoint("measuring distances", visits, 2 * tiles.area() as u64)?;
            }
        }
        if std::env::var_os("GW_STATS").is_some() {
            eprintln!("visits/tile {:.2}", visits as f64 / tiles.area() as f64);
        }
        Ok(())
    })?;
    Ok(values)
}
