//! Flow fields: every cell's next move, and the source that those moves end at.

use std::collections::VecDeque;

use super::downhill::{self, Level, array_direction};
use super::now_and_then;
use super::slack::Slack;
use super::window::{Field, Window, cells_allowed};
use crate::{
    Cell, Direction, Distances, End, Grid, Heading, Limits, Moves, Path, Result, Shape, Source,
    memory,
};

const STILL: [i8; 2] = [0, 0];
/// Marks a cell whose move is not chosen yet.
const UNDECIDED: [i8; 2] = [2, 2];

/// Each cell's next move toward the nearest goal. Following the moves always ends at a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flow {
    shape: Shape,
    moves: Moves,
    offsets: Vec<[i8; 2]>,
}

impl Grid {
    /// Each cell's next move on a cheapest path to the nearest of the goals.
    ///
    /// ```
    /// # use gridwend::{Cell, Direction, Grid, Mask, Shape};
    /// let grid = Grid::new(Mask::from_fn(Shape::new(1, 5)?, |_| true)?);
    /// let flow = grid.flow(&[Cell::new(0, 0), Cell::new(0, 4)])?;
    /// assert_eq!(flow.direction(Cell::new(0, 3)), Some(Direction::Right));
    /// assert_eq!(flow.next(Cell::new(0, 4)), None);
    /// # Ok::<(), gridwend::Error>(())
    /// ```
    pub fn flow(&self, goals: &[Cell]) -> Result<Flow> {
        self.flow_with(goals, &Limits::default())
    }

    /// The same within limits, to cells or to [`Source`]s, whose value is added to the cost of
    /// reaching them. A goal from which another is the better bargain gets a move too.
    pub fn flow_with<S: Copy + Into<Source>>(&self, goals: &[S], limits: &Limits) -> Result<Flow> {
        let goals: Vec<Source> = goals.iter().map(|&goal| goal.into()).collect();
        let cells: Vec<Cell> = goals.iter().map(|goal| goal.cell).collect();
        self.check_ends(End::Goal, &cells)?;
        let expected = cells_allowed(self, limits, goals.len());
        self.within(limits, &cells, |grid| {
            let field = Field::new(grid, &goals, Heading::Inward, limits.max_cost, expected)?;
            Flow::down(grid, &field, &goals)
        })
    }

    /// A distance map and, for each cell, row by row, the position in `sources` of the one that its
    /// distance comes from; -1 where there is none. On a tie, any of the nearest may be named.
    pub fn nearest_sources<S: Copy + Into<Source>>(
        &self,
        sources: &[S],
        heading: Heading,
        limits: &Limits,
    ) -> Result<(Distances, Vec<i64>)> {
        let sources: Vec<Source> = sources.iter().map(|&source| source.into()).collect();
        let distances = self.distances_with(&sources, heading, limits)?;
        let cells: Vec<Cell> = sources.iter().map(|source| source.cell).collect();
        let values = distances.values().into();
        let field = Field { window: Window::whole(self.shape()), heading, values };
        let flow = self.within(limits, &cells, |grid| Flow::down(grid, &field, &sources))?;
        let mut nearest = memory::filled(self.shape().area(), -1)?;
        for (position, source) in sources.iter().enumerate().rev() {
            if is_end(&field, source) {
                nearest[self.shape().index(source.cell)] = position as i64;
            }
        }
        flow.spread_upstream(&mut nearest)?;
        drop(field);
        Ok((distances, nearest))
    }
}

impl Flow {
    /// The numbers of rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Each cell's move as a change of row and column, row by row; `[0, 0]` at the goals and where
    /// there is no way.
    pub fn offsets(&self) -> &[[i8; 2]] {
        &self.offsets
    }

    /// The same, without a copy.
    pub fn into_offsets(self) -> Vec<[i8; 2]> {
        self.offsets
    }

