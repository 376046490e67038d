//! The library's errors as Python exceptions.

use std::io::{self, ErrorKind};
use std::path::Path;

use gridwend::Error;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;

/// Lets `?` pass a library error on to Python.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for gridwend::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error))
    }
}

#[cold]
pub fn exception(error: &Error) -> PyErr {
    let text = with_keywords(&error.to_string());
    match error.root() {
        Error::OutOfMemory => PyMemoryError::new_err(text),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        Error::Io(cause) => io_exception(cause, innermost_file(error), text),
        _ => PyValueError::new_err(text),
    }
}

/// A `TypeError` that says what was wanted and what came.
#[cold]
pub fn wrong_type(wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let shown = given.py().import("reprlib").and_then(|it| it.call_method1("repr", (given,)));
    shown.map_or_else(|error| error, |shown| PyTypeError::new_err(format!("{wanted}, not {shown}")))
}

fn io_exception(cause: &io::Error, file: Option<&Path>, text: String) -> PyErr {
    match (cause.raw_os_error(), cause.kind()) {
        // From these arguments Python picks the subclass, such as FileNotFoundError.
        (Some(code), _) => {
            let reason = cause.to_string().replace(&format!(" (os error {code})"), "");
            let windows_code = cfg!(windows).then_some(code);
            PyOSError::new_err((
                code,
                reason,
                file.map(|it| it.as_os_str().to_owned()),
                windows_code,
            ))
        }
        (None, ErrorKind::OutOfMemory) => PyMemoryError::new_err(text),
        (None, ErrorKind::InvalidData | ErrorKind::UnexpectedEof) => PyValueError::new_err(text),
        (None, kind) => io::Error::new(kind, text).into(),
    }
}

fn innermost_file(error: &Error) -> Option<&Path> {
    match error {
        Error::InFile { path, error } => innermost_file(error).or(Some(path)),
        _ => None,
    }
}

/// A message with the command's options spelled as keywords.
pub fn with_keywords(text: &str) -> String {
    let (mut spelled, mut rest) = (String::new(), text);
    while let Some((before, quoted)) = rest.split_once("`--")
        && let Some((options, after)) = quoted.split_once('`')
    {
        spelled += before;
        spelled += &options.split(" --").map(keyword).collect::<Vec<_>>().join(", ");
        rest = after;
    }
    spelled + rest
}

/// Turns `step-cost mean` into `step_cost="mean"`.
fn keyword(option: &str) -> String {
    let (name, value) = option.split_once(' ').unwrap_or((option, ""));
    let name = match name {
        "from" => "start".to_owned(),
        "to" => "goal".to_owned(),
        _ => name.replace('-', "_"),
    };
    let is_literal = value.parse::<f64>().is_ok() || value.starts_with(['"', '\'']);
    if value.is_empty() {
        format!("`{name}`")
    } else if is_literal {
        format!("{name}={value}")
    } else if value.contains(',') {
        format!("{name}=({})", value.to_lowercase().replace(',', ", "))
    } else {
        format!("{name}={value:?}")
    }
}
