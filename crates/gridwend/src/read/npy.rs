//! NumPy's `.npy` files, read straight into the array that the grid keeps.

use std::io::{Read, Seek, SeekFrom};

use bytemuck::Pod;
use fearless_simd::dispatch;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::marks::numbers_in;
use super::numbers::{Symbols, Table};
use super::samples::{self, Build, Kind, Samples, Widen, to_native_order};
use super::{Format, Map, ReadOptions, Source};
use crate::error::invalid;
use crate::{Mask, Number, Result, Shape, memory, vectors, work};

/// The bytes that one thread reads at a time.
const BLOCK: usize = 2 << 20;

struct Array<'a> {
    source: &'a Source<'a>,
    shape: Shape,
    /// Where the numbers begin.
    offset: u64,
    big_endian: bool,
    by_columns: bool,
}

pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Map> {
    for values in [&options.wall, &options.floor] {
        numbers_in::<f64>(values, "a number")?;
    }
    let (_, map) = load(source, |shape| Table { shape, symbols: Symbols::default(), options })?;
    Ok(Map { format: Some(Format::Npy), reading: format!("npy: {}", map.reading), ..map })
}

pub(super) fn array(source: &Source) -> Result<(Shape, Vec<f64>)> {
    load(source, |_| Widen)
}

fn load<B: Build>(source: &Source, builder: impl FnOnce(Shape) -> B) -> Result<(Shape, B::Output)> {
    let (header, offset) = header(&source.head()?)?;
    let DType::Plain(dtype) = header.dtype() else { return Err(not_numbers("records")) };
    let kind = match dtype.type_char() {
        TypeChar::Bool | TypeChar::Uint => Kind::Unsigned,
        TypeChar::Int => Kind::Signed,
        TypeChar::Float => Kind::Float,
        TypeChar::Object => return Err(not_numbers("Python objects")),
        _ => return Err(not_numbers(&format!("values of type {dtype}"))),
    };
    let (&[rows, cols] | &[rows, cols, 1]) = header.shape() else {
        let shape = header.shape();
        return Err(invalid!("a grid has two dimensions, but this array's shape is {shape:?}"));
    };
    let side = |size: u64| usize::try_from(size).unwrap_or(usize::MAX);
    let (shape, bytes) = (source.shape(side(rows), side(cols))?, dtype.size_field());
    source.check_holds(shape, offset + shape.area() as u64 * bytes)?;
    let big_endian = dtype.endianness() == Endianness::Big;
    let by_columns = header.order() == Order::Fortran;
    let array = Array { source, shape, offset, big_endian, by_columns };
    Ok((shape, samples::load(&array, kind, bytes as usize, builder(shape))?))
}

fn not_numbers(what: &str) -> crate::Error {
    invalid!("this array holds {what}, not plain numbers; save it with `astype(float)`")
}

/// The header, and where it ends.
fn header(head: &[u8]) -> Result<(NpyHeader, u64)> {
    const MOST_DIGITS: usize = 18;
    let damaged = |why: &dyn std::fmt::Display| invalid!("this is not a whole .npy file: {why}");
    let (start, length) = match *head.strip_prefix(b"\x93NUMPY").unwrap_or_default() {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => return Err(damaged(&"it does not begin as one")),
    };
    let text = head[start..].get(..length as usize);
    let text = text.ok_or_else(|| damaged(&"its header is cut short, or too long"))?;
    // The parser backtracks on nested brackets, and multiplies sizes unchecked.
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        return Err(not_numbers("records"));
    }
    let digits = text.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len);
    if digits.sum::<usize>() > MOST_DIGITS {
        return Err(invalid!("this array is past the limit of {} cells", Shape::MAX_CELLS));
    }
    let header = NpyHeader::from_reader(head).map_err(|_| damaged(&"its header is damaged"))?;
    Ok((header, (start + text.len()) as u64))
}

