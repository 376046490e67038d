//! Files that are broken, or lie about their size.

use std::io;

use gridwend::Map;
use image::{GrayImage, ImageFormat};
use serde_json::json;

use crate::pictures::encode;
use crate::rasters::RASTER;
use crate::tiled::{tmx, zlib};
use crate::{assert_refused, assert_refused_with, npy, options};

const TIFF: &[u8] = include_bytes!("files/tiled_deflate_float.tif");

fn png_header(side: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    drop(writer);
    file
}

#[test]
fn headers_that_promise_too_much_are_refused() {
    let files = |side: u32| {
        [
            format!("type octile\nheight {side}\nwidth {side}\nmap\n..\n").into_bytes(),
            RASTER.replace("S 3\nNROWS 2", &format!("S {side}\nNROWS {side}")).into_bytes(),
            npy("'<f8'", "False", &format!("({side}, {side})"), &[0; 64]),
            format!("P5 {side} {side} 255 ab").into_bytes(),
            png_header(side),
        ]
    };
    files(60_000).iter().for_each(|file| assert_refused("", file, "promises"));
    files(4_000_000).iter().for_each(|file| assert_refused("", file, "limit"));
    assert_refused("", npy("'<f8'", "False", "(4294967296, 4294967296)", &[]), "limit");
}

#[test]
fn a_tiled_layer_is_unpacked_no_further_than_its_size() {
    let data = format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, zlib(&[0; 4096]));
    let (map, walls) = (tmx("", &data), json!({"wall": 1}));
    assert_refused_with("", &map, walls.clone(), "does not hold the 6 tiles");
    assert_refused_with("", map.replace(r#""3""#, r#""999999""#), walls.clone(), "does not hold");
    assert_refused_with("", map.replace(r#""3""#, r#""999999999""#), walls, "limit");
}

#[test]
fn short_lines_are_not_padded_without_end() {
    assert_refused("", format!("A{}{}B", "5".repeat(50_000), "\n".repeat(50_000)), "limit");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |opening: &str| opening.repeat(100_000);
    assert_refused("a.json", deep("["), "nest too deeply");
    assert_refused("a.tmx", deep("<map a='/>'>"), "nested");
    assert_refused("a.tmj", deep("{\"layers\":["), "recursion");
    assert_refused("a.yaml", format!("other: {}", deep("[")), "not a ROS map");
    assert_refused("a.tmx", "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "entities");
    assert_refused("", npy(&"[".repeat(999), "False", "(1, 1)", &[]), "records");
}

#[test]
fn binary_given_as_text_says_where() {
    assert_refused("a.txt", b"A.\n.\0B", "line 2, column 2: byte 0x00");
    assert_refused("a.txt", b"A.\n\xdb\xdbB", "line 2, column 1: byte 0xdb");
    assert_refused("a.txt", b"A.\n.\x01B", "line 2, column 2");
    assert_refused("a.csv", b"PK\x03\x04", "zip");
    let endless = Map::from_reader(io::repeat(0), None, &options(json!({})));
    assert!(endless.unwrap_err().to_string().contains("binary"));
}

#[test]
fn a_file_that_is_cut_short_is_never_a_map() {
    let noise = GrayImage::from_fn(64, 64, |x, y| [(x * x * y) as u8].into());
    let pictures = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Pnm];
    let others = [TIFF.to_vec(), npy("'|u1'", "False", "(64, 64)", &noise)];
    for file in pictures.map(|format| encode(noise.clone(), format)).iter().chain(&others) {
        for length in (8..file.len() * 9 / 10).step_by(37) {
            let map = Map::from_bytes(&file[..length], None, &options(json!({})));
            assert!(map.is_err(), "{:?} cut at {length}", &file[..4]);
        }
    }
}

#[test]
fn every_reader_obeys_a_limit_on_cells() {
    let limited = gridwend::ReadOptions { max_cells: Some(5), ..options(json!({"wall": 1})) };
    let texts = [
        "A..\n..B",
        "1,2,3\n4,5,6",
        "010\n010",
        "['A..', '..B']",
        "+-+-+-+\n|A    |\n+ + + +\n|    B|\n+-+-+-+",
        "type octile\nheight 2\nwidth 3\nmap\n...\n...",
        "P2 3 2 1 0 0 0 0 0 0",
        RASTER,
        &tmx("", "<data/>"),
    ];
    for file in texts
        .map(str::as_bytes)
        .iter()
        .chain([&TIFF, &&npy("'|u1'", "False", "(2, 3)", &[0; 6])[..]])
    {
        let error = Map::from_bytes(file, None, &limited).unwrap_err().to_string();
        assert!(error.contains("limit here of 5 cells"), "{error}");
    }
}
