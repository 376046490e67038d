//! The jumps of jump point search: scanning a line 56 cells at a time for the next place where a
//! cheapest path might have to turn.

use crate::{Corners, Direction, Mask};

/// Cells that one word of a mask covers, with one to spare for looking past the last.
const SPAN: usize = 56;

/// Where a scan ended, in cells from where it began.
pub(super) struct Stop {
    /// The last cell reached.
    pub distance: usize,
    /// Whether only a wall lies ahead, with no reason to turn.
    pub dead_end: bool,
}

/// Scans from `position` along its row of `open`, for about `limit` cells at most. `CUTS` says
/// whether diagonals may cut corners.
#[inline(always)]
pub(super) fn scan<const FORWARD: bool, const CUTS: bool>(
    open: &Mask,
    position: usize,
    limit: usize,
) -> Stop {
    // In `word`, the first cell is the lowest bit going forward and the highest going back.
    let word = |at: usize| if FORWARD { open.bits_from(at) } else { open.bits_until(at) };
    let toward_first = |bits: u64| if FORWARD { bits >> 1 } else { bits << 1 };
    let first_set =
        |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() } as usize;
    // Each bit says that the cell after it is open where it is a wall itself.
    let opens = |side: u64| !side & toward_first(side);

    // Cutting corners, a path turns beside a wall's last cell; otherwise one cell later.
    let lead = usize::from(CUTS);
    let mut distance = 0;
    loop {
        let ahead = |cells: usize| {
            if FORWARD { position + distance + cells } else { position - distance - cells }
        };
        let turns =
            opens(word(ahead(lead) - open.pitch())) | opens(word(ahead(lead) + open.pitch()));
        let (turn, wall) = (first_set(turns), first_set(!word(ahead(1))));
        if turn.min(wall) < SPAN {
            let dead_end = wall <= turn;
            return Stop { distance: distance + wall.min(turn + 1), dead_end };
        }
        distance += SPAN;
        if distance >= limit {
            return Stop { distance, dead_end: false };
        }
    }
}

/// By direction of arrival and the 3x3 cells around: the directions in which a cheapest path that
/// makes its diagonal moves first may go on. Walls in the way are not yet taken out.
pub(super) type Successors = [[u8; 512]; 8];

pub(super) fn successors(corners: Corners) -> &'static Successors {
    static TABLES: [Successors; 2] = [table(false), table(true)];
    &TABLES[usize::from(corners != Corners::Never)]
}

const fn table(cuts: bool) -> Successors {
    const fn wall(block: usize, rows: i32, cols: i32) -> bool {
        block >> (rows * 3 + cols + 4) & 1 == 0
    }
    const fn way(rows: i32, cols: i32) -> u8 {
        Direction::toward(rows as i64, cols as i64).bit()
    }
    let mut table = [[0; 512]; 8];
    let mut entry = 0;
    while entry < 8 * 512 * 2 {
        let (direction, block, sign) =
            (Direction::ALL[entry / 1024], entry / 2 % 512, entry as i32 % 2 * 2 - 1);
        let (rows, cols) = direction.offset();
        let (side_rows, side_cols) = (cols * sign, rows * sign);
        table[direction as usize][block] |= direction.bit()
            | if direction.is_diagonal() {
                let (kept_rows, kept_cols) = if sign > 0 { (rows, 0) } else { (0, cols) };
                let (back_rows, back_cols) = (kept_rows - rows, kept_cols - cols);
                let forced = cuts && wall(block, back_rows, back_cols);
                way(kept_rows, kept_cols)
                    | if forced { way(kept_rows + back_rows, kept_cols + back_cols) } else { 0 }
            } else if cuts && wall(block, side_rows, side_cols) {
                way(rows + side_rows, cols + side_cols)
            } else if !cuts && wall(block, side_rows - rows, side_cols - cols) {
                way(side_rows, side_cols) | way(rows + side_rows, cols + side_cols)
            } else {
                0
            };
        entry += 1;
    }
    table
}
