//! Rooms, made by dividing the map again and again with walls that have a door.

use super::canvas::{Canvas, FLOOR, Pace, WALL};
use super::dice::Dice;
use crate::Result;

/// The narrowest room. It is odd, so that walls lie at odd distances from a room's corner and
/// doors at even ones, and no wall ends in a door.
const NARROWEST: usize = 3;
/// A room is divided while it is longer than a number picked from these.
const LONGEST: std::ops::Range<usize> = 8..16;

pub(super) fn carve(canvas: &mut Canvas, dice: &mut Dice, loops: f64) -> Result<()> {
    let mut pace = Pace::new(canvas.shape.area());
    canvas.fill(canvas.inside(), FLOOR);
    let mut undivided = vec![canvas.inside()];
    while let Some(room) = undivided.pop() {
        let long = usize::from(room[1].len() > room[0].len());
        let (length, width) = (room[long].clone(), room[1 - long].clone());
        if length.len() <= LONGEST.start + dice.below(LONGEST.len()) {
            pace.advance(length.len() * width.len())?;
            continue;
        }
        let places = (length.len() - 2 * NARROWEST).div_ceil(2);
        let wall = length.start + NARROWEST + 2 * dice.below(places);
        let part = |length, width| if long == 0 { [length, width] } else { [width, length] };
        canvas.fill(part(wall..wall + 1, width.clone()), WALL);
        // One door joins the two sides. Each room's length of wall may get another.
        let mut open_door = |dice: &mut Dice| {
            let door = width.start + 2 * dice.below(width.len().div_ceil(2));
            canvas.fill(part(wall..wall + 1, door..door + 1), FLOOR);
        };
        open_door(dice);
        for _ in 0..width.len().div_ceil(LONGEST.start) {
            if dice.chance(loops) {
                open_door(dice);
            }
        }
        undivided.push(part(length.start..wall, width.clone()));
        undivided.push(part(wall + 1..length.end, width));
    }
    Ok(())
}