impl Array<'_> {
    /// Fills `values` from the file's list of numbers, from the `first` on.
    fn fill<T: Pod>(
        &self,
        stream: &mut (impl Read + Seek),
        first: usize,
        values: &mut [T],
    ) -> Result<()> {
        let bytes = bytemuck::cast_slice_mut(values);
        stream.seek(SeekFrom::Start(self.offset + (first * size_of::<T>()) as u64))?;
        stream.read_exact(bytes)?;
        to_native_order(bytes, size_of::<T>(), self.big_endian);
        Ok(())
    }

    /// Turns a few columns at a time, so that there is never a second copy.
    fn fill_by_columns<T: Pod>(&self, values: &mut [T]) -> Result<()> {
        const COLUMNS: usize = 32;
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (mut stream, mut band) =
            (self.source.open()?, memory::zeroed(rows * COLUMNS.min(cols))?);
        for left in (0..cols).step_by(COLUMNS) {
            work::checkpoint("reading", left as u64, cols as u64)?;
            let width = COLUMNS.min(cols - left);
            self.fill(&mut stream, left * rows, &mut band[..width * rows])?;
            for (row, values) in values.chunks_exact_mut(cols).enumerate() {
                for (col, value) in values[left..][..width].iter_mut().enumerate() {
                    *value = band[col * rows + row];
                }
            }
        }
        Ok(())
    }
}

impl Samples for Array<'_> {
    fn zeros<T: Number + Pod>(&self) -> Result<Option<(Mask, T)>> {
        const CACHED: usize = 1 << 16;
        let shape = if self.by_columns { self.shape.transposed() } else { self.shape };
        let (rows, cols) = (shape.rows(), shape.cols());
        let at_once = CACHED.div_ceil(cols * size_of::<T>()).min(rows);
        let (mut stream, mut block) = (self.source.open()?, memory::zeroed::<T>(at_once * cols)?);
        let (mut zeros, mut other) = (None, None);
        for top in (0..rows).step_by(at_once) {
            work::checkpoint("reading", top as u64, rows as u64)?;
            let block = &mut block[..at_once.min(rows - top) * cols];
            self.fill(&mut stream, top * cols, block)?;
            other = other.or_else(|| block.iter().copied().find(|&value| value != T::ZERO));
            let expected = other.unwrap_or(T::ZERO);
            let strangers = dispatch!(vectors::level(), _ => block.iter().fold(0, |any, &value| {
                any | u8::from((value != T::ZERO) & (value != expected))
            }));
            if strangers != 0 {
                return Ok(None);
            }
            let zeros = match &mut zeros {
                Some(zeros) => zeros,
                none => none.insert(Mask::new(shape)?),
            };
            for (values, row) in block.chunks_exact(cols).zip(top..) {
                zeros.set_row(row, values, |value| value == T::ZERO);
            }
        }
        let zeros = zeros.filter(|zeros| zeros.cells().next().is_some());
        let zeros = zeros.map(|it| if self.by_columns { it.transposed() } else { Ok(it) });
        Ok(zeros.transpose()?.map(|zeros| (zeros, other.unwrap_or(T::ONE))))
    }

    fn read<T: Pod + Send + Sync>(&self) -> Result<Vec<T>> {
        let mut values = memory::zeroed::<T>(self.shape.area())?;
        if self.by_columns {
            self.fill_by_columns(&mut values)?;
        } else {
            // Threads that shared a huge page would each clear it for themselves.
            let count = BLOCK / size_of::<T>();
            let lead = values.as_ptr().align_offset(BLOCK).min(values.len());
            let (head, blocks) = values.split_at_mut(lead);
            self.fill(&mut self.source.open()?, 0, head)?;
            let fill = |_: &mut (), (number, block): (usize, &mut [T])| {
                self.fill(&mut self.source.open()?, lead + number * count, block)
            };
            work::map_parallel("reading", blocks.chunks_mut(count).enumerate(), || (), fill)?;
        }
        Ok(values)
    }
}
