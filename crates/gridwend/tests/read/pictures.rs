use std::io::Cursor;

use gridwend::read::{EndOptions, Point};
use gridwend::{Cell, Map};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use serde_json::json;

use crate::{assert_refused, options, read, read_with, sketch, solve};

const MAZE: [&str; 7] =
    ["#######", "      #", "##### #", "#     #", "# ### #", "      #", "#######"];

/// Each character as a square of pixels, inside a margin. `?` is transparent black.
fn paint(rows: &[impl AsRef<str>], scale: u32, margin: u32) -> DynamicImage {
    let side = |cells: usize| cells as u32 * scale + 2 * margin;
    let colour = |x: u32, y: u32| {
        let at = |pixel: u32| pixel.checked_sub(margin).map(|pixel| (pixel / scale) as usize);
        let character = || rows.get(at(y)?)?.as_ref().chars().nth(at(x)?);
        Rgba(match character() {
            Some('#') => [0, 0, 0, 255],
            Some('r') => [255, 0, 0, 255],
            Some('g') => [0, 128, 0, 255],
            Some('b') => [0, 0, 200, 255],
            Some('?') => [0; 4],
            _ => [255; 4],
        })
    };
    RgbaImage::from_fn(side(rows[0].as_ref().len()), side(rows.len()), colour).into()
}

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn one_bit_palette() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 7, 7);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(&[255, 255, 255, 0, 0, 0][..]);
    let rows =
        MAZE.map(|row| row.bytes().fold(0, |bits, it| bits << 1 | u8::from(it == b'#')) << 1);
    encoder.write_header().unwrap().write_image_data(&rows).unwrap();
    file
}

#[test]
fn a_coloured_word_is_one_mark() {
    let rows =
        ["##################", "# r r r    g g g #", "#                #", "##################"];
    let map = read("", encode(paint(&rows, 9, 0), ImageFormat::Png));
    assert_eq!((map.start, map.goals[0]), (Some(Cell::new(13, 40)), Cell::new(13, 121)));
}

#[test]
fn every_format_and_depth_gives_the_same_maze() {
    let image = paint(&MAZE, 1, 0);
    for file in [
        encode(image.clone(), ImageFormat::Png),
        encode(image.to_luma16(), ImageFormat::Png),
        encode(image.to_luma_alpha8(), ImageFormat::Png),
        encode(paint(&MAZE.map(|row| row.replace(' ', "?")), 1, 0), ImageFormat::Png),
        encode(image.clone(), ImageFormat::Gif),
        encode(image.to_rgb8(), ImageFormat::Bmp),
        encode(image.to_luma8(), ImageFormat::Bmp),
        encode(image.clone(), ImageFormat::Bmp),
        one_bit_palette(),
        encode(image.to_luma8(), ImageFormat::Pnm),
        [b"P5\n# a comment\n7 7\n255\n", &image.to_luma8().into_raw()[..]].concat(),
    ] {
        let map = read("", file);
        assert_eq!(sketch(&map), "#######/S.....#/#####.#/#.....#/#.###.#/G.....#/#######");
        assert_eq!(map.picture.unwrap().rgb().unwrap(), image.to_rgb8().into_raw());
    }
}

#[test]
fn a_path_does_not_go_round_by_the_margin() {
    let image = paint(&MAZE, 10, 15).to_rgb8();
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let file = encode(image.clone(), format);
        let route = solve(&read("", &file));
        assert!(route.start.row.abs_diff(30) <= 1 && route.goal.row.abs_diff(70) <= 1);
        assert!(route.cost > 130.0);
        assert!(solve(&read_with("", &file, json!({"open_margin": true}))).cost < 50.0);
    }
}

