//! `gridwend batch`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Batch {}

impl Batch {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`batch` is not built yet".into()))
    }
}
