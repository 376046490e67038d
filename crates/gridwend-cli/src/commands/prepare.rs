//! `gridwend prepare`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Prepare {}

impl Prepare {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`prepare` is not built yet".into()))
    }
}
