//! Each cell's allowed moves in a byte, for walking corridors with two look-ups a step.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use crate::moves::Steps;
use crate::{Cell, Direction, Mask, Moves, Region, Result, Rules, memory, vectors};

/// For square cells without thin walls.
#[derive(Clone)]
pub(crate) struct ExitMap {
    /// Row by row, a [bit](Direction::bit) for each direction.
    pub exits: Vec<u8>,
    /// By a set of directions.
    pub forks: Box<[Fork; 256]>,
    steps: &'static Steps,
}

/// A set of directions taken apart: the last of them, the first if there are two or more, and the rest.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Fork {
    pub main: Way,
    pub side: Way,
    pub rest: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// The change of a cell's index; 0 if there is no such way.
    pub offset: i32,
    pub direction: Direction,
    /// See [`Steps::onward`].
    pub onward: u8,
}

impl ExitMap {
    pub(super) fn new(open: &Mask, rules: &Rules) -> Result<Self> {
        /// Cells that one word of the mask covers.
        const SPAN: usize = 56;
        let (shape, steps) = (open.shape(), Steps::of(rules.moves, rules.corners));
        // Each store runs past its span, into cells that are written next.
        let mut exits = memory::zeroed(shape.area() + 64)?;
        let directions = if rules.moves == Moves::Four { 4 } else { 8 };
        dispatch!(vectors::level(), simd => {
            for row in 0..shape.rows() as u32 {
                for first in (0..shape.cols() as u32).step_by(SPAN).map(|col| Cell::new(row, col)) {
                    let position = open.position(first) as isize;
                    let at = |rows: i32, cols: i32| {
                        open.bits_from((position + rows as isize * open.pitch() as isize + cols as isize) as usize)
                    };
                    let mut bytes = u8x64::splat(simd, 0);
                    for direction in Direction::ALL.into_iter().take(directions) {
                        let (rows, cols) = direction.offset();
                        let allowed = at(0, 0) & at(rows, cols) & rules.corners.allow(at(rows, 0), at(0, cols));
                        bytes = mask8x64::from_bitmask(simd, allowed).select(bytes | direction.bit(), bytes);
                    }
                    bytes.store_slice(&mut exits[shape.index(first)..][..64]);
                }
            }
        });
        let ways = Direction::ALL.map(|direction| {
            let (rows, cols) = direction.offset();
            Way {
                offset: rows * shape.cols() as i32 + cols,
                direction,
                onward: steps.onward[direction as usize],
            }
        });
        let way = |index: u32| {
            *ways.get(index as usize).unwrap_or(&Way {
                offset: 0,
                direction: Direction::Up,
                onward: 0,
            })
        };
        let fork = |set: usize| {
            let main = set.checked_ilog2().unwrap_or(8);
            let others = set & !(1 << main);
            Fork {
                main: way(main),
                side: way(others.trailing_zeros()),
                rest: (others & others.wrapping_sub(1)) as u8,
            }
        };
        Ok(Self { exits, forks: Box::new(std::array::from_fn(fork)), steps })
    }

    /// Follows a change of `open` at one cell.
    pub(super) fn update(&mut self, open: &Mask, changed: Cell) {
        for cell in Region::of_cell(changed).grown(1, open.shape()).cells() {
            self.exits[open.shape().index(cell)] =
                self.steps.exits(cell, open.block(open.position(cell)));
        }
    }
}
