//! Coloured marks, told apart from coloured walls and backgrounds.

use std::cmp::Reverse;

use crate::{Cell, Mask, Region, Result, Shape, memory};

/// Red, yellow, green, cyan, blue and magenta, as a bit for each strong channel; 0 is no colour.
const HUES: usize = 7;

/// Which of the six hues a pixel is nearest, or 0 if it is grey or near black.
#[inline(always)]
pub(super) fn hue([red, green, blue]: [u8; 3]) -> u8 {
    const LEAST_SPREAD: u8 = 48;
    const LEAST_BRIGHT: u8 = 90;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let middle = least + (most - least) / 2;
    let hue = u8::from(red > middle) | u8::from(green > middle) << 1 | u8::from(blue > middle) << 2;
    if (most - least >= LEAST_SPREAD) & (most >= LEAST_BRIGHT) { hue } else { 0 }
}

/// The pixels of each hue that has been seen.
pub(super) struct Colours {
    shape: Shape,
    by_hue: [Option<Mask>; HUES],
}

/// A patch of touching pixels.
struct Blot {
    size: usize,
    /// The pixel nearest its middle.
    centre: Cell,
    /// How far it reaches from there.
    radius: u32,
}

impl Colours {
    pub fn new(shape: Shape) -> Self {
        Self { shape, by_hue: Default::default() }
    }

    pub fn add_row(&mut self, row: usize, hues: &[u8]) -> Result<()> {
        if hues.iter().fold(0, |any, hue| any | hue) == 0 {
            return Ok(());
        }
        for (mask, hue) in self.by_hue.iter_mut().zip(0..).skip(1) {
            if mask.is_none() && hues.contains(&hue) {
                *mask = Some(Mask::new(self.shape)?);
            }
            mask.iter_mut().for_each(|mask| mask.set_row(row, hues, move |it| it == hue));
        }
        Ok(())
    }

    /// Opens the marks in `floor`, which was judged by grey alone. Gives their centres, in reading
    /// order, leaving out specks; none if there are too many to be ends.
    pub fn open_marks(self, floor: &mut Mask) -> Result<Vec<Cell>> {
        let hues: Vec<_> =
            self.by_hue.into_iter().flatten().map(|hue| (dark_in(&hue, floor), hue)).collect();
        if hues.is_empty() {
            return Ok(Vec::new());
        }
        let coloured_dark: usize = hues.iter().map(|hue| hue.0).sum();
        let black = self.shape.area() - floor.count() - coloured_dark;
        let mut marks = Mask::new(self.shape)?;
        for (dark, hue) in hues {
            // A hue that sprawls is the walls if it outnumbers black, and the ground if it is light.
            let may_be_scenery = dark > black || 2 * dark < hue.count();
            if !may_be_scenery || blots(&hue)?.is_some_and(|blots| blots.len() <= 8) {
                marks.add(&hue);
            }
        }
        floor.add(&marks);
        let mut blots = blots(&marks)?.unwrap_or_default();
        if blots.len() > 2 {
            blots = words(blots);
        }
        blots.sort_by_key(|blot| Reverse(blot.size));
        let second = blots.get(1).map_or(0, |blot| blot.size);
        let mut centres: Vec<_> =
            blots.iter().filter(|it| 4 * it.size > second).map(|it| it.centre).collect();
        centres.sort_unstable();
        Ok(centres)
    }
}

fn dark_in(hue: &Mask, floor: &Mask) -> usize {
    let bytes = (0..hue.shape().rows()).flat_map(|row| hue.row(row).iter().zip(floor.row(row)));
    bytes.map(|(hue, floor)| (hue & !floor).count_ones() as usize).sum()
}

/// The patches of a mask, leaving out specks; `None` if one reaches over half the picture.
fn blots(mask: &Mask) -> Result<Option<Vec<Blot>>> {
    const MOST: usize = 2000;
    let shape = mask.shape();
    let reach = (shape.rows().max(shape.cols()) as u32 / 2).max(1);
    let (mut left, mut blots) = (mask.try_clone()?, Vec::new());
    let (mut patch, mut waiting) = (Vec::new(), Vec::new());
    for seed in mask.cells() {
        if !left.get(seed) {
            continue;
        }
        left.set(seed, false);
        patch.clear();
        waiting.push(seed);
        while let Some(cell) = waiting.pop() {
            if gap(cell, seed) > reach || blots.len() > MOST {
                return Ok(None);
            }
            memory::reserve(&mut patch, 1)?;
            memory::reserve(&mut waiting, 8)?;
            patch.push(cell);
            for next in Region::of_cell(cell).grown(1, shape).cells() {
                if left.get(next) {
                    left.set(next, false);
                    waiting.push(next);
                }
            }
        }
        let centre = centre(&patch);
        let radius = patch.iter().map(|&cell| gap(cell, centre)).max().unwrap_or(0);
        blots.push(Blot { size: patch.len(), centre, radius });
    }
    let largest = blots.iter().map(|blot| blot.size).max().unwrap_or(0);
    blots.retain(|blot| 50 * blot.size > largest);
    Ok(Some(blots))
}

/// Joins patches that stand as close as the letters of a word, such as a coloured "start".
fn words(mut letters: Vec<Blot>) -> Vec<Blot> {
    let mut words = Vec::new();
    while let Some(first) = letters.pop() {
        let (mut word, mut next) = (vec![first], 0);
        while let Some(&Blot { centre, radius, .. }) = word.get(next) {
            let is_near =
                |other: &mut Blot| gap(centre, other.centre) <= 2 * (radius + other.radius + 1);
            word.extend(letters.extract_if(.., is_near));
            next += 1;
        }
        let centres: Vec<Cell> = word.iter().map(|letter| letter.centre).collect();
        let size = word.iter().map(|letter| letter.size).sum();
        words.push(Blot { size, centre: centre(&centres), ..word[0] });
    }
    words
}

fn gap(a: Cell, b: Cell) -> u32 {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}

fn centre(patch: &[Cell]) -> Cell {
    let mean = |part: fn(&Cell) -> u32| {
        let sum: u64 = patch.iter().map(|cell| u64::from(part(cell))).sum();
        (sum as f64 / patch.len() as f64).round() as u32
    };
    let (row, col) = (mean(|cell| cell.row), mean(|cell| cell.col));
    let squared = |cell: &&Cell| {
        u64::from(cell.row.abs_diff(row)).pow(2) + u64::from(cell.col.abs_diff(col)).pow(2)
    };
    *patch.iter().min_by_key(squared).expect("a patch holds its seed")
}
