//! Telling a maze that is typed with a space between its cells, as `print(*row)` writes it.
//!
//! Read a character a cell, every wall of such a maze would have holes.

#[derive(Default)]
pub(super) struct Spacing {
    /// Set once a character stands where a space would have to.
    is_broken: bool,
    rows: usize,
    width: usize,
    /// How many cells are not spaces: in all, in the first row, and in the last.
    filled: usize,
    first: usize,
    last: usize,
}

impl Spacing {
    /// Takes in a row that is not blank, without the spaces at its end.
    pub fn add_row(&mut self, codes: &[u8]) {
        self.is_broken = self.is_broken || codes.iter().skip(1).step_by(2).any(|&it| it != b' ');
        if !self.is_broken {
            self.last = codes.iter().filter(|&&code| code != b' ').count();
            self.first = if self.rows == 0 { self.last } else { self.first };
            self.filled += self.last;
            self.width = self.width.max(codes.len().div_ceil(2));
            self.rows += 1;
        }
    }

    /// Whether the maze, of this many rows, is spaced: every cell has a symbol or, where floor is
    /// blank, a wall with one door at most runs along the top and the bottom.
    pub fn is_even(&self, rows: usize, has_floor_symbol: bool) -> bool {
        let all_filled = has_floor_symbol && self.filled == rows * self.width;
        let framed = rows.min(self.width) >= 4 && self.first.min(self.last) + 1 >= self.width;
        !self.is_broken && self.rows == rows && rows.min(self.width) >= 2 && (all_filled || framed)
    }
}
