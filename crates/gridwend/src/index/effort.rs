//! How much to prepare. It is decided by counting, never by the clock, so that the same batch gets
//! the same paths on every machine and with any number of threads.

use super::corners;
use super::nodes::MOST_NODES;
use crate::{Cell, Grid, Result};

/// What an index may take for each cell of the grid, if its nodes are corners.
const CORNER_BYTES: usize = 94;
/// The same if its nodes are cells, whose arcs alone take more than that.
const CELL_BYTES: usize = 900;
/// Beyond this many cells, tables with an entry for each take too long to fill.
const MOST_TABLED_CELLS: usize = 1 << 24;
const MOST_LABEL_BYTES: usize = 1 << 30;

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

fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

impl Effort {
    /// For the quickest queries.
    pub(super) fn thorough(grid: &Grid) -> Result<Self> {
        let (area, of_corners) = (grid.shape().area(), corners::suit(grid));
        Ok(Self {
            patience: knob("PAT", 60.0) as usize,
            measuring_patience: knob("MPAT", 1.0) as usize,
            most_density: knob("DENS", 8e6),
            // Among many corners, scanning ends as soon as looking up would.
            link_tables: of_corners
                && area <= MOST_TABLED_CELLS
                && corners::node_cells(grid)?.count() < area / 20,
            most_bytes: area.saturating_mul(if of_corners { CORNER_BYTES } else { CELL_BYTES }),
            label_bytes: MOST_LABEL_BYTES,
        })
    }

    /// For the quickest batch, preparation included; `None` if that is without an index.
    pub(super) fn for_batch(grid: &Grid, queries: &[(Cell, Cell)]) -> Result<Option<Self>> {
        let unprepared = unprepared_nanoseconds(grid, queries)?;
        let area = grid.shape().area() as f64;
        if unprepared < 2.0 * area {
            return Ok(None);
        }
        let nodes = corners::node_cells(grid)?;
        let thorough = Self::thorough(grid)?;
        let label_bytes =
            queries.len().saturating_mul(knob("LB", 1600.0) as usize).min(MOST_LABEL_BYTES);
        let (preparing, effort) = if corners::suit(grid) {
            let effort = Self {
                patience: knob("QPAT", 1.0) as usize,
                measuring_patience: 0,
                most_density: (unprepared / knob("QDENS", 300.0)).min(thorough.most_density),
                link_tables: thorough.link_tables && queries.len() as f64 > area / 30.0,
                label_bytes,
                ..thorough
            };
            (nodes.count() as f64 * 3000.0 + 2.0 * area, effort)
        } else {
            let cubed = |cell| f64::from(grid.exits(cell).count_ones().pow(3));
            (nodes.cells().map(cubed).sum::<f64>() * 400.0, Self { label_bytes, ..thorough })
        };
        if knob("LOG", 0.0) > 0.0 {
            eprintln!("unprepared {:.1} ms preparing {:.1} ms", unprepared / 1e6, preparing / 1e6);
        }
        let repays = preparing < unprepared && nodes.count() <= MOST_NODES;
        Ok(match repays {
            true if preparing * 200.0 < unprepared && queries.len() as f64 > area / 4.0 => {
                Some(thorough)
            }
            true => Some(effort),
            false => None,
        })
    }
}

/// About how long the batch would take without an index, going by a few of its queries.
fn unprepared_nanoseconds(grid: &Grid, queries: &[(Cell, Cell)]) -> Result<f64> {
    let samples = (queries.len() / 16).min(8);
    let mut explored = 0;
    for sample in 0..samples {
        let (start, goal) = queries[(2 * sample + 1) * queries.len() / (2 * samples)];
        if grid.is_open(start) && grid.is_open(goal) {
            explored += grid.solve(start, goal)?.explored;
        }
    }
    Ok(explored as f64 * 100.0 * queries.len() as f64 / samples.max(1) as f64)
}
