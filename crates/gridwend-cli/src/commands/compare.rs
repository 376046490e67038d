//! `gridwend compare`.

use gridwend::{Error, Result};

use crate::output::Status;

#[derive(clap::Args)]
pub struct Compare {}

impl Compare {
    pub fn run(&self) -> Result<Status> {
        Err(Error::Invalid("`compare` is not built yet".into()))
    }
}
