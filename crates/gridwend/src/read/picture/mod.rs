//! Pictures of mazes, a pixel a cell.

#[cfg(feature = "pictures")]
mod colours;
#[cfg(feature = "pictures")]
mod decode;
#[cfg(feature = "pictures")]
mod maze;
#[cfg(feature = "pictures")]
pub(super) mod pixels;

use std::sync::Arc;

#[cfg(feature = "ros")]
pub(super) use maze::open_greys;
#[cfg(feature = "pictures")]
pub(super) use maze::read;

use crate::Result;

/// The picture that a map was read from.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The file's contents.
    pub encoded: Arc<Vec<u8>>,
}

impl Picture {
    /// Red, green and blue for each cell, row by row, once laid on white.
    pub fn rgb(&self) -> Result<Vec<u8>> {
        #[cfg(feature = "pictures")]
        return pixels::rgb(&super::Source::memory("", &self.encoded, &[]));
        #[cfg(not(feature = "pictures"))]
        Err(crate::error::invalid!("this build lacks the cargo feature that reads pictures"))
    }
}
