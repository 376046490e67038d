//! The cells that a search may use.

use std::sync::OnceLock;

use crate::{Cell, Mask, Result};

/// The open cells, by rows and, once jump point search has asked, by columns too.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    pub rows: Mask,
    columns: OnceLock<Mask>,
}

impl Floor {
    pub fn new(rows: Mask) -> Self {
        Self { rows, columns: OnceLock::new() }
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
