//! The `Route` class: the answer to a search.

use gridwend::Direction;
use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::arrays::{self, CellArray};
use crate::grid::Grid;

/// The answer to ``Grid.solve``. It is true if a goal was reached.
#[pyclass(module = "gridwend", frozen)]
pub struct Route {
    /// The grid that was searched. A route does not follow later edits to it.
    #[pyo3(get)]
    pub grid: Py<Grid>,
    pub answer: gridwend::Route,
    path: PyOnceLock<Py<PyArray2<i64>>>,
}

impl Route {
    pub fn new(grid: Py<Grid>, answer: gridwend::Route) -> Self {
        Self { grid, answer, path: PyOnceLock::new() }
    }
}

#[pymethods]
impl Route {
    /// Whether a goal was reached.
    #[getter]
    fn found(&self) -> bool {
        self.answer.found
    }

    /// The number of moves, or None if there is no path.
    #[getter]
    fn steps(&self) -> Option<usize> {
        self.answer.steps()
    }

    /// What the path costs, or ``inf`` if there is none.
    #[getter]
    fn cost(&self) -> f64 {
        self.answer.cost
    }

    /// How many cells the search took from its frontier.
    #[getter]
    fn explored(&self) -> u64 {
        self.answer.explored
    }

    /// The algorithm that was asked for.
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.answer.algorithm.name()
    }

    /// The start that the path leaves from.
    #[getter]
    fn start(&self) -> (u32, u32) {
        self.answer.start.into()
    }

    /// The goal that was reached, or else the first one given.
    #[getter]
    fn goal(&self) -> (u32, u32) {
        self.answer.goal.into()
    }

    /// Every cell of the path, both ends included, as an ``(n, 2)`` array. It is empty if there is none.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<CellArray<'py>> {
        let spell_out = || arrays::path_array(py, &self.answer.path).map(Bound::unbind);
        Ok(self.path.get_or_try_init(py, spell_out)?.bind(py).clone())
    }

    /// The start, each cell where the direction changes, and the end, as an ``(n, 2)`` array.
    #[getter]
    fn turning_points<'py>(&self, py: Python<'py>) -> PyResult<CellArray<'py>> {
        arrays::cell_array(py, self.answer.path.turning_points())
    }

    /// The moves in words: ``"up"``, ``"down-left"`` and so on.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let names = Direction::ALL.map(|direction| PyString::intern(py, direction.name()));
        let actions = PyList::empty(py);
        self.answer.path.actions().try_for_each(|way| actions.append(&names[way as usize]))?;
        Ok(actions)
    }

    fn __bool__(&self) -> bool {
        self.answer.found
    }

    fn __repr__(&self) -> String {
        let gridwend::Route { start, goal, cost, found, .. } = self.answer;
        let outcome = match self.answer.steps() {
            Some(steps) if found => format!("{steps} steps, cost {cost}"),
            Some(steps) => format!("not found; closest in {steps} steps, cost {cost}"),
            None => "no path".to_owned(),
        };
        format!("<Route ({start}) to ({goal}): {outcome}>")
    }
}
