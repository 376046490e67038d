//! The ends and the limits, which every kind of query takes in the same way.

use gridwend::read::{EndOptions, Point};
use gridwend::{Cell, End, Limits, Map, SolveOptions, Source};
use numpy::{AllowTypeChange, Ix1, Ix2, PyArrayLikeDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::arrays::gather;
use super::cells::{self, Cells};
use super::keywords::unknown_keyword;
use super::{Given, Keywords};
use crate::error::{OrRaise, wrong_type};

/// A search for one path.
#[derive(Clone)]
pub struct Question {
    pub starts: Cells,
    pub goals: Cells,
    pub options: SolveOptions,
}

impl Question {
    pub fn new(
        function: &str,
        map: &Map,
        [start, goal]: [Given<'_, '_>; 2],
        keywords: Option<&Keywords<'_>>,
    ) -> PyResult<Self> {
        let terms = Terms::new(function, map, &[End::Start, End::Goal], keywords)?;
        Ok(Self {
            starts: terms.ends(map, End::Start, start)?,
            goals: terms.ends(map, End::Goal, goal)?,
            options: SolveOptions { limits: terms.limits, ..SolveOptions::default() },
        })
    }
}

/// What `**limits` holds: the bounds, and ends in the map's own units.
#[derive(Default)]
pub struct Terms {
    pub limits: Limits,
    points: EndOptions,
}

impl Terms {
    /// Reads the keywords of a function that takes these ends.
    pub fn new(
        function: &str,
        map: &Map,
        ends: &[End],
        keywords: Option<&Keywords<'_>>,
    ) -> PyResult<Self> {
        let mut terms = Self::default();
        for (keyword, value) in keywords.into_iter().flatten() {
            let given = (!value.is_none()).then_some(&value);
            let Self { limits, points } = &mut terms;
            match keyword.cast::<PyString>()?.to_str()? {
                "max_cost" => limits.max_cost = given.map(max_cost).transpose()?,
                "region" => limits.region = given.map(cells::region).transpose()?,
                "avoid" => limits.avoid = given.map_or(Ok(Vec::new()), |it| avoided(it, map))?,
                "from_xy" if ends.contains(&End::Start) => points.from_xy = some_points(given)?,
                "to_xy" if ends.contains(&End::Goal) => points.to_xy = some_points(given)?,
                other => return Err(unknown_keyword(function, other, None)),
            }
        }
        Ok(terms)
    }

    pub fn has_points(&self) -> bool {
        !(self.points.from_xy.is_empty() && self.points.to_xy.is_empty())
    }

    /// The cells and the points that were given for this end, or else the file's marks.
    pub fn ends(&self, map: &Map, end: End, given: Given<'_, '_>) -> PyResult<Cells> {
        let cells = given.map(|it| cells::some(it, end, map.grid.shape())).transpose()?;
        let points = if end == End::Start { &self.points.from_xy } else { &self.points.to_xy };
        let cells = match cells {
            Some(cells) if points.is_empty() => return Ok(cells),
            cells => cells.map_or_else(Vec::new, |cells| cells.to_vec()),
        };
        let ends = match end {
            End::Start => map.starts(&EndOptions { from: cells, ..self.points.clone() }),
            _ => map.targets(&EndOptions { to: cells, ..self.points.clone() }),
        };
        ends.map(Cells::Many).or_raise()
    }
}

/// The open cells that have a finite value, if `values` has one for each cell.
pub fn finite_cells(map: &Map, values: &Bound<'_, PyAny>) -> PyResult<Option<Cells>> {
    let (values, shape) = (numbers(values)?, map.grid.shape());
    let values = values.as_array();
    let finite =
        shape.cells().zip(&values).filter(|(at, it)| it.is_finite() && map.grid.is_open(*at));
    let has_each = values.shape() == [shape.rows(), shape.cols()];
    Ok(has_each.then(|| Cells::Many(finite.map(|(cell, _)| cell).collect())))
}

fn numbers<'py>(given: &Bound<'py, PyAny>) -> PyResult<PyArrayLikeDyn<'py, f64, AllowTypeChange>> {
    given.extract().map_err(|_| wrong_type("values must be numbers", given))
}

/// The cells with their starting values: one for all, one for each, or an array of the grid's shape.
pub fn sources(map: &Map, cells: &[Cell], values: Given<'_, '_>) -> PyResult<Vec<Source>> {
    let Some(given) = values else { return Ok(cells.iter().map(|&cell| cell.into()).collect()) };
    let values = numbers(given)?;
    let (values, shape) = (values.as_array(), map.grid.shape());
    let source = |(&cell, &value): (&Cell, &f64)| Source { cell, value };
    let sources = match *values.shape() {
        [] => gather(cells.iter().map(|cell| source((cell, &values[[]])))),
        [count] if count == cells.len() => {
            let values = values.into_dimensionality::<Ix1>().expect("one dimension");
            gather(cells.iter().zip(values).map(source))
        }
        [rows, cols] if (rows, cols) == (shape.rows(), shape.cols()) => {
            let values = values.into_dimensionality::<Ix2>().expect("two dimensions");
            gather(cells.iter().map(|at| source((at, &values[[at.row as usize, at.col as usize]]))))
        }
        ref other => {
            return Err(PyValueError::new_err(format!(
                "values must be one number, one for each of the {} sources, or an array of the \
                 grid's shape, {shape}; not of shape {other:?}",
                cells.len()
            )));
        }
    };
    sources.or_raise()
}

pub fn point(given: &Bound<'_, PyAny>) -> PyResult<Point> {
    let [x, y] = given.extract().map_err(|_| wrong_type("a point must be (x, y)", given))?;
    Ok(Point { x, y })
}

fn some_points(given: Given<'_, '_>) -> PyResult<Vec<Point>> {
    let Some(given) = given else { return Ok(Vec::new()) };
    match given.extract::<Vec<[f64; 2]>>() {
        Ok(points) if !points.is_empty() => {
            Ok(points.into_iter().map(|[x, y]| Point { x, y }).collect())
        }
        _ => Ok(vec![point(given)?]),
    }
}

fn max_cost(given: &Bound<'_, PyAny>) -> PyResult<f64> {
    given.extract().map_err(|_| wrong_type("max_cost must be a number", given))
}

fn avoided(given: &Bound<'_, PyAny>, map: &Map) -> PyResult<Vec<Cell>> {
    Ok(cells::some(given, End::Cell, map.grid.shape())?.to_vec())
}
