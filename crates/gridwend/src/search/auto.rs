//! What `auto` does: the choice of the fastest exact method for a question.

use crate::grid::Texture;
use crate::{Cell, Grid, Moves};

/// Tiles and corridors keep eight bytes or more for a cell, which only a small grid can spare.
/// The other methods keep one at most.
const SMALL_AREA: usize = 1 << 23;
/// Ends this near each other are joined by jumps in less time than one tile takes.
const NEAR: u32 = 8;

/// A method, with what every cell costs where it relies on that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// The vector kernel, tile by tile toward the goal. It serves any grid.
    Tiles,
    /// Walking a maze's corridors, to one goal.
    Corridors(f64),
    /// 4-way A* on blocks of bits, from one start to one goal.
    Blocks(f64),
    /// Jump point search.
    Jumps(f64),
    /// A* with stacks for a heap, where all moves are equally long.
    Stacks(f64),
}

impl Grid {
    pub(crate) fn fastest_method(&self, starts: &[Cell], goals: &[Cell]) -> Method {
        let Some(cost) = self.uniform_cost() else { return Method::Tiles };
        let (small, plain) = (self.shape().area() <= SMALL_AREA, self.thin_walls().is_none());
        let is_near = |start: Cell, goal: Cell| {
            start.row.abs_diff(goal.row).max(start.col.abs_diff(goal.col)) <= NEAR
        };
        let is_cluttered = || small && self.texture() == Texture::Cluttered;
        match self.rules().moves {
            _ if small && goals.len() == 1 && self.corridor_cost().is_some() => {
                Method::Corridors(cost)
            }
            Moves::Four if plain && starts.len() == 1 && goals.len() == 1 => Method::Blocks(cost),
            Moves::Eight if !plain => Method::Tiles,
            Moves::Eight if is_cluttered() && !is_near(starts[0], goals[0]) => Method::Tiles,
            Moves::Eight => Method::Jumps(cost),
            _ => Method::Stacks(cost),
        }
    }
}
