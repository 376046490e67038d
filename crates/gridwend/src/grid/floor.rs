//! The cells that a search may use.

use std::sync::OnceLock;

use super::Texture;
use crate::{Cell, Mask, Result};

/// The open cells, by rows and, once jump point search has asked, by columns too.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    pub rows: Mask,
    columns: OnceLock<Mask>,
    texture: OnceLock<Texture>,
}

impl Floor {
    pub fn new(rows: Mask) -> Self {
        Self { rows, columns: OnceLock::new(), texture: OnceLock::new() }
    }

    /// Only a hint, so edits leave it as it is.
    #[inline]
    pub fn texture(&self) -> Texture {
        *self.texture.get_or_init(|| Texture::of(&self.rows))
    }

    pub fn columns(&self) -> Result<&Mask> {
        if let Some(columns) = self.columns.get() {
            return Ok(columns);
        }
        let columns = self.rows.transposed()?;
        Ok(self.columns.get_or_init(|| columns))
    }

    pub fn set(&mut self, cell: Cell, open: bool) {
        self.rows.set(cell, open);
        if let Some(columns) = self.columns.get_mut() {
            columns.set(Cell::new(cell.col, cell.row), open);
        }
    }
}
