//! Distance maps.

use gridwend::read::EndOptions;
use gridwend::{End, Heading};
use numpy::PyArray2;
use pyo3::prelude::*;

use crate::cells::{self, Cells};
use crate::error::OrRaise;
use crate::grid::Grid;
use crate::keywords::{self, Given};
use crate::{arrays, work};

#[pymethods]
impl Grid {
    #[pyo3(signature = (sources=None, max_cost=None, *, region=None, avoid=None, threads=None))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        sources: Given<'_, '_>,
        max_cost: Option<f64>,
        region: Given<'_, '_>,
        avoid: Given<'_, '_>,
        threads: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let map = self.snapshot();
        let shape = map.grid.shape();
        let sources = match sources {
            Some(start) => cells::some(start, End::Start, shape)?,
            None => Cells::Many(map.starts(&EndOptions::default()).or_raise()?),
        };
        let limits = keywords::limits(shape, max_cost, region, avoid)?;
        let distances =
            work::run_on(py, threads, || map.grid.distances_with(&sources, Heading::Outward, &limits))?;
        Ok(arrays::per_cell(py, shape, distances.into_values()))
    }
}
