//! Asking for one path.

use gridwend::read::EndOptions;
use gridwend::{Algorithm, End, SolveOptions};
use pyo3::prelude::*;

use crate::cells::{self, Cells};
use crate::error::OrRaise;
use crate::grid::Grid;
use crate::keywords::{self, Given};
use crate::route::Route;
use crate::work;

#[pymethods]
impl Grid {
    #[pyo3(signature = (start=None, goal=None, algorithm=None, *, max_cost=None, region=None, avoid=None))]
    fn solve(
        this: &Bound<'_, Self>,
        start: Given<'_, '_>,
        goal: Given<'_, '_>,
        algorithm: Given<'_, '_>,
        max_cost: Option<f64>,
        region: Given<'_, '_>,
        avoid: Given<'_, '_>,
    ) -> PyResult<Route> {
        let map = this.get().snapshot();
        let shape = map.grid.shape();
        let starts = match start {
            Some(start) => cells::some(start, End::Start, shape)?,
            None => Cells::Many(map.starts(&EndOptions::default()).or_raise()?),
        };
        let goals = match goal {
            Some(goal) => cells::some(goal, End::Goal, shape)?,
            None => Cells::Many(map.goals(&EndOptions::default()).or_raise()?),
        };
        let options = SolveOptions {
            algorithm: algorithm
                .map_or(Ok(Algorithm::Auto), |it| keywords::choice("algorithm", it))?,
            limits: keywords::limits(shape, max_cost, region, avoid)?,
            ..SolveOptions::default()
        };
        let answer = work::run(this.py(), || map.grid.solve_with(&starts, &goals, &options))?;
        Ok(Route::new(this.clone().unbind(), answer))
    }
}
