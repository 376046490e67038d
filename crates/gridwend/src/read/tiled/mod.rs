//! Maps from the Tiled editor. The format does not say what a wall is, so the user does.

mod document;
mod objects;
mod xml;

use document::{Data, Document, GID_BITS, Layer, Object};

use super::marks::numbers_in;
use super::{Format, Map, ReadOptions, Source};
use crate::error::invalid;
use crate::{Cell, End, Grid, Mask, Moves, Result, Rules, Shape};

const MOST_CELLS: usize = 1 << 28;
/// The most tiles in all layers together.
const MOST_TILES: u64 = 1 << 30;

pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Map> {
    let text = source.text()?;
    let document = if text.trim_start().starts_with('<') {
        xml::parse(&text)?
    } else {
        serde_json::from_str(&text).map_err(|error| {
            invalid!("a JSON object is read as a Tiled map, and a nested list as a table: {error}")
        })?
    };
    let moves = moves(&document)?;
    let layers = flatten(&document.layers, &[], (0.0, 0.0));
    check_walls_are_named(&layers, options)?;
    let frame = Frame::of(&document, &layers)?;
    source.shape(frame.shape.rows(), frame.shape.cols())?;
    let floor = floor(&layers, frame, options)?;
    let grid = Grid::new(floor).with_rules(Rules { moves, ..Rules::default() })?;
    let mut map = Map::read_as(Format::Tiled, grid, reading(moves, options));
    if (frame.top, frame.left) != (0, 0) {
        map.assume(format!("cell 0,0 is Tiled's x {}, y {}", frame.left, frame.top));
    }
    let marked = |is_mark: &dyn Fn(&Object) -> bool| -> Vec<Cell> {
        let objects =
            layers.iter().flat_map(|it| it.layer.objects.iter().map(|object| (object, it.offset)));
        let tiles = objects
            .filter(|it| is_mark(it.0))
            .map(|(it, offset)| it.tile(&document, moves, offset));
        tiles.filter_map(|(row, col)| frame.cell(row, col)).collect()
    };
    map.goals = marked(&|object| object.is_goal(options.goal_mark.as_deref()));
    match marked(&|object| object.is_start(options.start_mark.as_deref()))[..] {
        [] => {}
        [start] => map.start = Some(start),
        _ => map.assume("several objects are starts (`--start-mark` takes the name of one)"),
    }
    Ok(map)
}

fn moves(map: &Document) -> Result<Moves> {
    Ok(match (&*map.orientation, &*map.staggeraxis, &*map.staggerindex) {
        ("hexagonal", "x", "even") => Moves::HexEvenQ,
        ("hexagonal", "x", _) => Moves::HexOddQ,
        ("hexagonal", _, "even") => Moves::HexEvenR,
        ("hexagonal", ..) => Moves::HexOddR,
        ("staggered", ..) => {
            return Err(invalid!(
                "the neighbours on a staggered isometric map are neither a square's nor a hexagon's; \
                 use an orthogonal, isometric or hexagonal map"
            ));
        }
        _ => Moves::Four,
    })
}

/// A layer within its groups.
struct Placed<'a> {
    layer: &'a Layer,
    /// The groups' names from the outside in, then its own.
    names: Vec<&'a str>,
    offset: (f64, f64),
}

impl Placed<'_> {
    fn has_tiles(&self) -> bool {
        self.layer.data.is_some() || self.layer.chunks.is_some()
    }

    /// Whether `name` is its own or a group's, alone or after the groups round it.
    fn answers_to(&self, name: &str) -> bool {
        self.names.contains(&name)
            || (2..=self.names.len()).any(|end| self.names[..end].join("/") == name)
    }

    /// Each block of tiles: its top, left and width, its number of tiles, and the tiles.
    fn blocks(&self, frame: Frame) -> impl Iterator<Item = ((i64, i64, usize), usize, &Data)> {
        let whole = self
            .layer
            .data
            .iter()
            .map(move |data| ((0, 0, frame.shape.cols()), frame.shape.area(), data));
        whole.chain(self.layer.chunks.iter().flatten().map(|chunk| {
            let (width, height) = (chunk.width as usize, chunk.height as usize);
            ((chunk.y.into(), chunk.x.into(), width), width.saturating_mul(height), &chunk.data)
        }))
    }
}

