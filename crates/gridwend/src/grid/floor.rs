//! The cells that a search may use.

use std::sync::OnceLock;

use super::{ExitMap, Texture};
use crate::{Cell, Mask, Result, Rules};

/// The open cells, and other views of them that are made when a method first asks.
#[derive(Clone)]
pub(crate) struct Floor {
    pub rows: Mask,
    columns: OnceLock<Mask>,
    exit_map: OnceLock<ExitMap>,
    /// Only a hint, so edits leave it as it is.
    texture: OnceLock<Texture>,
}

impl Floor {
    pub fn new(rows: Mask) -> Self {
        Self { rows, columns: OnceLock::new(), exit_map: OnceLock::new(), texture: OnceLock::new() }
    }

    pub fn columns(&self) -> Result<&Mask> {
        made_once(&self.columns, || self.rows.transposed())
    }

    /// `rules` are the same at every call.
    pub fn exit_map(&self, rules: &Rules) -> Result<&ExitMap> {
        made_once(&self.exit_map, || ExitMap::new(&self.rows, rules))
    }

    #[inline]
    pub fn texture(&self) -> Texture {
        *self.texture.get_or_init(|| Texture::of(&self.rows))
    }

    pub fn set(&mut self, cell: Cell, open: bool) {
        self.rows.set(cell, open);
        if let Some(columns) = self.columns.get_mut() {
            columns.set(Cell::new(cell.col, cell.row), open);
        }
        if let Some(exit_map) = self.exit_map.get_mut() {
            exit_map.update(&self.rows, cell);
        }
    }
}

fn made_once<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(made) = slot.get() {
        return Ok(made);
    }
    let made = make()?;
    Ok(slot.get_or_init(|| made))
}
