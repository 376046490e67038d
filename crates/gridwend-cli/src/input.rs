//! Reading the files named on the command line.

use std::io::{self, Read};
use std::path::Path;

use gridwend::{Map, ReadOptions, Result};

/// Reads a map from a file, or from standard input for `-`.
pub fn load(path: &Path, options: &ReadOptions) -> Result<Map> {
    if is_standard_stream(path) {
        Map::from_reader(io::stdin().lock(), None, options)
            .map_err(|error| error.in_file(name(path)))
    } else {
        Map::load(path, options)
    }
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome = if is_standard_stream(path) {
        io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    outcome.map_err(|error| gridwend::Error::from(error).in_file(path))?;
    Ok(bytes)
}

/// What messages call an input.
pub fn name(path: &Path) -> &Path {
    if is_standard_stream(path) { "standard input".as_ref() } else { path }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
