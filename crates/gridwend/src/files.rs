//! Saving a file whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::invalid;
use crate::work::OnDrop;
use crate::{Error, Result};

/// Saves what `write` writes. If it fails, whatever was at `path` stays as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    replace(path, write).map_err(|error| error.in_file(path))
}

/// For a process that is about to be stopped: removes what is half written, and runs `end`.
/// Until that returns, no other file is begun.
pub fn discard_drafts<T>(end: impl FnOnce() -> T) -> T {
    let drafts = drafts();
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    end()
}

/// The files being written, each to take its output's place once it is whole.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Fails if `output` has no folder to go in, or if saving it would overwrite one of the inputs.
pub fn check_output(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    if inputs.iter().any(|input| are_same(input.as_ref(), output)) {
        let refusal = "this is an input too, and would be lost; give the output another name";
        return Err(invalid!("{refusal}").in_file(output));
    }
    if output.parent().is_some_and(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        let missing = io::Error::new(io::ErrorKind::NotFound, "its folder does not exist");
        return Err(Error::Io(missing).in_file(output));
    }
    Ok(())
}

/// Whether two names lead to one regular file.
pub(crate) fn are_same(one: &Path, other: &Path) -> bool {
    // Comparing opens both, which would block on a named pipe.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// A name's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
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
    let mut listed = drafts();
    let draft =
        tempfile::Builder::new().prefix(".gridwend-").make_in(folder, |at| File::create_new(at))?;
    let name = draft.path().to_owned();
    listed.push(name.clone());
    drop(listed);
    let _unlist = OnDrop(|| drafts().retain(|draft| *draft != name));
    write_to(draft.as_file())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(&target).map(drop).map_err(|failure| Error::Io(failure.error))
}
