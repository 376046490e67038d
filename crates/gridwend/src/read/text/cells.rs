//! A table's cells as they are read: numbers, and the symbols among them.

use super::{Body, Parsed, number};
use crate::error::invalid;

use crate::read::lines::{Line, quoted};
use crate::read::marks::Marks;
use crate::read::numbers::{Symbols, Table};
use crate::read::samples::Build;
use crate::{Cell, Error, Result, Shape, memory};

/// What `--wall` and `--floor` call a cell with nothing in it.
pub(super) const EMPTY: &str = "empty";

/// Numbers, in the narrowest type that has held them all.
pub(in crate::read) enum NumberList {
    Small(Vec<i8>),
    Whole(Vec<i32>),
    Any(Vec<f64>),
}

impl Default for NumberList {
    fn default() -> Self {
        Self::Small(Vec::new())
    }
}

impl NumberList {
    pub fn build<B: Build>(self, builder: B) -> Result<B::Output> {
        match self {
            Self::Small(values) => builder.build(values),
            Self::Whole(values) => builder.build(values),
            Self::Any(values) => builder.build(values),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Small(values) => values.len(),
            Self::Whole(values) => values.len(),
            Self::Any(values) => values.len(),
        }
    }

    #[inline]
    pub fn push(&mut self, value: f64) -> Result<()> {
        match self {
            Self::Small(values) if f64::from(value as i8) == value => push(values, value as i8),
            Self::Whole(values) if f64::from(value as i32) == value => push(values, value as i32),
            Self::Any(values) => push(values, value),
            _ => self.widen_and_push(value),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, value: f64) -> Result<()> {
        match self {
            Self::Small(values) => {
                *self = Self::Whole(memory::collect(values.iter().map(|&it| it.into()))?)
            }
            Self::Whole(values) => {
                *self = Self::Any(memory::collect(values.iter().map(|&it| it.into()))?)
            }
            Self::Any(_) => {}
        }
        self.push(value)
    }
}

#[inline]
fn push<T>(values: &mut Vec<T>, value: T) -> Result<()> {
    memory::reserve(values, 1)?;
    values.push(value);
    Ok(())
}

/// A cell's text as it would be typed after an option.
fn as_argument(text: &str) -> String {
    if text.len() >= 12 || text.contains(|it: char| it.is_control() || it == '\'') {
        "VALUE".into()
    } else if text.chars().all(char::is_alphanumeric) {
        text.into()
    } else {
        format!("'{text}'")
    }
}

/// How a table has used commas and points in its numbers.
#[derive(Default)]
struct Punctuation {
    point: bool,
    /// A comma that can only be decimal.
    decimal_comma: bool,
    /// What to say of the first comma, if it turns out to be unclear.
    doubt: Option<Error>,
}

pub(super) struct Cells<'a> {
    body: Body<'a>,
    values: NumberList,
    symbols: Vec<(u32, bool)>,
    has_named_floor: bool,
    marks: Marks<'a>,
    punctuation: Punctuation,
    rows: usize,
    /// The number of cells in the first row, and its line.
    width: Option<(usize, usize)>,
}

impl<'a> Cells<'a> {
    /// `decimal_commas` says that a comma in a number is known not to group thousands.
    pub fn new(body: Body<'a>, decimal_commas: bool) -> Self {
        Self {
            body,
            values: NumberList::default(),
            symbols: Vec::new(),
            has_named_floor: false,
            marks: Marks::new(body.options),
            punctuation: Punctuation { decimal_comma: decimal_commas, ..Punctuation::default() },
            rows: 0,
            width: None,
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many cells the row being read has so far.
    pub fn in_row(&self) -> usize {
        self.values.len() - self.rows * self.width.map_or(0, |(width, _)| width)
    }

    /// Adds the cell whose `text` stands `at` that place in `line`.
    #[inline]
    pub fn push(&mut self, line: Line, at: usize, text: &[u8]) -> Result<()> {
        let value = match number(text) {
            Some(value) => {
                self.punctuation.point =
                    self.punctuation.point || text.len() > 1 && text.contains(&b'.');
                value
            }
            None => self.other(line, at, text)?,
        };
        self.values.push(value)
    }

    fn other(&mut self, line: Line, at: usize, bytes: &[u8]) -> Result<f64> {
        let text = str::from_utf8(bytes).map_err(|_| line.not_text(at))?;
        let (name, options) = (if text.is_empty() { EMPTY } else { text }, self.body.options);
        let named = |names: &[String]| names.iter().any(|it| it == name || it == text);
        let is_wall = if self.marks.is_mark(text) {
            self.marks.note(
                text,
                Cell::new(self.rows as u32, self.in_row() as u32),
                line.number,
            )?;
            false
        } else if named(&options.floor) {
            self.has_named_floor = true;
            false
        } else if text == "#" || named(&options.wall) {
            true
        } else {
            return self.spelled_otherwise(line, at, text).ok_or_else(|| {
                let what = if text.is_empty() { "an empty cell".into() } else { quoted(bytes) };
                if text == "..." {
                    let advice = "save the whole array with `numpy.save` or `numpy.savetxt`";
                    return line.error_at(at, format!("cells are left out here; {advice}"));
                }
                let value = as_argument(name);
                let advice = format!("correct it, or say `--wall {value}` or `--floor {value}`");
                line.error_at(at, format!("{what} is not a number; {advice}{}", self.or_text()))
            });
        };
        push(&mut self.symbols, (self.values.len() as u32, is_wall))?;
        Ok(0.0)
    }

    /// A number with a decimal comma or a typographic minus.
    fn spelled_otherwise(&mut self, line: Line, at: usize, text: &str) -> Option<f64> {
        let value = number(text.trim().replacen(',', ".", 1).replacen('−', "-", 1).as_bytes())?;
        if let Some((whole, fraction)) = text.trim_start_matches('-').split_once(',') {
            let may_group = fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
            self.punctuation.decimal_comma |= !may_group;
            self.punctuation.doubt.get_or_insert_with(|| {
                let advice = "save the numbers with decimal points and no thousands separators";
                line.error_at(at, format!("the comma in {text:?} could mean two things; {advice}"))
            });
        }
        Some(value)
    }

    fn or_text(&self) -> &'static str {
        if self.body.format.is_none() { "; `--format text` reads a character a cell" } else { "" }
    }

    pub fn end_row(&mut self, line: Line) -> Result<()> {
        let count = self.in_row();
        let (width, first) = *self.width.get_or_insert((count, line.number));
        if count != width {
            let advice = format!("every row of a table needs as many{}", self.or_text());
            let fault =
                format!("this row has {count} cells, but the one on line {first} has {width}");
            return Err(line.error(format!("{fault}; {advice}")));
        }
        self.rows += 1;
        self.body.source.shape(self.rows, width).map(drop)
    }

    /// `note` is anything that had to be assumed about the layout.
    pub fn finish(self, note: Option<&'static str>) -> Result<Parsed<'a>> {
        let Punctuation { point, decimal_comma, doubt } = self.punctuation;
        if let Some(doubt) = doubt.filter(|_| point || !decimal_comma) {
            return Err(doubt);
        }
        let (cols, _) = self.width.ok_or_else(|| invalid!("the table is empty: it has no rows"))?;
        let (shape, options) = (Shape::new(self.rows, cols)?, self.body.options);
        let stand_for_zero = self.has_named_floor && !self.symbols.iter().any(|cell| cell.1);
        let symbols = Symbols { cells: self.symbols, stand_for_zero, ends: self.marks.finish() };
        Ok(Parsed::Table(self.values, Table { shape, symbols, options }, note))
    }
}
