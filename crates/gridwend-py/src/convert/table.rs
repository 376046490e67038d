//! NumPy arrays as the library reads them.

use gridwend::{Mask, Shape};
use numpy::prelude::*;
use numpy::{PyArray2, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{intern, sync::PyOnceLock};

use crate::error::OrRaise;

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
        let mut mask = if truth {
            Mask::from_values(self.shape, bytes.as_slice()?, |byte| byte != 0)
        } else {
            Mask::from_values(self.shape, bytes.as_slice()?, |byte| byte == 0)
        }
        .or_raise()?;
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
