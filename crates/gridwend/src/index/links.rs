//! How any cell gets onto the corner graph: by the jump points that it reaches, going diagonally
//! first and then straight.
//!
//! Between two cells there is a cheapest path of one of three kinds: the start [`reaches`] the goal;
//! the goal reaches one of the start's jump points; or the graph joins a jump point of each.

use super::corners::bend;
use super::lanes::{Lane, clear_moves, is_vertical};
use super::nodes::{NONE, Nodes};
use crate::Direction::{self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use crate::{Cell, Grid, Moves, Result, memory, work};

/// A spine that leads away from a cell, and the rays that branch from each cell of it. The first
/// cell leaves out the first ray, which is the second of another fan.
#[derive(Clone, Copy)]
struct Fan {
    spine: Direction,
    rays: [Direction; 2],
}

const EIGHT_WAY: [Fan; 4] = [
    Fan { spine: UpRight, rays: [Up, Right] },
    Fan { spine: DownRight, rays: [Right, Down] },
    Fan { spine: DownLeft, rays: [Down, Left] },
    Fan { spine: UpLeft, rays: [Left, Up] },
];
const FOUR_WAY: [Fan; 2] =
    [Fan { spine: Up, rays: [Left, Right] }, Fan { spine: Down, rays: [Right, Left] }];

fn fans(grid: &Grid) -> &'static [Fan] {
    if grid.rules().moves == Moves::Eight { &EIGHT_WAY } else { &FOUR_WAY }
}

/// One fan's jump points for every cell. Cells along a spine share the end of one list.
pub(super) struct FanTable {
    /// For each cell, where its jump points begin.
    pub starts: Vec<u32>,
    /// Lists that each end in [`NONE`].
    pub nodes: Vec<u32>,
}

pub(super) enum Links {
    /// Found for each query.
    Scanned(Rays),
    /// Found beforehand, for each fan.
    Tabled(Vec<FanTable>),
}

impl Links {
    pub fn scanned(grid: &Grid) -> Result<Self> {
        Rays::new(grid).map(Self::Scanned)
    }

    /// Tables, unless they would take more than `room` bytes.
    pub fn tabled(grid: &Grid, nodes: &Nodes, room: usize) -> Result<Self> {
        let (rays, fans) = (Rays::new(grid)?, fans(grid));
        let room = (room / fans.len() / size_of::<u32>()).min(NONE as usize / 2);
        let table = |_: &mut (), &fan| rays.table(grid, nodes, fan, room);
        let tables = work::map_parallel("linking cells", fans.iter(), || (), table)?;
        Ok(tables.into_iter().collect::<Option<_>>().map_or(Self::Scanned(rays), Self::Tabled))
    }

    pub fn tables(&self) -> &[FanTable] {
        match self {
            Self::Scanned(_) => &[],
            Self::Tabled(tables) => tables,
        }
    }

    pub fn bytes(&self) -> usize {
        let entries = self.tables().iter().map(|table| table.starts.len() + table.nodes.len());
        entries.sum::<usize>() * size_of::<u32>()
    }

    /// Names the jump points of an open cell.
    #[inline]
    pub fn each(&self, grid: &Grid, nodes: &Nodes, cell: Cell, mut found: impl FnMut(u32)) {
        match self {
            Self::Scanned(rays) => rays.scan(grid, cell, |point| found(nodes.at(point))),
            Self::Tabled(tables) => {
                for table in tables {
                    let list = &table.nodes[table.starts[grid.shape().index(cell)] as usize..];
                    list.iter().take_while(|&&node| node != NONE).for_each(|&node| found(node));
                }
            }
        }
    }
}

/// For each straight direction, a lane that stops where a wall beside it has just ended.
pub(super) struct Rays(Box<[Lane; 4]>);

impl Rays {
    fn new(grid: &Grid) -> Result<Self> {
        let lane = |direction: Direction| {
            let (rows, cols) = direction.offset();
            let behind = -(rows + cols) as isize;
            Lane::new(grid, direction, |it| it.corner(-1, behind) | it.corner(1, behind))
        };
        Ok(Self(Box::new([lane(Up)?, lane(Down)?, lane(Left)?, lane(Right)?])))
    }

