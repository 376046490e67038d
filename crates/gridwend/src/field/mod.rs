//! Distance maps: the cost from some sources to every cell.

use std::collections::{BinaryHeap, HashMap};

use crate::search::Ranked;
use crate::{Cell, End, Grid, Limits, Result, Shape, memory};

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

/// A distance map that holds only what was reached.
#[derive(Debug)]
pub struct Reach(HashMap<Cell, f64>);

impl Reach {
    /// The cost of one cell; infinite if it was not reached.
    pub fn get(&self, cell: Cell) -> f64 {
        self.0.get(&cell).copied().unwrap_or(f64::INFINITY)
    }

    /// The cells reached and their costs, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.0.iter().map(|(&cell, &cost)| (cell, cost))
    }
}

impl Grid {
    /// The cost from the nearest of the sources to every cell.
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
        let shape = self.shape();
        let mut values = memory::filled(shape.area(), f64::INFINITY)?;
        self.reach(sources, heading, limits)?
            .cells()
            .for_each(|(cell, cost)| values[shape.index(cell)] = cost);
        Ok(Distances { shape, values })
    }

    /// The same, in time and memory that depend on what is reached and not on the grid.
    pub fn reach<S: Copy + Into<Source>>(
        &self,
        sources: &[S],
        heading: Heading,
        limits: &Limits,
    ) -> Result<Reach> {
        let sources: Vec<Source> = sources.iter().map(|&source| source.into()).collect();
        let cells: Vec<Cell> = sources.iter().map(|source| source.cell).collect();
        self.check_ends(End::Start, &cells)?;
        let (ceiling, base) =
            (limits.ceiling()?, sources.iter().fold(0.0, |low, it| it.value.min(low)));
        self.within(limits, &cells, |grid| {
            let mut heap: BinaryHeap<_> = sources
                .iter()
                .map(|it| Ranked::new(it.value - base, 0.0, (it.cell, it.value)))
                .collect();
            let mut done = HashMap::new();
            while let Some(Ranked { item: (cell, cost), .. }) = heap.pop() {
                if cost <= ceiling && !done.contains_key(&cell) {
                    done.insert(cell, cost);
                    for (way, next) in grid.neighbours(cell) {
                        let (from, to) =
                            if heading == Heading::Outward { (cell, next) } else { (next, cell) };
                        let cost = cost + grid.move_cost(from, to, way);
                        heap.push(Ranked::new(cost - base, 0.0, (next, cost)));
                    }
                }
            }
            Ok(Reach(done))
        })
    }
}
