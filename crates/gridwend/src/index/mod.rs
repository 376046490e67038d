//! Prepared maps, for many queries.

/// What preparing a grid works out.
pub struct Index;