    /// Where to go from a cell, unless it is a goal or has no way to one.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let offset = self.shape.contains(cell).then(|| self.offsets[self.shape.index(cell)])?;
        (offset != STILL).then(|| cell.offset(offset[0].into(), offset[1].into()))
    }

    /// The direction of that move.
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        self.next(cell).map(|next| self.moves.line(cell, next).0)
    }

    /// The path that the moves trace from a cell; only that cell if it has no move.
    pub fn path_from(&self, cell: Cell) -> Path {
        Path::through(self.moves, std::iter::successors(Some(cell), |&cell| self.next(cell)))
    }

    fn down(grid: &Grid, field: &Field, sources: &[Source]) -> Result<Self> {
        let (shape, window) = (grid.shape(), field.window);
        let lowest = sources.iter().map(|source| source.value).fold(0.0, f64::min);
        let across = window.shape.rows().max(window.shape.cols());
        let slack = Slack::new(grid, across as f64).starting_from(lowest);
        let mut offsets = memory::zeroed(shape.area())?;
        let mut undecided = Vec::new();
        downhill::for_each_row(
            grid,
            field,
            slack,
            Level::DoesNotCount,
            #[inline(always)]
            |row, moves| {
                let (first, values) = (window.row_start(row), field.row(row));
                let offsets = &mut offsets[shape.index(first)..][..moves.len()];
                offsets.iter_mut().zip(moves).for_each(|(to, &moves)| *to = first_offset(moves));
                let is_stuck =
                    |(&moves, &value): (&u8, &f64)| (moves == 0) & (value < f64::INFINITY);
                let stuck = moves.iter().zip(values).map(is_stuck);
                if stuck.clone().fold(false, |any, stuck| any | stuck) {
                    memory::reserve(&mut undecided, moves.len())?;
                    for (col, _) in stuck.enumerate().filter(|&(_, stuck)| stuck) {
                        offsets[col] = UNDECIDED;
                        undecided.push(first.offset(0, col as i32));
                    }
                }
                Ok(())
            },
        )?;
        for source in sources.iter().filter(|source| is_end(field, source)) {
            offsets[shape.index(source.cell)] = STILL;
        }
        let mut flow = Self { shape, moves: grid.rules().moves, offsets };
        flow.cross_level_ground(grid, field, slack, undecided)?;
        Ok(flow)
    }

    /// Among cells of cost 0 no move lowers the distance, and choosing freely could make a loop. So
    /// those cells decide outward from the ones that have, and each points at one of them.
    fn cross_level_ground(
        &mut self,
        grid: &Grid,
        field: &Field,
        slack: Slack,
        undecided: Vec<Cell>,
    ) -> Result<()> {
        let (shape, total) = (self.shape, undecided.len());
        let mut waiting = VecDeque::new();
        let mut firsts = undecided.into_iter();
        let mut done = 0;
        while let Some(cell) = firsts.next().or_else(|| waiting.pop_front()) {
            if self.offsets[shape.index(cell)] != UNDECIDED {
                continue;
            }
            let value = field.get(cell);
            let is_undecided = |cell: Cell| self.offsets[shape.index(cell)] == UNDECIDED;
            let level = grid.neighbours(cell).filter(|&(_, next)| field.get(next) == value);
            let (mut chosen, waiting_before) = (None, waiting.len());
            for step @ (_, next) in level {
                if is_undecided(next) {
                    waiting.push_back(next);
                } else if chosen.is_none()
                    && field.by_way_of(grid, cell, step) <= slack.above(value)
                {
                    chosen = Some(next);
                }
            }
            match chosen {
                Some(next) => {
                    self.offsets[shape.index(cell)] =
                        first_offset(array_direction(cell, next).bit());
                    done += 1;
                    now_and_then("crossing free cells", done, total)?;
                }
                None => waiting.truncate(waiting_before),
            }
        }
        Ok(())
    }

    /// Gives each cell that has a move the label of the cell where its moves end.
    fn spread_upstream(&self, labels: &mut [i64]) -> Result<()> {
        let cols = self.shape.cols() as isize;
        let after = |at: usize| {
            let [down, across] = self.offsets[at].map(isize::from);
            at.wrapping_add_signed(down * cols + across)
        };
        for first in 0..labels.len() {
            let mut end = first;
            while labels[end] < 0 && self.offsets[end] != STILL {
                end = after(end);
            }
            let mut at = first;
            while at != end {
                labels[at] = labels[end];
                at = after(at);
            }
            now_and_then("finding the nearest sources", first, labels.len())?;
        }
        Ok(())
    }
}

/// Whether no other source offers this one's cell a lower value.
fn is_end(field: &Field, source: &Source) -> bool {
    field.get(source.cell) == source.value
}

/// The change of row and column of the first of a set of moves; straight ones come first.
#[inline(always)]
fn first_offset(moves: u8) -> [i8; 2] {
    use Direction::*;
    let first = moves & moves.wrapping_neg();
    let among = |[a, b, c]: [Direction; 3]| i8::from(first & (a.bit() | b.bit() | c.bit()) != 0);
    [
        among([Down, DownLeft, DownRight]) - among([Up, UpLeft, UpRight]),
        among([Right, UpRight, DownRight]) - among([Left, UpLeft, DownLeft]),
    ]
}
