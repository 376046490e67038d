//! Pictures of mazes, and both files of a ROS map.
#![no_main]

use gridwend::read::Format;

const YAML: &[u8] =
    b"{image: map, resolution: 1, origin: [0, 0, 1], free_thresh: 0.2, occupied_thresh: 0.6}";
const IMAGE: &[u8] = b"P2 2 2 255 0 205 254 254";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridwend_fuzz::read(
        &[("map", bytes)],
        &gridwend_fuzz::options(bytes, &[Some(Format::Picture)]),
    );
    let options = gridwend_fuzz::options(bytes, &[Some(Format::Ros)]);
    gridwend_fuzz::read(&[("map.yaml", YAML), ("map", bytes)], &options);
    gridwend_fuzz::read(&[("map.yaml", bytes), ("office.pgm", IMAGE)], &options);
});
