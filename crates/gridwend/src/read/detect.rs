//! Telling a file's format: by its first bytes where they say, and otherwise by its name.

use std::io::Read;

use super::source::decoded;
use super::{Format, Source};
use crate::Result;
use crate::error::invalid;

/// Files that people try, and what to do with each.
const UNREAD: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a zip archive, as .xlsx and .npz files are; save the grid as .csv or .npy"),
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"%PDF-", "a PDF; save the maze as a PNG"),
    (b"RIFF", "a WebP or other RIFF file; save the maze as a PNG"),
];

/// The format, or `None` for text that needs a closer look.
pub(super) fn format(source: &Source, head: &[u8]) -> Result<Option<Format>> {
    if let Some(format) = by_signature(head) {
        return Ok(Some(format));
    }
    if let Some((_, what)) = UNREAD.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(invalid!("this is {what}"));
    }
    let text = as_text(head).to_ascii_lowercase();
    let text = text.trim_start();
    let begins =
        |key: &str| text.split(['\n', '\r']).any(|line| line.trim_start().starts_with(key));
    let is_object = text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    Ok(Some(match source.extension().as_str() {
        _ if begins("height ") && begins("width ") && begins("map") => Format::MovingAi,
        _ if text.starts_with("type octile") => Format::MovingAi,
        _ if begins("ncols") && begins("nrows") => Format::Raster,
        _ if begins("north:") && begins("rows:") => {
            return Err(invalid!("this is a GRASS ASCII raster; export it with `r.out.gdal`"));
        }
        _ if is_object || text.starts_with("<?xml") || text.starts_with("<map") => Format::Tiled,
        _ if begins("image:") && begins("resolution:") => Format::Ros,
        _ if text.is_empty() => return Ok(None),
        "yaml" | "yml" => Format::Ros,
        "tmx" | "tmj" => Format::Tiled,
        "lay" => Format::Pacman,
        "csv" | "tsv" | "json" => Format::Table,
        "npy" => Format::Npy,
        "png" | "jpg" | "jpeg" | "gif" | "bmp" | "pgm" => Format::Picture,
        "scen" => return Err(invalid!("this lists queries; give it after its map to `batch`")),
        _ => return Ok(None),
    }))
}

fn by_signature(head: &[u8]) -> Option<Format> {
    match head {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Format::Npy),
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', ..]
        | [b'B', b'M', _, _, _, _, 0, 0, ..] => Some(Format::Picture),
        [b'P', b'1'..=b'7', b'\n' | b'\r' | b' ', ..] => Some(Format::Picture),
        _ => is_tiff(head).then_some(Format::Raster),
    }
}

pub(super) fn is_tiff(head: &[u8]) -> bool {
    matches!(head, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub(super) fn is_unknown_binary(head: &[u8]) -> bool {
    by_signature(head).is_none() && as_text(head).contains('\0')
}

fn as_text(head: &[u8]) -> String {
    let mut text = Vec::new();
    decoded(head).read_to_end(&mut text).expect("reading from memory cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}
