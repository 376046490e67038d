//! Tiled maps, in XML and JSON.
#![no_main]

use gridwend::read::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = gridwend_fuzz::options(bytes, &[Some(Format::Tiled)]);
    match bytes.len() % 3 {
        0 => options.wall_layer.push("Walls".into()),
        _ => options.wall.push("3".into()),
    }
    gridwend_fuzz::read(&[("map", bytes)], &options);
});
