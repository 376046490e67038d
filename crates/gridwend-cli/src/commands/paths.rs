//! `gridwend paths`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Paths {}

impl Paths {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`paths` is not built yet".into()))
    }
}
