//! Seeded grids of the five kinds that the speed targets name.

use gridwend::{Cell, Grid, NumberRules, Shape, Zero};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A kind of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Open ground with a few long walls.
    Open,
    /// A quarter of the cells are walls.
    Noise,
    /// Rooms with doors.
    Rooms,
    /// A perfect maze with one-cell corridors.
    Maze,
    /// Smooth terrain that costs 1 to 9, with lakes.
    Terrain,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Open, Self::Noise, Self::Rooms, Self::Maze, Self::Terrain];

    /// In lower case.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The costs of a square map, row by row; 0 is a wall.
    pub fn costs(self, side: usize, seed: u64) -> Vec<u8> {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        match self {
            Self::Open => open(side, random),
            Self::Noise => (0..side * side).map(|_| u8::from(!random.random_bool(0.25))).collect(),
            Self::Rooms => rooms(side, random),
            Self::Maze => maze(side, random),
            Self::Terrain => terrain(side, random),
        }
    }

    /// The same as a grid, under the default rules.
    pub fn grid(self, side: usize, seed: u64) -> Grid {
        let reading = NumberRules { costs: true, zero: Some(Zero::Wall), ..NumberRules::default() };
        let shape = Shape::new(side, side).expect("a size within the limits");
        Grid::from_numbers(shape, self.costs(side, seed), &reading).expect("valid costs").0
    }
}

/// Ends that are at least half a side apart, in a part of the grid that holds a quarter of its floor.
pub fn far_pairs(grid: &Grid, count: usize, seed: u64) -> Vec<(Cell, Cell)> {
    let (shape, random) = (grid.shape(), &mut ChaCha8Rng::seed_from_u64(seed));
    let mut any = || shape.cell(random.random_range(0..shape.area()));
    let reached = std::iter::repeat_with(&mut any)
        .filter_map(|cell| grid.distances(&[cell]).ok())
        .find(|map| {
            map.values().iter().filter(|it| it.is_finite()).count() * 4 > grid.open().count()
        })
        .expect("an endless search");
    let far = |a: Cell, b: Cell| {
        a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) as usize >= shape.rows() / 2
    };
    std::iter::repeat_with(|| (any(), any()))
        .filter(|&(a, b)| far(a, b) && reached.get(a).is_finite() && reached.get(b).is_finite())
        .take(count)
        .collect()
}

fn open(side: usize, random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut costs = vec![1; side * side];
    for wall in 0..8 {
        let (line, length) =
            (random.random_range(0..side), random.random_range(side / 4..side / 2));
        for along in (random.random_range(0..side - length)..).take(length) {
            costs[if wall % 2 == 0 { line * side + along } else { along * side + line }] = 0;
        }
    }
    costs
}

fn rooms(side: usize, random: &mut ChaCha8Rng) -> Vec<u8> {
    const ROOM: usize = 16;
    let inside = |at: usize| at % ROOM != ROOM - 1;
    let mut costs: Vec<u8> =
        (0..side * side).map(|at| u8::from(inside(at / side) && inside(at % side))).collect();
    for line in (ROOM - 1..side).step_by(ROOM) {
        for room in (0..side - ROOM + 1).step_by(ROOM) {
            costs[line * side + room + random.random_range(0..ROOM - 1)] = 1;
            costs[(room + random.random_range(0..ROOM - 1)) * side + line] = 1;
        }
    }
    costs
}

fn maze(side: usize, random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut costs = vec![0; side * side];
    let mut trail = vec![(0usize, 0usize)];
    costs[0] = 1;
    while let Some(&(row, col)) = trail.last() {
        let around = [
            (row.wrapping_sub(2), col),
            (row + 2, col),
            (row, col.wrapping_sub(2)),
            (row, col + 2),
        ];
        let fresh: Vec<_> = around
            .into_iter()
            .filter(|&(r, c)| r < side && c < side && costs[r * side + c] == 0)
            .collect();
        if fresh.is_empty() {
            trail.pop();
        } else {
            let next = fresh[random.random_range(0..fresh.len())];
            costs[next.0 * side + next.1] = 1;
            costs[(row + next.0) / 2 * side + (col + next.1) / 2] = 1;
            trail.push(next);
        }
    }
    costs
}

/// A sum of waves of several lengths, flooded at the bottom.
fn terrain(side: usize, random: &mut ChaCha8Rng) -> Vec<u8> {
    let waves: Vec<(f32, f32, f32)> = (0..8)
        .map(|_| {
            let (angle, frequency) =
                (random.random_range(0.0..6.3f32), random.random_range(0.03..0.2));
            (angle.sin() * frequency, angle.cos() * frequency, random.random_range(0.0..6.3))
        })
        .collect();
    let cost = |at: usize| {
        let (row, col) = ((at / side) as f32, (at % side) as f32);
        let height: f32 = waves
            .iter()
            .map(|(down, across, phase)| (row * down + col * across + phase).sin())
            .sum();
        if height < -2.6 { 0 } else { (height * 1.3 + 4.6).clamp(1.0, 9.0) as u8 }
    };
    (0..side * side).map(cost).collect()
}
