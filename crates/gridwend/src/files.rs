//! Saving a file whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::{Error, Result};

/// Saves what `write` writes. If it fails, whatever was at `path` stays as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    replace(path, write).map_err(|error| error.in_file(path))
}

fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let write_to = |file: &File| -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    let existing = fs::metadata(path).ok();
    // Renaming over a pipe or a device would destroy it.
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        return write_to(&File::create(path)?);
    }
    // A symbolic link keeps pointing at the file.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let draft =
        tempfile::Builder::new().prefix(".gridwend-").make_in(folder, |at| File::create_new(at))?;
    write_to(draft.as_file())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(&target).map(drop).map_err(|failure| Error::Io(failure.error))
}
