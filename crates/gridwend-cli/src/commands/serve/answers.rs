//! Routes, traces and layers, packed for the page. Cells go as their places, row by row.

use gridwend::draw::Query;
use gridwend::watch::Trace;
use gridwend::{Cell, Heading, Result, Route};
use serde::Deserialize;
use serde_json::json;

use super::http::Response;
use super::parcel::{Packer, Parcel};

/// A larger map gets its path, but not its steps, which would take hundreds of megabytes.
const MOST_TRACED_CELLS: usize = 4_500_000;

#[derive(Deserialize)]
struct Search {
    traced: bool,
}

pub fn search(query: &Query, parcel: &Parcel) -> Result<Response> {
    let Query { map, starts, goals, options } = *query;
    let shape = map.grid.shape();
    let place = |cell: Cell| shape.index(cell) as u32;
    let is_traced = parcel.head::<Search>()?.traced
        && options.algorithm == options.algorithm.watchable()
        && shape.area() <= MOST_TRACED_CELLS;
    let mut packer = Packer::default();
    let route: Route = if is_traced {
        let Trace { route, entries, taken, .. } = map.grid.trace(starts, goals, options)?;
        packer.add("cells", entries.iter().map(|entry| place(entry.cell)));
        packer.add("distances", entries.iter().map(|entry| entry.cost as f32));
        packer.add("priorities", entries.iter().map(|entry| entry.priority as f32));
        packer.add("added", entries.iter().map(|entry| entry.added));
        packer.add("left", entries.iter().map(|entry| entry.left));
        packer.add("taken", taken.into_iter());
        route
    } else {
        map.grid.solve_with(starts, goals, options)?
    };
    packer.add("path", route.path.cells().map(place));
    packer.add("smooth", route.smooth.iter().flat_map(|line| &line.points).copied().map(place));
    Ok(packer.finish(json!({
        "found": route.found,
        "steps": route.steps(),
        "cost": route.steps().map(|_| route.cost),
        "explored": route.explored,
    })))
}

#[derive(Deserialize)]
struct Layers {
    heat: bool,
    flow: bool,
    paths: bool,
}

pub fn layers(query: &Query, parcel: &Parcel) -> Result<Response> {
    let Query { map, starts, goals, options } = *query;
    let (grid, shape, wanted) = (&map.grid, map.grid.shape(), parcel.head::<Layers>()?);
    let (mut packer, mut head) = (Packer::default(), json!({}));
    if grid.rules().radius > 0.0 {
        packer.add("open", shape.cells().map(|cell| u8::from(grid.is_open(cell))));
    }
    // An end that cannot be stood on is the search's to report, and here only draws nothing.
    let usable = |ends: &[Cell]| -> Vec<Cell> {
        ends.iter().copied().filter(|&cell| grid.is_open(cell)).collect()
    };
    let (starts, goals) = (usable(starts), usable(goals));
    if wanted.heat && !starts.is_empty() {
        let distances = grid.distances_with(&starts, Heading::Outward, &options.limits)?;
        let finite = distances.values().iter().copied().filter(|cost| cost.is_finite());
        head["farthest"] = finite.fold(0.0, f64::max).into();
        packer.add("heat", distances.values().iter().map(|&cost| cost as f32));
    }
    if wanted.flow && !goals.is_empty() {
        packer.add("flow", grid.flow_with(&goals, &options.limits)?.into_offsets().into_iter());
    }
    if wanted.paths && !starts.is_empty() && !goals.is_empty() {
        let paths = grid.cheapest_paths(&starts, &goals, &options.limits)?;
        head["count"] = paths.count()?.to_string().into();
        // Rounded up, so that a cell on any path shows.
        packer.add("shares", paths.shares()?.into_iter().map(|share| (share * 255.0).ceil() as u8));
    }
    Ok(packer.finish(head))
}
