//! A distance map that holds only the tiles that were reached.

use super::Source;
use super::kernel::{Kernel, Tile, Workbench};
use super::lanes::SIDE;
use super::tiling::{Agenda, PITCH, Tiling};
use crate::{Cell, Direction, Region, Result, Shape, memory, work};

/// A distance map that holds only what was reached.
#[derive(Debug)]
pub struct Reach {
    shape: Shape,
    tiling: Tiling,
    /// By tile: one more than its place in `pages`, or 0.
    places: Vec<u32>,
    /// Cells that tiles share are kept the same in each.
    pages: Vec<Tile>,
    owners: Vec<Cell>,
}

/// What steers a flood toward goals and stops it early. `()` floods everything.
pub(super) trait Aim {
    /// No path from a cell between these two to a goal costs less.
    fn estimate(&self, _first: Cell, _last: Cell) -> f64 {
        0.0
    }

    /// Tiles with a key this high cannot matter any more.
    fn bound(&self) -> f64 {
        f64::INFINITY
    }

    /// A tile has been settled.
    fn settled(&mut self, _tile: Cell, _values: &Tile) {}
}

impl Aim for () {}

impl Reach {
    pub(super) fn new(shape: Shape) -> Result<Self> {
        let tiling = Tiling::of(shape);
        let places = memory::zeroed(tiling.tiles.area())?;
        Ok(Self { shape, tiling, places, pages: Vec::new(), owners: Vec::new() })
    }

    /// The cost of one cell; infinite if it was not reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> f64 {
        if !self.shape.contains(cell) {
            return f64::INFINITY;
        }
        let tile = self.tiling.home(cell);
        match self.places[self.tiling.tiles.index(tile)] {
            0 => f64::INFINITY,
            place => self.pages[place as usize - 1].at(tile, cell),
        }
    }

    /// The cells reached and their costs, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.owners.iter().zip(&self.pages).flat_map(move |(&tile, page)| {
            Tile::region(tile)
                .cells()
                .map(move |cell| (cell, page.at(tile, cell)))
                .filter(move |&(cell, cost)| cost < f64::INFINITY && self.tiling.home(cell) == tile)
        })
    }

    /// Forgets the last flood, and floods from `sources` as far as `aim` needs.
    pub(super) fn flood(
        &mut self,
        kernel: Kernel,
        sources: impl Iterator<Item = Source>,
        aim: &mut impl Aim,
    ) -> Result<()> {
        let (tiling, tiles) = (self.tiling, self.tiling.tiles);
        self.owners.drain(..).for_each(|tile| self.places[tiles.index(tile)] = 0);
        self.pages.clear();
        kernel.grid.with_scratch(|(agenda, bench): &mut (Agenda, Workbench)| {
            agenda.reset(tiling)?;
            for Source { cell, value } in sources.filter(|source| source.value <= kernel.ceiling) {
                for tile in tiling.holding(cell) {
                    let place = self.place(tile)?;
                    self.pages[place].lower(tile, cell, value);
                    agenda.add(tiles.index(tile), value + aim.estimate(cell, cell));
                }
            }
            let mut visits = 0u64;
            while let Some(index) = agenda.take_below(aim.bound()) {
                let (tile, place) = (tiles.cell(index), self.places[index] as usize - 1);
                let lowered = kernel.settle(bench, Tiling::corner(tile), &mut self.pages[place]);
                aim.settled(tile, &self.pages[place]);
                for (side, beside, value) in tiling.affected(tile, lowered) {
                    let (first, last) = self.share(place, side, beside)?;
                    agenda.add(tiles.index(beside), value + aim.estimate(first, last));
                }
                visits += 1;
                if visits.is_multiple_of(1024) {
                    work::checkpoint("searching", self.pages.len() as u64, tiles.area() as u64)?;
                }
            }
            Ok(())
        })
    }

    /// Copies one side of a page to the tile beside it, and gives that side's first and last cell.
    #[inline]
    fn share(&mut self, place: usize, side: Direction, beside: Cell) -> Result<(Cell, Cell)> {
        let other = self.place(beside)?;
        let [from, to] = self.pages.get_disjoint_mut([place, other]).expect("two tiles, two pages");
        let edge = |toward: i32| if toward > 0 { (SIDE - 1, 0) } else { (0, SIDE - 1) };
        let (rows, cols) = side.offset();
        let ((from_row, to_row), (from_col, to_col)) = (edge(rows), edge(cols));
        match (rows, cols) {
            (_, 0) => to.0[to_row] = from.0[from_row],
            (0, _) => {
                to.0.iter_mut().zip(&from.0).for_each(|(to, from)| to[to_col] = from[from_col])
            }
            _ => to.0[to_row][to_col] = from.0[from_row][from_col],
        }
        let at = |toward: i32, along: u32| if toward == 0 { along } else { edge(toward).1 as u32 } as i32;
        let end = |along: u32| Tiling::corner(beside).offset(at(rows, along), at(cols, along));
        Ok((end(0), end(PITCH)))
    }

    #[inline]
    fn place(&mut self, tile: Cell) -> Result<usize> {
        let place = &mut self.places[self.tiling.tiles.index(tile)];
        if *place == 0 {
            memory::reserve(&mut self.pages, 1)?;
            self.pages.push(Tile::INFINITE);
            self.owners.push(tile);
            *place = self.pages.len() as u32;
        }
        Ok(*place as usize - 1)
    }
}

impl Tile {
    /// The cells of a tile, some of which may lie past the grid.
    pub(super) fn region(tile: Cell) -> Region {
        let Cell { row: top, col: left } = Tiling::corner(tile);
        Region { top, left, bottom: top + SIDE as u32, right: left + SIDE as u32 }
    }

    #[inline]
    pub(super) fn at(&self, tile: Cell, cell: Cell) -> f64 {
        let corner = Tiling::corner(tile);
        self.0[(cell.row - corner.row) as usize][(cell.col - corner.col) as usize]
    }

    fn lower(&mut self, tile: Cell, cell: Cell, value: f64) {
        let corner = Tiling::corner(tile);
        let old = &mut self.0[(cell.row - corner.row) as usize][(cell.col - corner.col) as usize];
        *old = old.min(value);
    }
}
