//! `gridwend solve`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Solve {}

impl Solve {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`solve` is not built yet".into()))
    }
}
