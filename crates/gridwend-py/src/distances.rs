//! Distance maps, and what is read off them.

use std::path::{Path, PathBuf};

use gridwend::draw::{self, Scene, Style};
use gridwend::work::with_threads;
use gridwend::write::DistanceFormat;
use gridwend::{Distances, End, Heading, Limits, Map, Source};
use numpy::{PyArray1, PyArray3};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::convert::arrays::{self, CellArray, room_for};
use crate::convert::question::{self, Terms};
use crate::convert::{Given, Keywords};
use crate::error::OrRaise;
use crate::grid::Grid;
use crate::{pictures, work};

#[pymethods]
impl Grid {
    /// The cost from the nearest source to every cell: float64, with ``inf`` where there is no way.
    ///
    /// ``sources`` is a cell, a list of cells or a bool mask, and defaults to the file's start.
    ///
    /// - ``values``: what the sources start at, in place of 0: a number, one for each source, or an
    ///   array of the grid's shape.
    /// - ``inward``: the cost from every cell to the sources, which differs under ``"enter"``.
    /// - ``nearest``: return ``(distances, nearest)``. The second holds the place of each cell's
    ///   nearest source in the list, or -1.
    /// - ``output``: also save it as ``.npy``, ``.csv``, ``.txt``, ``.asc`` or ``.tif``, with the
    ///   map's georeferencing, or draw it as ``.png`` or ``.svg``.
    /// - ``threads``: use at most this many; by default, all cores for a large map.
    /// - ``max_cost``, ``region``, ``avoid``, ``from_xy``: see ``Grid``.
    #[pyo3(signature = (
        sources=None, max_cost=None, *,
        values=None, inward=false, nearest=false, output=None, threads=None, **limits
    ))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        sources: Given<'_, '_>,
        max_cost: Option<f64>,
        values: Given<'_, '_>,
        inward: bool,
        nearest: bool,
        output: Option<PathBuf>,
        threads: Option<i64>,
        limits: Option<&Keywords<'_>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (map, threads) = (self.snapshot(), work::threads(threads)?);
        let (sources, limits) =
            spreading("distances", &map, End::Start, [sources, values], limits)?;
        let limits = Limits { max_cost, ..limits };
        let output = output.as_deref().map(|path| Output::new(path, &map)).transpose()?;
        let (distances, nearest) = work::ask(py, &map, |grid| {
            let (distances, nearest) = with_threads(threads, || {
                if nearest {
                    let found = grid.nearest_sources(&sources, heading(inward), &limits);
                    found.map(|(distances, nearest)| (distances, Some(nearest)))
                } else {
                    Ok((grid.distances_with(&sources, heading(inward), &limits)?, None))
                }
            })?;
            output.map_or(Ok(()), |output| output.save(&map, &sources, &distances))?;
            Ok((distances, nearest))
        })?;
        let shape = distances.shape();
        let distances = arrays::per_cell(py, shape, distances.into_values());
        match nearest {
            Some(nearest) => {
                (distances, arrays::per_cell(py, shape, nearest)).into_bound_py_any(py)
            }
            None => Ok(distances.into_any()),
        }
    }

    /// The cells within ``max_cost``, row by row, as an ``(n, 2)`` array, and the cost of each.
    ///
    /// It takes the arguments of ``distances``, and time that depends only on what is reached: this
    /// is a unit's movement range on a map of any size.
    #[pyo3(signature = (sources=None, max_cost=None, *, values=None, inward=false, **limits))]
    fn reach<'py>(
        &self,
        py: Python<'py>,
        sources: Given<'_, '_>,
        max_cost: Option<f64>,
        values: Given<'_, '_>,
        inward: bool,
        limits: Option<&Keywords<'_>>,
    ) -> PyResult<(CellArray<'py>, Bound<'py, PyArray1<f64>>)> {
        let map = self.snapshot();
        let (sources, limits) = spreading("reach", &map, End::Start, [sources, values], limits)?;
        let (cells, costs) = work::ask(py, &map, |grid| {
            let reach = grid.reach(&sources, heading(inward), &Limits { max_cost, ..limits })?;
            let mut cells = room_for(reach.cells().count())?;
            reach.cells().for_each(|(cell, _)| cells.push(cell));
            cells.sort_unstable();
            let costs = arrays::gather(cells.iter().map(|&cell| reach.get(cell)))?;
            Ok((cells, costs))
        })?;
        Ok((arrays::cell_array(py, &cells)?, PyArray1::from_vec(py, costs)))
    }

    /// Each cell's next move toward the nearest goal, as a ``(rows, cols, 2)`` int8 array.
    ///
    /// Adding ``flow[row, col]`` to a cell gives the next one. It is ``(0, 0)`` at the goals and
    /// where there is no way. ``goals`` and ``values`` are as in ``distances``; the limits are
    /// ``max_cost``, ``region``, ``avoid`` and ``to_xy``.
    #[pyo3(signature = (goals=None, *, values=None, **limits))]
    fn flow<'py>(
        &self,
        py: Python<'py>,
        goals: Given<'_, '_>,
        values: Given<'_, '_>,
        limits: Option<&Keywords<'_>>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let map = self.snapshot();
        let (goals, limits) = spreading("flow", &map, End::Goal, [goals, values], limits)?;
        let flow = work::ask(py, &map, |grid| grid.flow_with(&goals, &limits))?;
        let dimensions = [flow.shape().rows(), flow.shape().cols(), 2];
        Ok(arrays::hand_over(py, dimensions, flow.into_offsets().into_flattened()))
    }
}

/// What a distance map spreads from, and how far.
fn spreading(
    function: &str,
    map: &Map,
    end: End,
    [cells, values]: [Given<'_, '_>; 2],
    keywords: Option<&Keywords<'_>>,
) -> PyResult<(Vec<Source>, Limits)> {
    let terms = Terms::new(function, map, &[end], keywords)?;
    Ok((question::sources(map, &terms.ends(map, end, cells)?, values)?, terms.limits))
}

fn heading(inward: bool) -> Heading {
    if inward { Heading::Inward } else { Heading::Outward }
}

/// A file for a distance map, checked before the work starts.
enum Output<'a> {
    Numbers(&'a Path, DistanceFormat),
    HeatMap(&'a Path),
}

impl<'a> Output<'a> {
    fn new(path: &'a Path, map: &Map) -> PyResult<Self> {
        pictures::protect_inputs(path, map)?;
        if draw::Format::of(path).is_ok() {
            return Ok(Self::HeatMap(path));
        }
        let format = DistanceFormat::of(path).or_raise()?;
        format.check(map).map(|()| Self::Numbers(path, format)).or_raise()
    }

    fn save(self, map: &Map, sources: &[Source], distances: &Distances) -> gridwend::Result<()> {
        match self {
            Self::Numbers(path, format) => format.save(path, distances, map),
            Self::HeatMap(path) => {
                let starts = arrays::gather(sources.iter().map(|source| source.cell))?;
                let scene = Scene::new(map).ends(&starts, &[]).heat(|cell| distances.get(cell));
                scene.save(path, &Style::default())
            }
        }
    }
}
