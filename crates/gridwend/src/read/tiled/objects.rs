//! The objects that mark a Tiled map's start and goals, and the tiles that they stand on.

use super::document::{Document, Object};
use crate::Moves;

const STARTS: [&str; 4] = ["start", "spawn", "player", "entrance"];
const GOALS: [&str; 5] = ["goal", "exit", "end", "finish", "target"];

impl Object {
    pub fn is_start(&self, mark: Option<&str>) -> bool {
        self.is_called(mark, &STARTS)
    }

    pub fn is_goal(&self, mark: Option<&str>) -> bool {
        self.is_called(mark, &GOALS)
    }

    fn is_called(&self, mark: Option<&str>, usual: &[&str]) -> bool {
        let names = if mark.is_some() { mark.as_slice() } else { usual };
        let labels = [&self.name, &self.kind, &self.class];
        labels.iter().any(|label| names.iter().any(|name| label.eq_ignore_ascii_case(name)))
    }

    /// The row and column of the tile under its middle. `offset` is its layer's, in pixels.
    pub fn tile(&self, map: &Document, moves: Moves, offset: (f64, f64)) -> (i64, i64) {
        let is_isometric = map.orientation == "isometric";
        // A shape hangs from its top left corner; a tile stands on its bottom edge.
        let (right, down) = match self.gid {
            None => (self.width / 2.0, self.height / 2.0),
            Some(_) if is_isometric => (-map.tileheight / 2.0, -map.tileheight / 2.0),
            Some(_) => (self.width / 2.0, -self.height / 2.0),
        };
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        let (x, y) = (self.x + right * cos - down * sin, self.y + right * sin + down * cos);
        if is_isometric {
            // Both of its axes are measured in tile heights, but the offset is on the screen.
            let (across, down) = (offset.0 / map.tilewidth, offset.1 / map.tileheight);
            let index = |pixels: f64, shift: f64| (pixels / map.tileheight + shift).floor() as i64;
            return (index(y, down - across), index(x, down + across));
        }
        let (x, y) = (x + offset.0, y + offset.1);
        if moves.shifts_rows() {
            nearest_hexagon(moves, (y, x), (map.tileheight, map.tilewidth), map.hexsidelength)
        } else if moves.shifts_columns() {
            let (col, row) =
                nearest_hexagon(moves, (x, y), (map.tilewidth, map.tileheight), map.hexsidelength);
            (row, col)
        } else {
            ((y / map.tileheight).floor() as i64, (x / map.tilewidth).floor() as i64)
        }
    }
}

/// The line of hexagons that a point is in, and its place along it. Each pair is across the lines,
/// then along them.
fn nearest_hexagon(moves: Moves, point: (f64, f64), tile: (f64, f64), side: f64) -> (i64, i64) {
    let pitch = (tile.0 + side) / 2.0;
    let before = ((point.0 - tile.0 / 2.0) / pitch).floor();
    let [first, second] = [before, before + 1.0].map(|line| {
        let shift = if moves.is_shifted(line as i64 as u32) { 0.5 } else { 0.0 };
        let place = (point.1 / tile.1 - shift).floor();
        let centre = (line * pitch + tile.0 / 2.0, (place + shift + 0.5) * tile.1);
        ((centre.0 - point.0).hypot(centre.1 - point.1), (line as i64, place as i64))
    });
    if first.0 <= second.0 { first.1 } else { second.1 }
}
