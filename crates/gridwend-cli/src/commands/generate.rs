//! `gridwend generate`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Generate {}

impl Generate {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`generate` is not built yet".into()))
    }
}
