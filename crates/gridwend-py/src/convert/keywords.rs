//! Keyword arguments as the library's options, with the names and defaults of the command.

use std::num::{ParseFloatError, ParseIntError};
use std::str::FromStr;

use clap::error::ContextValue;
use clap::{Arg, ArgAction, Args, Command};
use gridwend::Algorithm;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::cells::is_collection;
use super::{Given, Keywords};
use crate::error::{OrRaise, exception, wrong_type};

/// One of the library's named choices. `moves` are also named by number.
pub fn choice<T: FromStr<Err = gridwend::Error>>(
    keyword: &str,
    given: &Bound<'_, PyAny>,
) -> PyResult<T> {
    match given.cast::<PyString>() {
        Ok(name) => name.to_str()?.parse().or_raise(),
        Err(_) => match given.extract::<i64>() {
            Ok(number) if keyword == "moves" => number.to_string().parse().or_raise(),
            _ => Err(wrong_type(&format!("{keyword} must be a name"), given)),
        },
    }
}

pub fn algorithm(given: Given<'_, '_>) -> PyResult<Algorithm> {
    given.map_or(Ok(Algorithm::default()), |name| choice("algorithm", name))
}

/// Reads `**keywords` as the command reads its options. That takes tens of microseconds, so it is
/// for calls that read or write a file, and the quick ones spell out their arguments.
pub fn options<T: Args>(function: &str, keywords: Option<&Keywords<'_>>) -> PyResult<T> {
    let mut command = T::augment_args(Command::new("gridwend").no_binary_name(true));
    let mut words = Vec::new();
    for (keyword, value) in keywords.into_iter().flatten() {
        let keyword = keyword.to_string();
        let option = command.get_arguments().find(|option| keyword_of(option) == keyword);
        let option = option.ok_or_else(|| unknown_keyword(function, &keyword, Some(&command)))?;
        let given = option_words(option, &value)?;
        words.extend(given.into_iter().map(|word| (word, keyword.clone(), value.clone())));
    }
    let mut parse = |words: &[(String, String, Bound<'_, PyAny>)]| {
        let matches = command.try_get_matches_from_mut(words.iter().map(|(word, ..)| word))?;
        T::from_arg_matches(&matches)
    };
    parse(&words).map_err(|error| {
        let blamed = error.get(clap::error::ContextKind::InvalidArg).map(ContextValue::to_string);
        let option = blamed.as_deref().and_then(|blamed| blamed.split(' ').next());
        match words.iter().find(|(word, ..)| word.split('=').next() == option) {
            Some((_, keyword, value)) => refusal(&error, keyword, value),
            None => PyValueError::new_err(error.to_string()),
        }
    })
}

fn keyword_of(option: &Arg) -> String {
    option.get_long().unwrap_or_default().replace('-', "_")
}

fn option_words(option: &Arg, value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let flag = format!("--{}", option.get_long().unwrap_or_default());
    let word = |value: &Bound<'_, PyAny>| Ok(format!("{flag}={}", text(option, value)?));
    match option.get_action() {
        _ if value.is_none() => Ok(Vec::new()),
        ArgAction::SetTrue | ArgAction::SetFalse => match value.extract::<bool>() {
            Ok(on) => Ok(on.then_some(flag).into_iter().collect()),
            Err(_) => Err(wrong_type(&format!("{} must be a bool", keyword_of(option)), value)),
        },
        ArgAction::Append if is_collection(value) => {
            value.try_iter()?.map(|item| word(&item?)).collect()
        }
        _ => Ok(vec![word(value)?]),
    }
}

/// A value as it would be typed: `(3, 4)` is `3,4`.
fn text(option: &Arg, value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        value.extract()
    } else if let Ok(whole) = value.extract::<i128>() {
        Ok(whole.to_string())
    } else if let Ok(number) = value.extract::<f64>() {
        Ok(number.to_string())
    } else if let Ok(numbers) = value.extract::<Vec<f64>>() {
        Ok(numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
    } else {
        Err(wrong_type(&format!("{} must be a number or a string", keyword_of(option)), value))
    }
}

#[cold]
pub fn unknown_keyword(function: &str, keyword: &str, command: Option<&Command>) -> PyErr {
    let mut message = format!("{function}() got an unexpected keyword argument '{keyword}'");
    if let Some(command) = command {
        let known: Vec<String> = command.get_arguments().map(keyword_of).collect();
        message += &format!("; its options are {}", known.join(", "));
    }
    PyTypeError::new_err(message)
}

fn refusal(error: &clap::Error, keyword: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let cause = std::error::Error::source(error);
    if let Some(cause) = cause.and_then(|cause| cause.downcast_ref()) {
        return exception(cause);
    }
    if cause.is_some_and(|it| it.is::<ParseFloatError>() || it.is::<ParseIntError>())
        && value.is_instance_of::<PyString>()
    {
        return wrong_type(&format!("{keyword} must be a number"), value);
    }
    let reason = match (error.get(clap::error::ContextKind::ValidValue), cause) {
        (Some(choices), _) => format!("it must be one of {choices}"),
        (None, Some(cause)) if cause.is::<ParseIntError>() => {
            "it must be a whole number in range".into()
        }
        (None, Some(cause)) => cause.to_string(),
        (None, None) => error.kind().to_string(),
    };
    PyValueError::new_err(format!("{keyword} cannot be {value:?}: {reason}"))
}