#[test]
fn a_round_maze_over_a_caption_has_openings_too() {
    let shade = |x: u32, y: u32| {
        let (across, down) = (f64::from(x) - 100.0, f64::from(y) - 100.0);
        let in_gap = (across - down).abs() < 10.0;
        let is_dark =
            (80.0..85.0).contains(&across.hypot(down)) && !in_gap || y > 195 && x.is_multiple_of(4);
        image::Luma([if is_dark { 0u8 } else { 255 }])
    };
    let map = read("", encode(image::GrayImage::from_fn(200, 205, shade), ImageFormat::Png));
    let near = |cell: Cell, at: u32| cell.row.abs_diff(at) <= 3 && cell.col.abs_diff(at) <= 3;
    assert!(near(map.start.unwrap(), 40) && near(map.goals[0], 160), "{map:?}");
}

#[test]
fn coloured_marks_are_ends_but_coloured_walls_are_walls() {
    let rows = ["#######", "#g#  r#", "#   # #", "#######"];
    for rows in [rows.map(String::from), rows.map(|row| row.replace('#', "b"))] {
        let map = read("", encode(paint(&rows, 1, 0), ImageFormat::Png));
        assert_eq!(sketch(&map), "#######/#S#..G#/#...#.#/#######");
    }
    let thick = read("", encode(paint(&rows, 9, 0), ImageFormat::Png));
    assert_eq!((thick.start, thick.goals[0]), (Some(Cell::new(13, 13)), Cell::new(13, 49)));
}

#[test]
fn the_threshold_is_the_first_grey_that_is_floor() {
    let greys = "P2 3 1 255 127 128 200";
    assert_eq!(sketch(&read("", greys)), "#..");
    assert_eq!(sketch(&read_with("", greys, json!({"threshold": 200}))), "##.");
}

const YAML: &str = "image: /moved/map.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn robot_map(yaml: &str, given: serde_json::Value) -> Map {
    let files = [
        ("map.pgm", &b"P2 4 2 255 254 205 0 99 254 254 254 254"[..]),
        ("map.yaml", yaml.as_bytes()),
    ];
    Map::from_files(&files, &options(given)).unwrap()
}

#[test]
fn a_ros_map_follows_its_thresholds_and_mode() {
    for (from, to, expected) in [
        ("", "", ".###/...."),
        ("0.196", "0.25", "..##/...."),
        ("negate: 0", "negate: true", "##.#/####"),
        ("negate: 0", "mode: scale", "..#./...."),
        ("negate: 0", "mode: raw", "##../####"),
    ] {
        assert_eq!(sketch(&robot_map(&YAML.replace(from, to), json!({}))), expected, "{to}");
    }
    assert_eq!(
        sketch(&robot_map(&YAML.replace("0.196", "0.25"), json!({"wall": 205}))),
        ".###/...."
    );
}

#[test]
fn a_ros_map_is_measured_in_metres_from_its_turned_origin() {
    let start = |yaml: &str, x, y| {
        let ends = EndOptions { from_xy: vec![Point { x, y }], ..EndOptions::default() };
        robot_map(yaml, json!({})).starts(&ends)
    };
    assert_eq!(start(YAML, 1.0, 2.0).unwrap(), [Cell::new(1, 0)]);
    assert_eq!(start(YAML, 1.2, 2.5).unwrap(), [Cell::new(0, 0)]);
    assert!(start(YAML, 0.9, 2.0).unwrap_err().to_string().contains("outside"));
    assert_eq!(start(&YAML.replace("2, 0]", "2, 1.5708]"), 0.75, 3.75).unwrap(), [Cell::new(1, 3)]);
    assert_eq!(robot_map(YAML, json!({"radius_xy": 1.0})).grid.rules().radius, 2.0);
}

#[test]
fn bytes_never_lead_to_a_file_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let (image, yaml) = (folder.path().join("map.pgm"), folder.path().join("map.yaml"));
    let text = YAML.replace("/moved/map.pgm", image.to_str().unwrap());
    std::fs::write(&image, "P2 1 1 255 254").and_then(|()| std::fs::write(&yaml, &text)).unwrap();
    assert_refused(yaml.to_str().unwrap(), text, "needs its image");
    assert_eq!(Map::load(&yaml, &options(json!({}))).unwrap().files, [yaml, image]);
}
