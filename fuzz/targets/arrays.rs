//! `.npy` files and GeoTIFFs.
#![no_main]

use gridwend::read::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = if bytes.starts_with(b"\x93") { Format::Npy } else { Format::Raster };
    gridwend_fuzz::read(&[("grid", bytes)], &gridwend_fuzz::options(bytes, &[Some(format)]));
});
