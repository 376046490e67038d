//! `gridwend serve`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Serve {}

impl Serve {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`serve` is not built yet".into()))
    }
}
