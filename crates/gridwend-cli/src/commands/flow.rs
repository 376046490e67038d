//! `gridwend flow`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Flow {}

impl Flow {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`flow` is not built yet".into()))
    }
}
