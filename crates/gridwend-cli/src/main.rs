//! The `gridwend` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    gridwend_cli::run(std::env::args_os()).into()
}
