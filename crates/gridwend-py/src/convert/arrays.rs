//! NumPy arrays in and out.

use bytemuck::Zeroable;
use gridwend::{Cell, Error, Mask, Shape};
use numpy::ndarray::{Array, Dimension, IntoDimension};
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArray2, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{intern, sync::PyOnceLock};

use crate::error::OrRaise;

/// Cells as an `(n, 2)` array.
pub type CellArray<'py> = Bound<'py, PyArray2<i64>>;

/// A two-dimensional array that Rust can read in place.
pub struct Table<'py> {
    pub values: Bound<'py, PyUntypedArray>,
    pub shape: Shape,
    /// The cells that a masked array hides. In `values` they repeat a value that it shows.
    pub hidden: Option<Mask>,
}

/// Evaluates `$body` with `$values` as a slice of the table's own type of number.
macro_rules! with_numbers {
    ($table:expr, $values:ident => $body:expr) => {{
        use numpy::prelude::*;
        let dtype = $table.values.dtype();
        with_numbers!($table, $values => $body; match (dtype.kind(), dtype.itemsize());
            (b'u', 1) => u8, (b'u', 2) => u16, (b'u', 4) => u32, (b'u', 8) => u64,
            (b'i', 1) => i8, (b'i', 2) => i16, (b'i', 4) => i32, (b'i', 8) => i64,
            (b'f', 4) => f32, _ => f64)
    }};
    ($table:expr, $values:ident => $body:expr; match $key:expr; $($case:pat_param => $type:ty),+) => {
        match $key {$(
            $case => {
                let borrowed = $table.values.cast::<numpy::PyArray2<$type>>()?.try_readonly()?;
                let $values = borrowed.as_slice()?;
                $body
            }
        )+}
    };
}
pub(crate) use with_numbers;

impl<'py> Table<'py> {
    /// Borrows `given` if it is laid out as Rust reads it, and copies it otherwise.
    pub fn new(name: &str, given: &Bound<'py, PyAny>) -> PyResult<Self> {
        static AS_TABLE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (values, hidden): (_, Option<Bound<'py, PyAny>>) = match given.cast_exact() {
            Ok(array) if is_plain(array) => (array.clone(), None),
            _ => AS_TABLE
                .import(given.py(), "gridwend._arrays", "as_table")?
                .call1((name, given))?
                .extract()?,
        };
        let shape = Shape::new(values.shape()[0], values.shape()[1]).or_raise()?;
        let hidden =
            hidden.map(|hidden| Self::new(name, &hidden)?.cells_where(true)).transpose()?;
        Ok(Self { values, shape, hidden })
    }

    pub fn is_bool(&self) -> bool {
        self.values.dtype().kind() == b'b'
    }

    /// The cells whose value has this truth. Hidden cells are never among them.
    pub fn cells_where(&self, truth: bool) -> PyResult<Mask> {
        let py = self.values.py();
        let flags = match self.values.dtype().itemsize() {
            1 => self.values.clone().into_any(),
            _ => self.values.call_method1(intern!(py, "astype"), (numpy::dtype::<bool>(py),))?,
        };
        // As bytes, because a NumPy bool may hold any byte and a Rust one may not.
        let bytes = flags.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),))?;
        let bytes = bytes.cast::<PyArray2<u8>>()?.try_readonly()?;
        let mut mask =
            Mask::from_values(self.shape, bytes.as_slice()?, |it| (it != 0) == truth).or_raise()?;
        self.hidden.iter().flat_map(Mask::cells).for_each(|cell| mask.set(cell, false));
        Ok(mask)
    }

    pub fn check_shape(&self, name: &str, wanted: Shape) -> PyResult<()> {
        if self.shape == wanted {
            return Ok(());
        }
        let message = format!("{name} must have the grid's shape, {wanted}, not {}", self.shape);
        Err(PyValueError::new_err(message))
    }
}

fn is_plain(array: &Bound<'_, PyUntypedArray>) -> bool {
    let dtype = array.dtype();
    matches!((dtype.kind(), dtype.itemsize()), (b'b' | b'u' | b'i', _) | (b'f', 4 | 8))
        && dtype.is_native_byteorder() != Some(false)
        && array.ndim() == 2
        && array.is_c_contiguous()
        && array.is_aligned()
}

/// Hands `values` to NumPy without a copy.
pub fn hand_over<T: Element, D: Dimension>(
    py: Python<'_>,
    dimensions: impl IntoDimension<Dim = D>,
    values: Vec<T>,
) -> Bound<'_, PyArray<T, D>> {
    let array = Array::from_shape_vec(dimensions.into_dimension(), values);
    array.expect("as many values as the shape holds").into_pyarray(py)
}

/// The same, for a value a cell.
pub fn per_cell<T: Element>(
    py: Python<'_>,
    shape: Shape,
    values: Vec<T>,
) -> Bound<'_, PyArray2<T>> {
    hand_over(py, [shape.rows(), shape.cols()], values)
}

/// An array that says whether each cell's membership of `mask` is `truth`.
pub fn flags<'py>(
    py: Python<'py>,
    mask: &Mask,
    truth: bool,
) -> PyResult<Bound<'py, PyArray2<bool>>> {
    let shape = mask.shape();
    let mut values = zeros(shape.area()).or_raise()?;
    let spread: [[bool; 8]; 256] =
        std::array::from_fn(|byte| std::array::from_fn(|bit| (byte >> bit & 1 != 0) == truth));
    for (row, flags) in values.chunks_exact_mut(shape.cols()).enumerate() {
        let (eights, rest) = flags.as_chunks_mut();
        let bytes = mask.row(row);
        eights.iter_mut().zip(bytes).for_each(|(eight, &byte)| *eight = spread[usize::from(byte)]);
        rest.copy_from_slice(&spread[usize::from(bytes[eights.len()])][..rest.len()]);
    }
    Ok(per_cell(py, shape, values))
}

pub fn cell_array<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<CellArray<'py>> {
    spelled_out(py, cells.len(), cells.iter().copied())
}

pub fn path_array<'py>(py: Python<'py>, path: &gridwend::Path) -> PyResult<CellArray<'py>> {
    spelled_out(py, path.steps() + usize::from(!path.is_empty()), path.cells())
}

fn spelled_out(
    py: Python<'_>,
    count: usize,
    cells: impl Iterator<Item = Cell>,
) -> PyResult<CellArray<'_>> {
    let mut pairs = room_for::<[i64; 2]>(count).or_raise()?;
    cells.for_each(|cell| pairs.push([cell.row.into(), cell.col.into()]));
    Ok(hand_over(py, [count, 2], pairs.into_flattened()))
}

/// An empty list with this capacity, or an error where `Vec` would abort.
pub fn room_for<T>(count: usize) -> gridwend::Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| refused::<T>(count))?;
    Ok(values)
}

pub fn zeros<T: Zeroable>(count: usize) -> gridwend::Result<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| refused::<T>(count))
}

fn refused<T>(count: usize) -> Error {
    Error::OutOfMemory { bytes: count.saturating_mul(size_of::<T>()) }
}

/// For a copy of the grid's contents, where a write would be lost without a word.
pub fn read_only<T: Element>(array: Bound<'_, PyArray2<T>>) -> PyResult<Bound<'_, PyArray2<T>>> {
    array.try_readwrite()?.make_nonwriteable();
    Ok(array)
}

/// `collect`, with an error where that would abort.
pub fn gather<T>(items: impl ExactSizeIterator<Item = T>) -> gridwend::Result<Vec<T>> {
    let mut values = room_for(items.len())?;
    values.extend(items);
    Ok(values)
}
