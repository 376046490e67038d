//! What a picture is drawn on: pixels or SVG.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::layout::Layout;
use super::palette::Ink;
use crate::{Cell, Result};

/// Across and down, in pixels.
pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// The outline of a cell, or of a run of cells.
pub(super) enum Tile {
    Rect(Rect),
    Hexagon([Point; 6]),
}

/// The two sizes of label.
#[derive(Clone, Copy)]
pub(super) enum Font {
    Small = 16,
    Large = 32,
}

impl Font {
    pub fn height(self) -> u32 {
        self as u32
    }

    pub fn width(self, text: &str) -> u32 {
        let letter = get_raster_width(FontWeight::Regular, self.raster_height());
        (letter * text.chars().count()) as u32
    }

    /// How much of each pixel a letter covers, row by row.
    pub fn raster(self, letter: char) -> impl Iterator<Item = &'static [u8]> {
        get_raster(letter, FontWeight::Regular, self.raster_height())
            .into_iter()
            .flat_map(|letter| letter.rows())
    }

    fn raster_height(self) -> RasterHeight {
        match self {
            Self::Small => RasterHeight::Size16,
            Self::Large => RasterHeight::Size32,
        }
    }
}

pub(super) trait Surface {
    /// Fills every cell of a grid.
    fn cells(&mut self, layout: &Layout, ink: impl Fn(Cell) -> Ink) -> Result<()>;

    /// Fills tiles that do not overlap, or whose order does not matter.
    fn tiles(&mut self, tiles: impl Iterator<Item = Tile>, ink: Ink);

    /// A line through the points, with round ends. Through one point, it is a disc.
    fn line(&mut self, points: &[Point], width: f64, ink: Ink);

    /// One line of text on the background, with its top left corner at `x`, `y`.
    fn text(&mut self, x: u32, y: u32, font: Font, text: &str);

    fn rect(&mut self, rect: Rect, ink: Ink) {
        self.tiles(std::iter::once(Tile::Rect(rect)), ink);
    }
}
