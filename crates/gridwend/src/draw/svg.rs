//! Drawing in SVG.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::canvas::{Backdrop, Canvas};
use super::layout::Layout;
use super::palette::{self, Ink, Rgb};
use super::surface::{Font, Point, Rect, Surface, Tile};
use crate::{Cell, Result};

/// With more cells than this, viewers crawl, so the cells go in as one picture.
const MOST_SHAPES: usize = 1 << 16;

pub(super) struct Svg<'a> {
    text: String,
    colours: &'a [Rgb; 256],
    original: Option<&'a [Rgb]>,
}

impl<'a> Svg<'a> {
    pub fn new(
        width: u32,
        height: u32,
        colours: &'a [Rgb; 256],
        original: Option<&'a [Rgb]>,
    ) -> Self {
        let text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
        );
        let mut svg = Self { text, colours, original };
        svg.rect(Rect { x: 0, y: 0, width, height }, palette::BACKGROUND);
        svg
    }

    pub fn finish(self) -> Vec<u8> {
        (self.text + "</svg>\n").into_bytes()
    }

    fn colour(&self, ink: Ink) -> String {
        let [red, green, blue] = self.colours[usize::from(ink)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    fn fill(&mut self, outlines: &str, ink: Ink) {
        if !outlines.is_empty() {
            // Smoothed edges would show as seams between squares that touch.
            let edges = if outlines.contains('h') { " shape-rendering=\"crispEdges\"" } else { "" };
            self.text +=
                &format!("<path fill=\"{}\"{edges} d=\"{outlines}\"/>\n", self.colour(ink));
        }
    }

    fn embed(&mut self, layout: &Layout, ink: impl Fn(Cell) -> Ink) -> Result<()> {
        let Rect { x, y, width, height } = layout.frame();
        let mut layout = *layout;
        (layout.left, layout.top) = (0, 0);
        let mut canvas = Canvas::new(width, height)?;
        canvas.cells(&layout, ink)?;
        let backdrop = self.original.map(|pixels| Backdrop { pixels, layout, floor: None });
        self.text += &format!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>\n",
            BASE64_STANDARD.encode(canvas.png(self.colours, backdrop)?)
        );
        Ok(())
    }
}

impl Surface for Svg<'_> {
    fn cells(&mut self, layout: &Layout, ink: impl Fn(Cell) -> Ink) -> Result<()> {
        if layout.shape.area() > MOST_SHAPES || self.original.is_some() {
            return self.embed(layout, ink);
        }
        let mut outlines = BTreeMap::<Ink, String>::new();
        layout
            .for_each_tile(ink, |tile, ink| *outlines.entry(ink).or_default() += &outline(tile))?;
        outlines.iter().for_each(|(&ink, outlines)| self.fill(outlines, ink));
        Ok(())
    }

    fn tiles(&mut self, tiles: impl Iterator<Item = Tile>, ink: Ink) {
        self.fill(&tiles.map(outline).collect::<String>(), ink);
    }

    fn line(&mut self, points: &[Point], width: f64, ink: Ink) {
        if !points.is_empty() {
            // The last move has no length, and makes a lone point show.
            self.text += &format!(
                "<path fill=\"none\" stroke=\"{}\" stroke-width=\"{width:.1}\" d=\"M{}h0\"/>\n",
                self.colour(ink),
                coordinates(points)
            );
        }
    }

    fn text(&mut self, x: u32, y: u32, font: Font, text: &str) {
        let size = font.height() * 3 / 4;
        let escaped =
            text.replace(char::is_control, " ").replace('&', "&amp;").replace('<', "&lt;");
        self.text += &format!(
            "<text x=\"{x}\" y=\"{}\" font-family=\"monospace\" font-size=\"{size}\" fill=\"{}\">{}</text>\n",
            y + size,
            self.colour(palette::LETTERS.at(1.0)),
            escaped.replace('>', "&gt;")
        );
    }
}

fn outline(tile: Tile) -> String {
    match tile {
        Tile::Rect(Rect { x, y, width, height }) => format!("M{x} {y}h{width}v{height}h-{width}z"),
        Tile::Hexagon(corners) => format!("M{}z", coordinates(&corners)),
    }
}

fn coordinates(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1} {y:.1} ")).collect()
}
