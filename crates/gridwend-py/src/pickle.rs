//! Pickling.
