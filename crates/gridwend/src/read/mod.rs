//! Maps from files.

mod map;
mod numbers;
mod options;
mod units;

use std::path::Path;

pub use map::Map;
pub use options::{EndOptions, Format, Header, ReadOptions};
pub use units::{Crs, Point, Units};

use crate::{Cell, Grid, Mask, Result, Shape};

/// The picture that a map was read from.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The file's contents.
    pub encoded: std::sync::Arc<Vec<u8>>,
}

impl Picture {
    /// Red, green and blue for each cell, row by row, once laid on white.
    pub fn rgb(&self) -> Result<Vec<u8>> {
        Err(crate::error::invalid!("pictures cannot be read yet"))
    }
}

impl Map {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let read = || Self::from_bytes(&std::fs::read(path)?, path.to_str(), options);
        Ok(Self { files: vec![path.into()], ..read().map_err(|error| error.in_file(path))? })
    }

    /// Reads a file's contents, and opens no other file. `name` is only a hint of the format.
    pub fn from_bytes(bytes: &[u8], _name: Option<&str>, options: &ReadOptions) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let shape = Shape::new(rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0))?;
        let at =
            |cell: Cell| rows[cell.row as usize].get(cell.col as usize).copied().unwrap_or(' ');
        let grid = Grid::new(Mask::from_fn(shape, |cell| " .ABSG".contains(at(cell)))?);
        Ok(Self {
            start: shape.cells().find(|&cell| "AS".contains(at(cell))),
            goals: shape.cells().filter(|&cell| "BG".contains(at(cell))).collect(),
            ..grid.with_rules(options.rules.applied_to(crate::Rules::default()))?.into()
        })
    }

    /// Reads files held in memory, as names and contents: a map, and those that go with it.
    pub fn from_files(files: &[(&str, &[u8])], options: &ReadOptions) -> Result<Self> {
        let (name, bytes) = files.first().copied().unwrap_or_default();
        Self::from_bytes(bytes, Some(name), options)
    }
}
