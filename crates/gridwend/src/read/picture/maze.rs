//! From pixels to a maze: dark is wall, and the ends are coloured marks or openings.

use super::colours::{Colours, hue};
use super::pixels::{self, Pixels, grey, on_white};
use crate::read::byte_set::ByteSet;
use crate::read::marks::numbers_in;
use crate::read::openings::{FENCED, Openings};
use crate::read::{Format, Map, ReadOptions, Source};
use crate::{Cell, Grid, Mask, Result};

const THRESHOLD: u8 = 128;

pub(in crate::read) fn read(source: &Source, options: &ReadOptions) -> Result<Map> {
    let threshold = options.threshold.unwrap_or(THRESHOLD);
    let open = open_greys(options, |grey| grey >= threshold)?;
    let ((mut floor, marks), picture) = pixels::keeping(source, |pixels| classify(pixels, &open))?;
    let mut reading = format!("picture: grey below {threshold} is wall");
    let openings = Openings::find(&floor);
    let doors = openings.as_ref().map_or(&[][..], |openings| &openings.centres);
    let (ends, what) = match (&marks[..], doors) {
        (&[start, goal], _) => (Some((start, goal)), "from one coloured mark to the other".into()),
        (_, &[start, goal]) => {
            (Some((start, goal)), "from one opening in the outer wall to the other".into())
        }
        _ => (
            None,
            format!(
                "{} coloured marks and {} openings, not two of either",
                marks.len(),
                doors.len()
            ),
        ),
    };
    reading += &format!(", {what}");
    let fence =
        openings.iter().filter(|_| !options.open_margin).flat_map(|it| it.fence(floor.shape()));
    let fence: Vec<Cell> = fence.filter(|cell| floor.get(*cell) && !marks.contains(cell)).collect();
    fence.iter().for_each(|&cell| floor.set(cell, false));
    if !fence.is_empty() {
        reading += &format!("; {FENCED}");
    }
    let (start, goal) = ends.unzip();
    let map = Map::read_as(Format::Picture, Grid::new(floor), reading);
    Ok(Map { start, goals: goal.into_iter().collect(), picture, assumed: true, ..map })
}

/// The greys that are floor: those that are `by_default`, with the user's changes.
pub(in crate::read) fn open_greys(
    options: &ReadOptions,
    by_default: impl Fn(u8) -> bool,
) -> Result<ByteSet> {
    let greys = |values| numbers_in::<u8>(values, "a grey from 0 to 255");
    let (walls, floors) = (greys(&options.wall)?, greys(&options.floor)?);
    Ok(ByteSet::of(|grey| floors.contains(&grey) || by_default(grey) && !walls.contains(&grey)))
}

/// The floor, and the centres of the coloured marks.
fn classify(pixels: Pixels, open: &ByteSet) -> Result<(Mask, Vec<Cell>)> {
    let shape = pixels.shape;
    let (mut floor, mut colours) = (Mask::new(shape)?, Colours::new(shape));
    let (mut scratch, mut by_index) = (vec![0; shape.cols()], None);
    pixels.for_each_row(|number, row| {
        if let Some(greys) = row.as_greys() {
            open.select(greys, &mut floor, number);
            return Ok(());
        }
        if let Some((indexes, palette)) = row.as_indexes() {
            let (open, colourless) = by_index.get_or_insert_with(|| {
                let colour = |index: u8| on_white(palette[usize::from(index)]);
                (
                    ByteSet::of(|at| open.contains(grey(colour(at)))),
                    ByteSet::of(|at| hue(colour(at)) == 0),
                )
            });
            open.select(indexes, &mut floor, number);
            if colourless.first_stranger(indexes).is_none() {
                return Ok(());
            }
        } else {
            row.convert(&mut scratch, |pixel| grey(on_white(pixel)));
            open.select(&scratch, &mut floor, number);
        }
        row.convert(&mut scratch, |pixel| hue(on_white(pixel)));
        colours.add_row(number, &scratch)
    })?;
    let marks = colours.open_marks(&mut floor)?;
    Ok((floor, marks))
}
