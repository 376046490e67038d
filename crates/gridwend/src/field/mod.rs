//! Distance maps: the cost from some sources to every cell.

mod band;
mod corridors;
mod descent;
mod kernel;
mod lanes;
mod one_path;
mod post;
mod reach;
mod tiling;
mod weights;
mod whole;

use std::borrow::Cow;

pub(crate) use corridors::path_by_corridors;
use kernel::Kernel;
pub(crate) use one_path::path_by_tiles;
pub use reach::Reach;

use crate::error::invalid;
use crate::{Cell, Direction, End, Error, Grid, Limits, Result, Shape, memory, vectors};

/// A cell that a distance map grows from, and its value there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// Where.
    pub cell: Cell,
    /// Any finite number. A cheaper way from another source replaces it.
    pub value: f64,
}

impl From<Cell> for Source {
    fn from(cell: Cell) -> Self {
        Self { cell, value: 0.0 }
    }
}

/// Which way the paths of a distance map run. It matters under [`StepCost::Enter`](crate::StepCost).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    /// From the sources to each cell.
    #[default]
    Outward,
    /// From each cell to the sources.
    Inward,
}

impl Heading {
    /// What a distance map adds in passing from a cell to its neighbour.
    #[inline]
    pub(crate) fn move_cost(
        self,
        grid: &Grid,
        nearer: Cell,
        farther: Cell,
        direction: Direction,
    ) -> f64 {
        match self {
            Self::Outward => grid.move_cost(nearer, farther, direction),
            Self::Inward => grid.move_cost(farther, nearer, direction),
        }
    }
}

/// A cost for every cell; infinite where there is no way.
#[derive(Clone, Debug, PartialEq)]
pub struct Distances {
    shape: Shape,
    values: Vec<f64>,
}

impl Distances {
    /// The numbers of rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cost of one cell.
    #[inline]
    pub fn get(&self, cell: Cell) -> f64 {
        if self.shape.contains(cell) { self.values[self.shape.index(cell)] } else { f64::INFINITY }
    }

    /// All costs, row by row.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The same, without a copy.
    pub fn into_values(self) -> Vec<f64> {
        self.values
    }
}

impl Grid {
    /// The cost from the nearest of the sources to every cell.
    ///
    /// ```
    /// # use gridwend::{Cell, Grid, Mask, Shape};
    /// let grid = Grid::new(Mask::from_fn(Shape::new(1, 4)?, |cell| cell.col != 2)?);
    /// let distances = grid.distances(&[Cell::new(0, 0)])?;
    /// assert_eq!(distances.values(), [0.0, 1.0, f64::INFINITY, f64::INFINITY]);
    /// # Ok::<(), gridwend::Error>(())
    /// ```
    pub fn distances(&self, sources: &[Cell]) -> Result<Distances> {
        self.distances_with(sources, Heading::Outward, &Limits::default())
    }

    /// The same from cells or [`Source`]s, in either heading, within limits.
    pub fn distances_with<S: Copy + Into<Source>>(
        &self,
        sources: &[S],
        heading: Heading,
        limits: &Limits,
    ) -> Result<Distances> {
        self.flood_whole(&as_sources(sources)?, heading, limits)
    }

    /// The same, in time and memory that depend on what is reached and not on the grid.
    pub fn reach<S: Copy + Into<Source>>(
        &self,
        sources: &[S],
        heading: Heading,
        limits: &Limits,
    ) -> Result<Reach> {
        self.flood_reach(&as_sources(sources)?, heading, limits)
    }

    fn flood_whole(
        &self,
        sources: &[Source],
        heading: Heading,
        limits: &Limits,
    ) -> Result<Distances> {
        self.flood(sources, heading, limits, |kernel, sources| {
            let grid = kernel.grid;
            let values = match grid
                .corridor_cost()
                .filter(|_| sources.iter().all(|it| it.value == 0.0))
            {
                Some(cost) => {
                    corridors::flood(grid, cost, sources.iter().map(|it| it.cell), kernel.ceiling)?
                }
                None => whole::flood(kernel, sources)?,
            };
            let distances = Distances { shape: grid.shape(), values };
            check_sums(kernel, sources, grid.shape().cells(), |cell| distances.get(cell))?;
            Ok(distances)
        })
    }

    fn flood_reach(&self, sources: &[Source], heading: Heading, limits: &Limits) -> Result<Reach> {
        self.flood(sources, heading, limits, |kernel, sources| {
            let mut reach = Reach::new(self.shape())?;
            reach.flood(kernel, sources.iter().copied(), &mut ())?;
            check_sums(kernel, sources, reach.cells().map(|(cell, _)| cell), |cell| {
                reach.get(cell)
            })?;
            Ok(reach)
        })
    }

    /// Checks a request, and hands `method` the grid within the limits and the sources that count.
    fn flood<T>(
        &self,
        sources: &[Source],
        heading: Heading,
        limits: &Limits,
        method: impl FnOnce(Kernel, &[Source]) -> Result<T>,
    ) -> Result<T> {
        let cells = memory::collect(sources.iter().map(|source| source.cell))?;
        self.check_ends(if heading == Heading::Outward { End::Start } else { End::Goal }, &cells)?;
        if let Some(Source { cell, value }) = sources.iter().find(|it| !it.value.is_finite()) {
            return Err(invalid!(
                "the starting value at {cell} must be a finite number, not {value}"
            ));
        }
        let ceiling = limits.ceiling()?;
        let mut sources = Cow::Borrowed(sources);
        if sources.iter().any(|source| source.value > ceiling) {
            sources.to_mut().retain(|source| source.value <= ceiling);
        }
        self.within(limits, &cells, |grid| {
            method(Kernel { grid, heading, ceiling, level: vectors::level() }, &sources)
        })
    }
}

fn as_sources<S: Copy + Into<Source>>(sources: &[S]) -> Result<Vec<Source>> {
    // Adding 0 turns -0 into 0, which the kernel needs: it sees a change in any bit as progress.
    let normal = |Source { cell, value }| Source { cell, value: value + 0.0 };
    memory::collect(sources.iter().map(|&source| normal(source.into())))
}

/// A sum past float64 turns infinite, which would read as "unreachable".
fn check_sums(
    Kernel { grid, ceiling, .. }: Kernel,
    sources: &[Source],
    mut cells: impl Iterator<Item = Cell>,
    cost_of: impl Fn(Cell) -> f64,
) -> Result<()> {
    let highest = sources.iter().fold(0.0, |highest, source| source.value.max(highest));
    let cut_short = |cell: Cell| {
        cost_of(cell).is_finite()
            && grid.neighbours(cell).any(|(_, next)| cost_of(next).is_infinite())
    };
    if ceiling == f64::MAX && grid.may_overflow(highest) && cells.any(cut_short) {
        return Err(Error::Overflow);
    }
    Ok(())
}