/// The layers in a group, and those in its groups.
fn flatten<'a>(layers: &'a [Layer], groups: &[&'a str], offset: (f64, f64)) -> Vec<Placed<'a>> {
    let mut all = Vec::new();
    for layer in layers {
        let names = [groups, &[&layer.name]].concat();
        let offset = (offset.0 + layer.offsetx, offset.1 + layer.offsety);
        all.extend(flatten(&layer.layers, &names, offset));
        all.push(Placed { layer, names, offset });
    }
    all
}

fn check_walls_are_named(layers: &[Placed], options: &ReadOptions) -> Result<()> {
    let with_tiles = || layers.iter().filter(|layer| layer.has_tiles());
    let unknown =
        options.wall_layer.iter().find(|name| !with_tiles().any(|it| it.answers_to(name)));
    let fault = match unknown {
        Some(name) => format!("`--wall-layer` names {name:?}, which is no layer of tiles"),
        None if options.wall_layer.is_empty()
            && options.wall.is_empty()
            && options.floor.is_empty() =>
        {
            "a Tiled map does not say what is wall; name a layer with `--wall-layer`, \
             or a tile's number with `--wall`"
                .into()
        }
        None => return Ok(()),
    };
    let names: Vec<_> =
        with_tiles().take(100).map(|it| format!("{:?}", it.names.join("/"))).collect();
    Err(invalid!(
        "{fault}. Its layers are: {}",
        if names.is_empty() { "none".into() } else { names.join(", ") }
    ))
}

/// The part of Tiled's plane that the grid covers.
#[derive(Clone, Copy)]
struct Frame {
    top: i64,
    left: i64,
    shape: Shape,
}

impl Frame {
    fn of(map: &Document, layers: &[Placed]) -> Result<Self> {
        let chunks = || layers.iter().flat_map(|it| it.layer.chunks.iter().flatten());
        // An even corner keeps the hexagons' stagger.
        let top = chunks().fold(0, |top, chunk| i64::from(chunk.y).min(top)) & !1;
        let left = chunks().fold(0, |left, chunk| i64::from(chunk.x).min(left)) & !1;
        let bottom = chunks().map(|it| i64::from(it.y) + i64::from(it.height)).max();
        let right = chunks().map(|it| i64::from(it.x) + i64::from(it.width)).max();
        let shape = match bottom.zip(right) {
            Some((bottom, right)) => Shape::new((bottom - top) as usize, (right - left) as usize)?,
            None => Shape::new(map.height, map.width)?,
        };
        let frame = Self { top, left, shape };
        let tiles = layers
            .iter()
            .flat_map(|it| it.blocks(frame))
            .fold(0u64, |sum, it| sum.saturating_add(it.1 as u64));
        if shape.area() > MOST_CELLS || tiles > MOST_TILES {
            return Err(invalid!(
                "a {shape} map is past Tiled's limit here of {MOST_CELLS} cells, and {MOST_TILES} tiles in all"
            ));
        }
        Ok(frame)
    }

    fn cell(self, row: i64, col: i64) -> Option<Cell> {
        self.shape.locate(End::Cell, row.checked_sub(self.top)?, col.checked_sub(self.left)?).ok()
    }
}

fn floor(layers: &[Placed], frame: Frame, options: &ReadOptions) -> Result<Mask> {
    let gids = |values| -> Result<Vec<u32>> {
        Ok(numbers_in::<u32>(values, "a tile's number")?.iter().map(|gid| gid & GID_BITS).collect())
    };
    let (walls, floors) = (gids(&options.wall)?, gids(&options.floor)?);
    let empty = || Mask::new(frame.shape);
    let (mut walled, mut opened, mut tiled) = (empty()?, empty()?, empty()?);
    for placed in layers {
        let is_wall_layer = options.wall_layer.iter().any(|name| placed.answers_to(name));
        for ((top, left, width), count, data) in placed.blocks(frame) {
            let place = |at: usize, gid: u32| {
                if gid != 0
                    && let Some(cell) =
                        frame.cell(top + (at / width) as i64, left + (at % width) as i64)
                {
                    tiled.set(cell, true);
                    if floors.contains(&gid) {
                        opened.set(cell, true);
                    } else if is_wall_layer || walls.contains(&gid) {
                        walled.set(cell, true);
                    }
                }
            };
            data.for_each(&placed.layer.compression, count, place).map_err(
                |error| match error {
                    crate::Error::Invalid(why) => invalid!("layer {:?}: {why}", placed.layer.name),
                    other => other,
                },
            )?;
        }
    }
    // Tile 0 is no tile: as a wall, it stands for the cells that no layer fills.
    if walls.contains(&0) {
        tiled.invert();
        walled.add(&tiled);
    }
    let mut floor = walled;
    floor.invert();
    floor.add(&opened);
    Ok(floor)
}

fn reading(moves: Moves, options: &ReadOptions) -> String {
    let layers = options.wall_layer.iter().map(|name| format!("layer {name:?}"));
    let walls: Vec<_> =
        layers.chain(options.wall.iter().map(|gid| format!("tile {gid}"))).collect();
    let layout = if moves.is_hex() { format!(" ({moves})") } else { String::new() };
    let mut reading = match &walls[..] {
        [] => format!("Tiled map{layout}: no walls"),
        _ => format!("Tiled map{layout}: walls are {}", walls.join(", ")),
    };
    options.floor.iter().for_each(|gid| reading += &format!(", tile {gid} is floor"));
    reading
}
