//! What can go wrong. "No path" is an answer, and is not here.

use std::collections::TryReserveError;
use std::{fmt, io, path::PathBuf};

use crate::{Cell, Shape};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with a message that names the cause and the way out.
///
/// Messages spell an option as the command does, in backticks: `` `--zero wall` ``. The field of
/// that name does the same in Rust.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages show what each field is")]
pub enum Error {
    /// A value or a combination of options that makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A fault at a place in a text. Lines and columns count from 1.
    #[error("line {line}{}: {message}", column.map(|at| format!(", column {at}")).unwrap_or_default())]
    Syntax { line: usize, column: Option<usize>, message: String },
    /// A cell that the grid does not have.
    #[error(
        "the {end} {row},{col} is outside the grid, which has {} rows and {} columns; \
         cells are row,col, counted from 0",
        shape.rows(), shape.cols()
    )]
    Outside { end: End, row: i64, col: i64, shape: Shape },
    /// An end that cannot be stood on, and why.
    #[error(
        "the {end} {cell} {why}; the grid has {} rows and {} columns, \
         and cells are row,col, counted from 0",
        shape.rows(), shape.cols()
    )]
    Blocked { end: End, cell: Cell, why: &'static str, shape: Shape },
    /// A failure in reading or writing.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Another error, and the file that it concerns.
    #[error("{}: {error}", path.display())]
    InFile { path: PathBuf, error: Box<Error> },
    /// The system refused memory.
    #[error("out of memory; crop or coarsen the map, or bound the search with `--max-cost`")]
    OutOfMemory,
    /// Costs that add up to more than a float64 holds.
    #[error(
        "the costs add up to more than a float64 holds; scale them down, and use inf for walls"
    )]
    Overflow,
    /// The [supervisor](crate::work::supervise) asked to stop.
    #[error("interrupted")]
    Interrupted,
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl Error {
    /// Names the file that this error concerns.
    #[must_use]
    pub fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self::InFile { path: path.into(), error: Box::new(self) }
    }

    /// The error without the names of files around it.
    pub fn root(&self) -> &Self {
        match self {
            Self::InFile { error, .. } => error.root(),
            other => other,
        }
    }
}

/// What a cell in an error message was meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where a path or a distance map begins.
    Start,
    /// Where a path ends.
    Goal,
    /// Any other cell.
    Cell,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Cell => "cell",
        })
    }
}

/// Builds an [`Error::Invalid`] as `format!` builds a string.
macro_rules! invalid {
    ($($message:tt)+) => { $crate::Error::Invalid(format!($($message)+)) };
}
pub(crate) use invalid;
