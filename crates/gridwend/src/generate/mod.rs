//! New mazes and maps.
