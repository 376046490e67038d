//! `gridwend distances`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Distances {}

impl Distances {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`distances` is not built yet".into()))
    }
}
