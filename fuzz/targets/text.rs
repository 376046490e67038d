//! Text mazes, drawn walls, tables, nested lists, Moving AI maps and ESRI ASCII rasters.
#![no_main]

use gridwend::read::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let formats = [None, None, None, Some(Format::Table), Some(Format::Drawn), None];
    let mut options = gridwend_fuzz::options(bytes, &formats);
    gridwend_fuzz::read(&[("grid", bytes)], &options);
    options.format = None;
    options.wall.push("empty".into());
    gridwend_fuzz::read(&[("grid.csv", bytes)], &options);
});
