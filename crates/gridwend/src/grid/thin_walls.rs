//! Walls that stand between cells instead of filling them.

use crate::{Cell, Corners, Direction, Mask};

/// Walls between neighbouring cells, as in a micromouse maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThinWalls {
    /// The cells with a wall along their bottom edge.
    pub below: Mask,
    /// The cells with a wall along their right edge.
    pub right: Mask,
}

impl ThinWalls {
    /// The directions that these walls allow, a bit for each. A diagonal has two ways round its
    /// post: `never` needs both clear, and the other rules one.
    #[inline(never)]
    pub(super) fn exits(&self, cell: Cell, corners: Corners) -> u8 {
        let vertical = |from: Cell, rows: i32| !self.below.get(from.offset(rows.min(0), 0));
        let horizontal = |from: Cell, cols: i32| !self.right.get(from.offset(0, cols.min(0)));
        let allows = |direction: &Direction| match direction.offset() {
            (rows, 0) => vertical(cell, rows),
            (0, cols) => horizontal(cell, cols),
            (rows, cols) => {
                let one_way = vertical(cell, rows) && horizontal(cell.offset(rows, 0), cols);
                let other_way = horizontal(cell, cols) && vertical(cell.offset(0, cols), rows);
                if corners == Corners::Never { one_way && other_way } else { one_way || other_way }
            }
        };
        Direction::ALL.into_iter().filter(allows).map(Direction::bit).sum()
    }
}