    #[inline(always)]
    fn cast(&self, grid: &Grid, from: Cell, ray: Direction, found: &mut impl FnMut(Cell)) {
        let stop = self.0[ray as usize].run_as(ray, from, u32::MAX).1;
        if grid.is_open(stop) {
            found(stop);
        }
    }

    /// Spelled out, so that each fan is compiled for its own directions.
    fn scan(&self, grid: &Grid, from: Cell, mut found: impl FnMut(Cell)) {
        if grid.rules().moves == Moves::Eight {
            self.scan_fan(grid, from, EIGHT_WAY[0], &mut found);
            self.scan_fan(grid, from, EIGHT_WAY[1], &mut found);
            self.scan_fan(grid, from, EIGHT_WAY[2], &mut found);
            self.scan_fan(grid, from, EIGHT_WAY[3], &mut found);
        } else {
            self.scan_fan(grid, from, FOUR_WAY[0], &mut found);
            self.scan_fan(grid, from, FOUR_WAY[1], &mut found);
        }
    }

    #[inline(always)]
    fn scan_fan(&self, grid: &Grid, mut at: Cell, fan: Fan, found: &mut impl FnMut(Cell)) {
        self.cast(grid, at, fan.rays[1], found);
        while let Some(next) = step(grid, at, fan.spine) {
            at = next;
            self.cast(grid, at, fan.rays[0], found);
            self.cast(grid, at, fan.rays[1], found);
        }
    }

    /// `None` if the table needs more than `room` entries.
    fn table(&self, grid: &Grid, nodes: &Nodes, fan: Fan, room: usize) -> Result<Option<FanTable>> {
        let shape = grid.shape();
        let mut table = FanTable { starts: memory::zeroed(shape.area())?, nodes: vec![NONE] };
        let heads =
            grid.open().cells().filter(|&it| step(grid, it, fan.spine.opposite()).is_none());
        for head in heads {
            if table.starts.len() + table.nodes.len() > room {
                return Ok(None);
            }
            for at in std::iter::successors(Some(head), |&at| step(grid, at, fan.spine)) {
                self.cast(grid, at, fan.rays[0], &mut |point| table.nodes.push(nodes.at(point)));
                table.starts[shape.index(at)] = table.nodes.len() as u32;
                self.cast(grid, at, fan.rays[1], &mut |point| table.nodes.push(nodes.at(point)));
            }
            table.nodes.push(NONE);
        }
        Ok(Some(table))
    }
}

/// The neighbour in a direction, if the move is allowed.
#[inline(always)]
fn step(grid: &Grid, from: Cell, direction: Direction) -> Option<Cell> {
    let (open, (rows, cols)) = (grid.open(), direction.offset());
    let is_open = |rows: i32, cols: i32| {
        let offset = rows as isize * open.pitch() as isize + cols as isize;
        open.bit(open.position(from).wrapping_add_signed(offset))
    };
    (is_open(rows, 0) & is_open(0, cols) & is_open(rows, cols)).then(|| from.offset(rows, cols))
}

/// Whether the way between two open cells by their [`bend`] is clear.
#[inline]
pub(super) fn reaches(grid: &Grid, from: Cell, to: Cell) -> Result<bool> {
    let moves = grid.rules().moves;
    let bend = bend(moves, from, to);
    // The last stretch is straight, so it is the quicker to rule out.
    for (from, to) in [(to, bend), (from, bend)].into_iter().filter(|(from, to)| from != to) {
        let (direction, length) = moves.line(from, to);
        let clear = if direction.is_diagonal() {
            (0..length).try_fold(from, |at, _| step(grid, at, direction)).is_some()
        } else {
            let open = if is_vertical(direction) { grid.open_columns()? } else { grid.open() };
            clear_moves(open, direction, from, length) >= length
        };
        if !clear {
            return Ok(false);
        }
    }
    Ok(true)
}
