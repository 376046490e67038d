//! Distance maps, and what is read off them.

use std::path::{Path, PathBuf};

use gridwend::draw::{self, Scene, Style};
use gridwend::work::with_threads;
use gridwend::write::{ArrayFormat, DistanceFormat};
use gridwend::{Distances, End, Heading, Limits, Map, Source, files};
use numpy::{PyArray1, PyArray3};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::arrays::{self, CellArray, room_for};
use crate::convert::question::{self, Terms};
use crate::convert::{Given, Keywords};
use crate::error::OrRaise;
use crate::grid::Grid;
use crate::work;

#[pymethods]
impl Grid {
    /// The cost from the nearest source to every cell: float64, with ``inf`` where there is no way.
    ///
    /// ``sources`` is a cell, a list of cells or a bool mask, and defaults to the file's start.
    ///
    /// - ``values``: what the sources start at, in place of 0: a number, one for each source, or an
    ///   array of the grid's shape. With no ``sources``, that array's finite cells are the sources.
    /// - ``inward``: the cost from every cell to the sources, which differs under ``"enter"``.
    /// - ``nearest``: return ``(distances, nearest)``. The second holds the place of each cell's
    ///   nearest source in the list, or -1.
    /// - ``output``: also save it as ``.npy``, ``.csv``, ``.txt``, ``.asc`` or ``.tif``, with the
    ///   map's georeferencing, or draw it as ``.png`` or ``.svg``. With ``nearest``, that is what
    ///   is saved or drawn.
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
        let output = output
            .as_deref()
            .map(|path| Output::new(path, &map, nearest))
            .transpose()
            .or_raise()?;
        let (distances, nearest) = work::ask(py, &map, |grid| {
            let (distances, nearest) = with_threads(threads, || {
                if nearest {
                    let found = grid.nearest_sources(&sources, heading(inward), &limits);
                    found.map(|(distances, nearest)| (distances, Some(nearest)))
                } else {
                    Ok((grid.distances_with(&sources, heading(inward), &limits)?, None))
                }
            })?;
            output.map_or(Ok(()), |output| {
                output.save(&map, &sources, &distances, nearest.as_deref())
            })?;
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
    /// where there is no way. ``goals``, ``values`` and ``threads`` are as in ``distances``; the limits are
    /// ``max_cost``, ``region``, ``avoid`` and ``to_xy``.
    #[pyo3(signature = (goals=None, *, values=None, threads=None, **limits))]
    fn flow<'py>(
        &self,
        py: Python<'py>,
        goals: Given<'_, '_>,
        values: Given<'_, '_>,
        threads: Option<i64>,
        limits: Option<&Keywords<'_>>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let (map, threads) = (self.snapshot(), work::threads(threads)?);
        let (goals, limits) = spreading("flow", &map, End::Goal, [goals, values], limits)?;
        let flow =
            work::ask(py, &map, |grid| with_threads(threads, || grid.flow_with(&goals, &limits)))?;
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
    let cells = match (cells, values) {
        (None, Some(values)) if !terms.has_points() => question::finite_cells(map, values)?,
        _ => None,
    }
    .map_or_else(|| terms.ends(map, end, cells).map_err(in_plural), Ok)?;
    Ok((question::sources(map, &cells, values)?, terms.limits))
}

/// The library's advice names the ends as `solve` does.
fn in_plural(error: PyErr) -> PyErr {
    Python::attach(|py| {
        let text = error.value(py).to_string();
        let renamed = text.replace("start=(", "sources=(").replace("goal=(", "goals=(");
        if renamed == text { error } else { PyValueError::new_err(renamed) }
    })
}

fn heading(inward: bool) -> Heading {
    if inward { Heading::Inward } else { Heading::Outward }
}

/// A file for a distance map or its nearest sources, checked before the work starts.
enum Output<'a> {
    Distances(&'a Path, DistanceFormat),
    Nearest(&'a Path, ArrayFormat),
    Picture(&'a Path),
}

impl<'a> Output<'a> {
    fn new(path: &'a Path, map: &Map, nearest: bool) -> gridwend::Result<Self> {
        files::check_output(path, &map.files)?;
        if draw::Format::of(path).is_ok() {
            return Ok(Self::Picture(path));
        }
        if nearest {
            return Ok(Self::Nearest(path, ArrayFormat::of(path)?));
        }
        let format = DistanceFormat::of(path)?;
        format.check(path, map).map(|()| Self::Distances(path, format))
    }

    fn save(
        self,
        map: &Map,
        sources: &[Source],
        distances: &Distances,
        nearest: Option<&[i64]>,
    ) -> gridwend::Result<()> {
        let shape = distances.shape();
        match self {
            Self::Distances(path, format) => format.save(path, distances, map),
            Self::Nearest(path, format) => {
                format.save(path, &[shape.rows(), shape.cols()], nearest.unwrap_or_default())
            }
            Self::Picture(path) => {
                let starts = arrays::gather(sources.iter().map(|source| source.cell))?;
                let scene = Scene::new(map).ends(&starts, &[]);
                match nearest {
                    Some(all) => scene.categories(|cell| all[shape.index(cell)].try_into().ok()),
                    None => scene.heat(|cell| distances.get(cell)),
                }
                .save(path, &Style::default())
            }
        }
    }
}
