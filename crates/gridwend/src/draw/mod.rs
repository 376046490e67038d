//! Pictures of grids and of what was found on them.
