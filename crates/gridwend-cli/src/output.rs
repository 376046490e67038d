//! Results go to standard output, messages to standard error, and a verdict to the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::path::Path;

use gridwend::{Error, Result};

use crate::progress;

/// The exit status. With several files, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    NoPath = 1,
    BadInput = 2,
}

impl Status {
    pub fn of_search(found: bool) -> Self {
        if found { Self::Done } else { Self::NoPath }
    }

    /// Tells the user about an error, unless it only means that they have stopped listening.
    pub fn after(error: &Error) -> Self {
        if is_closed_pipe(error) {
            return Self::Done;
        }
        message(format_args!("gridwend: {error}"));
        Self::BadInput
    }
}

pub fn is_closed_pipe(error: &Error) -> bool {
    matches!(error.root(), Error::Io(error) if error.kind() == ErrorKind::BrokenPipe)
}

/// Writes a line to standard error.
pub fn message(line: impl Display) {
    progress::clear();
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes results to standard output.
pub fn print<T>(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> Result<T>) -> Result<T> {
    progress::clear();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = write(&mut out)?;
    out.flush()?;
    Ok(written)
}

/// Writes a value as one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}

/// Fails if writing `output` would overwrite one of the inputs.
pub fn protect_inputs(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    // Comparing opens both, which would block on a named pipe.
    let same = |input: &Path| {
        output.is_file()
            && input.is_file()
            && same_file::is_same_file(input, output).unwrap_or(false)
    };
    if inputs.iter().any(|input| same(input.as_ref())) {
        let refusal = "this is an input too, and would be lost; give the output another name";
        return Err(Error::Invalid(refusal.into()).in_file(output));
    }
    Ok(())
}
