//! How much to prepare. It is decided by counting, never by the clock, so that the same batch gets
//! the same paths on every machine and with any number of threads.

use super::batch::concerns_one_query;
use super::corners;
use super::nodes::MOST_NODES;
use crate::grid::Texture;
use crate::{Cell, Grid, Mask, Moves, Result};

/// Beyond this many cells, tables with an entry for each take too long to fill.
const MOST_TABLED_CELLS: usize = 1 << 24;
const MOST_LABEL_BYTES: usize = 1 << 30;
/// A batch does not ask for the gigabytes that a larger graph of cells would take.
const MOST_CELLS_UNASKED: usize = 1 << 21;
/// Labels of this size take about as long to make as they save a query.
const LABEL_BYTES_A_QUERY: usize = 2800;

// Rough nanoseconds, of which only the ratios matter.
const PER_CELL: f64 = 2.0;
const PER_UNIT_OF_DENSITY: f64 = 750.0;

/// The settings of one preparation. They change its speed and size, never its answers.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many nodes a search for a witness may settle.
    pub patience: usize,
    /// The same when only a node's importance is wanted.
    pub measuring_patience: usize,
    /// Contraction may stop once the squares of the degrees add up to more than this.
    pub most_density: f64,
    /// Whether to store every cell's links.
    pub link_tables: bool,
    /// Links and labels stop short of making the index larger than this.
    pub most_bytes: usize,
    /// The most that the labels may take.
    pub label_bytes: usize,
}

impl Effort {
    /// For the quickest queries, on a grid whose graph has this many nodes.
    pub(super) fn thorough(grid: &Grid, nodes: usize) -> Self {
        let (area, of_corners) = (grid.shape().area(), corners::suit(grid));
        // Where every cell is a node, the arcs alone take hundreds of bytes.
        let bytes_a_cell = match (of_corners, grid.rules().moves) {
            (true, Moves::Eight) => 94,
            (true, _) => 160,
            (false, Moves::Eight) => 2000,
            (false, _) => 900,
        };
        Self {
            patience: 60,
            measuring_patience: 1,
            most_density: (nodes as f64 * 90.0).max(6e6),
            // Among many corners, scanning ends as soon as looking up would.
            link_tables: of_corners && area <= MOST_TABLED_CELLS && nodes < area / 20,
            most_bytes: area.saturating_mul(bytes_a_cell),
            label_bytes: MOST_LABEL_BYTES,
        }
    }

    /// For the quickest batch, preparation included; `None` if that is without an index.
    pub(super) fn for_batch(grid: &Grid, queries: &[(Cell, Cell)]) -> Result<Option<Self>> {
        let (unprepared, area) = (unprepared_nanoseconds(grid, queries)?, grid.shape().area());
        if unprepared < area as f64 * PER_CELL {
            return Ok(None);
        }
        let cells = corners::node_cells(grid)?;
        let (nodes, of_corners) = (cells.count(), corners::suit(grid));
        if nodes > if of_corners { MOST_NODES } else { MOST_CELLS_UNASKED } {
            return Ok(None);
        }
        let preparing = area as f64 * PER_CELL + contracting_nanoseconds(grid, &cells);
        let thorough = Self::thorough(grid, nodes);
        let label_bytes = queries.len().saturating_mul(LABEL_BYTES_A_QUERY).min(MOST_LABEL_BYTES);
        Ok(if unprepared < preparing {
            None
        } else if unprepared > 200.0 * preparing && queries.len() > nodes.max(area / 30) {
            Some(thorough)
        } else if of_corners {
            Some(Self {
                patience: 1,
                measuring_patience: 0,
                most_density: (unprepared / PER_UNIT_OF_DENSITY).min(thorough.most_density),
                link_tables: thorough.link_tables && queries.len() > area / 30,
                label_bytes,
                ..thorough
            })
        } else {
            Some(Self { label_bytes, ..thorough })
        })
    }
}

/// About how long the batch would take without an index, going by a few of its queries.
fn unprepared_nanoseconds(grid: &Grid, queries: &[(Cell, Cell)]) -> Result<f64> {
    let samples = (queries.len() / 24).min(16);
    // `auto` explores jump points, cells in vectors, or cells a few at a time. Between jump points
    // it scans, for about as long as the path is.
    let (a_cell, a_step) = match (grid.uniform_cost(), grid.rules().moves, grid.texture()) {
        (Some(_), Moves::Eight, Texture::Open) if grid.thin_walls().is_none() => (120.0, 15.0),
        (None, ..) | (_, Moves::Eight, Texture::Open | Texture::Cluttered) => (5.0, 0.0),
        _ => (15.0, 0.0),
    };
    let mut total = 0.0;
    for sample in 0..samples {
        let (start, goal) = queries[(2 * sample + 1) * queries.len() / (2 * samples)];
        let route = match grid.solve(start, goal) {
            Err(error) if concerns_one_query(&error) => continue,
            outcome => outcome?,
        };
        total += route.explored as f64 * a_cell + route.path.steps() as f64 * a_step;
    }
    Ok(total * queries.len() as f64 / samples.max(1) as f64)
}

/// About how long a graph of these cells takes to make and contract.
fn contracting_nanoseconds(grid: &Grid, cells: &Mask) -> f64 {
    if corners::suit(grid) {
        let each = if grid.texture() == Texture::Cluttered { 6000.0 } else { 4000.0 };
        return cells.count() as f64 * each;
    }
    let cubed_degree = |cell| f64::from(grid.exits(cell).count_ones().pow(3));
    cells.cells().map(cubed_degree).sum::<f64>() * 400.0
}
