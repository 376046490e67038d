//! The other questions that people ask of a grid.
