//! Pickling. Small parts travel in postcard's format, and large ones as bytes and arrays.

use std::path::PathBuf;
use std::sync::Arc;

use gridwend::read::{Format, Picture, Units};
use gridwend::{
    Algorithm, Cell, Costs, Limits, Map, Mask, Region, Rules, Shape, SolveOptions, ThinWalls,
};
use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyTuple, PyType};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::convert::arrays::{self, gather};
use crate::convert::cells::Cells;
use crate::convert::question::Question;
use crate::error::OrRaise;
use crate::grid::{Grid, Snapshot};
use crate::route::Route;

/// Raise it whenever anything that is packed changes.
const FORMAT: u8 = 1;

/// What `__reduce__` returns.
pub type Reduced<'py> = (Bound<'py, PyAny>, Bound<'py, PyTuple>);

pub fn pack<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyBytes>> {
    let bytes = postcard::to_extend(value, vec![FORMAT]);
    Ok(PyBytes::new(py, &bytes.map_err(|error| PyValueError::new_err(error.to_string()))?))
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    let body = bytes.strip_prefix(&[FORMAT]);
    body.and_then(|body| postcard::from_bytes(body).ok()).ok_or_else(unreadable)
}

fn unreadable() -> PyErr {
    PyValueError::new_err(
        "this pickle is damaged, or from a version of gridwend with another format",
    )
}

/// All of a grid but what has a value for each cell.
#[derive(Serialize, Deserialize)]
struct Header {
    shape: (usize, usize),
    cost_bounds: (f64, f64),
    rules: Rules,
    start: Option<Cell>,
    goals: Vec<Cell>,
    format: Option<Format>,
    reading: String,
    units: Option<Units>,
    revision: u64,
}

#[pymethods]
impl Grid {
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (py, map) = (this.py(), this.get().snapshot());
        let grid = &map.grid;
        let header = Header {
            shape: (grid.shape().rows(), grid.shape().cols()),
            cost_bounds: grid.cost_bounds(),
            rules: *grid.rules(),
            start: map.start,
            goals: map.goals.clone(),
            format: map.format,
            reading: map.reading.clone(),
            units: map.units.clone(),
            revision: map.revision,
        };
        let thin_walls = grid
            .thin_walls()
            .map(|it| Ok::<_, PyErr>((bits(py, &it.below)?, bits(py, &it.right)?)));
        let parts = (
            pack(py, &header)?,
            bits(py, grid.floor())?,
            stored_costs(py, grid.costs())?,
            thin_walls.transpose()?,
            map.picture.as_ref().map(|picture| PyBytes::new(py, &picture.encoded)),
            map.files.iter().map(|file| file.as_os_str()).collect::<Vec<_>>(),
            index_bytes(py, grid)?,
        );
        Ok((this.get_type().getattr("_restore")?, parts.into_pyobject(py)?))
    }

    #[classmethod]
    fn _restore(
        class: &Bound<'_, PyType>,
        header: &[u8],
        floor: &[u8],
        costs: &Bound<'_, PyAny>,
        thin_walls: Option<(Vec<u8>, Vec<u8>)>,
        picture: Option<&[u8]>,
        files: Vec<PathBuf>,
        index: Option<&[u8]>,
    ) -> PyResult<Self> {
        let header: Header = unpack(header)?;
        let shape = Shape::new(header.shape.0, header.shape.1).or_raise()?;
        let (floor, costs) = (mask(shape, floor)?, restored_costs(costs)?);
        let mut grid = gridwend::Grid::from_parts(floor, costs, header.cost_bounds).or_raise()?;
        if let Some((below, right)) = thin_walls {
            let walls = ThinWalls { below: mask(shape, &below)?, right: mask(shape, &right)? };
            grid = grid.with_thin_walls(walls).or_raise()?;
        }
        let mut map = Map::from(crate::work::run(class.py(), || {
            let mut grid = grid.with_rules(header.rules)?;
            index.map_or(Ok(()), |index| grid.load_index_bytes(index))?;
            Ok(grid)
        })?);
        (map.start, map.goals, map.format) = (header.start, header.goals, header.format);
        (map.reading, map.units, map.files) = (header.reading, header.units, files);
        map.picture = picture.map(|bytes| Picture { encoded: Arc::new(bytes.to_vec()) });
        Ok(Snapshot { map: Arc::new(map), revision: header.revision }.into())
    }
}

fn index_bytes<'py>(
    py: Python<'py>,
    grid: &gridwend::Grid,
) -> PyResult<Option<Bound<'py, PyBytes>>> {
    let write = || PyBytes::new_with_writer(py, 0, |out| grid.write_index(out).or_raise());
    grid.is_prepared().then(write).transpose()
}

