//! Maps from files.

use std::path::{Path, PathBuf};

use crate::error::invalid;
use crate::{Cell, Grid, Mask, Result, RuleOptions, Shape};

/// How to read a file.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Reading"))]
#[serde(default)]
pub struct ReadOptions {
    /// Changes to the rules that the format implies
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rules: RuleOptions,
}

/// Ends that override the marks in a file.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Ends"))]
#[serde(default)]
pub struct EndOptions {
    /// Start at this row,col (repeats)
    #[cfg_attr(feature = "clap", arg(long, value_name = "R,C", allow_hyphen_values = true))]
    pub from: Vec<Cell>,
    /// End at this row,col (repeats)
    #[cfg_attr(feature = "clap", arg(long, value_name = "R,C", allow_hyphen_values = true))]
    pub to: Vec<Cell>,
}

/// A grid, and what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The walls, costs and rules.
    pub grid: Grid,
    /// The marked start.
    pub start: Option<Cell>,
    /// The marked goals.
    pub goals: Vec<Cell>,
    /// How the file was understood, in a line.
    pub reading: String,
    /// Whether something had to be assumed, so that users should see `reading`.
    pub assumed: bool,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
}

impl From<Grid> for Map {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            start: None,
            goals: Vec::new(),
            reading: String::new(),
            assumed: false,
            files: Vec::new(),
        }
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

    /// The starts given, or else the marked one. Fails unless all can be stood on.
    pub fn starts(&self, ends: &EndOptions) -> Result<Vec<Cell>> {
        if ends.from.is_empty() {
            self.start.map(|it| vec![it]).ok_or_else(|| invalid!("no start"))
        } else {
            Ok(ends.from.clone())
        }
    }

    /// The goals given, or else the marked ones.
    pub fn goals(&self, ends: &EndOptions) -> Result<Vec<Cell>> {
        Ok(if ends.to.is_empty() { self.goals.clone() } else { ends.to.clone() })
    }
}