fn bits<'py>(py: Python<'py>, mask: &Mask) -> PyResult<Bound<'py, PyBytes>> {
    let (rows, stride) = (mask.shape().rows(), mask.shape().cols().div_ceil(8));
    PyBytes::new_with(py, rows * stride, |bytes| {
        for (row, bytes) in bytes.chunks_exact_mut(stride).enumerate() {
            bytes.copy_from_slice(&mask.row(row)[..stride]);
        }
        Ok(())
    })
}

fn mask(shape: Shape, bits: &[u8]) -> PyResult<Mask> {
    let stride = shape.cols().div_ceil(8);
    if bits.len() != shape.rows() * stride {
        return Err(unreadable());
    }
    let mut mask = Mask::new(shape).or_raise()?;
    let mut flags = arrays::zeros::<[u8; 8]>(stride).or_raise()?;
    for (row, bytes) in bits.chunks_exact(stride).enumerate() {
        for (flags, byte) in flags.iter_mut().zip(bytes) {
            *flags = std::array::from_fn(|bit| byte & 1 << bit);
        }
        mask.set_row(row, &flags.as_flattened()[..shape.cols()], |flag| flag != 0);
    }
    Ok(mask)
}

/// The costs in the type that holds them: a number, or an array.
fn stored_costs<'py>(py: Python<'py>, costs: &Costs) -> PyResult<Bound<'py, PyAny>> {
    fn array<'py, T: Element + Copy>(py: Python<'py>, costs: &[T]) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyArray1::from_vec(py, gather(costs.iter().copied()).or_raise()?).into_any())
    }
    match costs {
        Costs::Uniform(cost) => cost.into_bound_py_any(py),
        Costs::Bytes(costs) => array(py, costs),
        Costs::Singles(costs) => array(py, costs),
        Costs::Doubles(costs) => array(py, costs),
        _ => Err(PyValueError::new_err("costs of this type cannot be pickled")),
    }
}

fn restored_costs(stored: &Bound<'_, PyAny>) -> PyResult<Costs> {
    fn list<T: Element + Copy>(array: &Bound<'_, PyArray1<T>>) -> PyResult<Vec<T>> {
        gather(array.try_readonly()?.as_array().iter().copied()).or_raise()
    }
    if stored.is_instance_of::<PyFloat>() {
        stored.extract().map(Costs::Uniform)
    } else if let Ok(array) = stored.cast() {
        list(array).map(Costs::Bytes)
    } else if let Ok(array) = stored.cast() {
        list(array).map(Costs::Singles)
    } else {
        list(stored.cast()?).map(Costs::Doubles)
    }
}

/// [`SolveOptions`] in a form that postcard takes.
#[derive(Serialize, Deserialize)]
pub struct PackedOptions {
    algorithm: Algorithm,
    switches: [bool; 3],
    max_cost: Option<f64>,
    region: Option<[u32; 4]>,
    avoid: Vec<Cell>,
}

impl From<SolveOptions> for PackedOptions {
    fn from(options: SolveOptions) -> Self {
        let SolveOptions { algorithm, closest, fewest_turns, smooth, limits } = options;
        let Limits { max_cost, region, avoid } = limits;
        let region = region.map(|Region { top, left, bottom, right }| [top, left, bottom, right]);
        Self { algorithm, switches: [closest, fewest_turns, smooth], max_cost, region, avoid }
    }
}

impl From<PackedOptions> for SolveOptions {
    fn from(packed: PackedOptions) -> Self {
        let PackedOptions { algorithm, switches, max_cost, region, avoid } = packed;
        let [closest, fewest_turns, smooth] = switches;
        let limits = Limits { max_cost, region: region.map(Region::from), avoid };
        Self { algorithm, closest, fewest_turns, smooth, limits }
    }
}

#[pymethods]
impl Route {
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (py, Self { grid, revision, question, answer, .. }) = (this.py(), this.get());
        let options = PackedOptions::from(question.options.clone());
        let state = pack(py, &(revision, &*question.starts, &*question.goals, options, answer))?;
        Ok((this.get_type().getattr("_restore")?, (grid, state).into_pyobject(py)?))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, grid: Py<Grid>, state: &[u8]) -> PyResult<Self> {
        let (revision, starts, goals, options, answer): (_, _, _, PackedOptions, _) =
            unpack(state)?;
        let (starts, goals) = (Cells::Many(starts), Cells::Many(goals));
        Ok(Self::new(grid, revision, Question { starts, goals, options: options.into() }, answer))
    }
}
