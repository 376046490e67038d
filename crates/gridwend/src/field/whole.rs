//! A whole distance map by tiles, on one thread or many.
//!
//! The rows are cut into bands, which are dealt out to the threads in turn. A thread settles its own
//! tiles, lowest first, and posts what changed along a band's edge to the thread beside it. Every
//! order of work ends at the same numbers.

use std::thread;

use super::Source;
use super::band::Band;
use super::kernel::{Kernel, Tile, Workbench};
use super::lanes::SIDE;
use super::post::{Mailbox, Post};
use super::tiling::{Agenda, PITCH, Tiling};
use crate::{Cell, Direction, Result, memory, work};

/// A thread is worth starting for this many cells.
const CELLS_PER_THREAD: usize = 400_000;
/// Thinner bands share a small front better, and thicker ones need fewer letters.
const TILES_PER_BAND: usize = 8;

/// Part of the row that two bands share.
struct Edge {
    /// The tile that it was lowered in.
    tile: Cell,
    side: Direction,
    values: [f64; SIDE],
}

pub(super) fn flood(kernel: Kernel, sources: &[Source]) -> Result<Vec<f64>> {
    let shape = kernel.grid.shape();
    let tiling = Tiling::of(shape);
    let band_count = tiling.tiles.rows().div_ceil(TILES_PER_BAND);
    let threads = work::threads().min(shape.area() / CELLS_PER_THREAD).min(band_count / 2).max(1);
    let layout = Layout {
        tiling,
        threads,
        tiles_per_band: if threads > 1 { TILES_PER_BAND } else { tiling.tiles.rows() },
    };
    if threads == 1 {
        let mut values = memory::filled(shape.area(), f64::INFINITY)?;
        let bands = vec![Band::new(0, shape.cols(), &mut values, false)?];
        Worker { kernel, layout, bands, me: 0, mailbox: None }.run(sources)?;
        return Ok(values);
    }

    let mut values = memory::zeroed(shape.area())?;
    let (post, receivers) = Post::new(threads);
    let new_worker = |(me, receiver)| Worker {
        kernel,
        layout,
        bands: Vec::new(),
        me,
        mailbox: Some(Mailbox::new(&post, receiver)),
    };
    let mut workers: Vec<_> = receivers.into_iter().enumerate().map(new_worker).collect();
    let (mut rest, band_rows) = (&mut values[..], TILES_PER_BAND * PITCH as usize);
    for band in 0..band_count {
        let overlaps = band + 1 < band_count;
        let (rows, after) =
            rest.split_at_mut(if overlaps { band_rows * shape.cols() } else { rest.len() });
        workers[band % threads].bands.push(Band::new(
            band * band_rows,
            shape.cols(),
            rows,
            overlaps,
        )?);
        rest = after;
    }
    thread::scope(|scope| -> Result<()> {
        let run = |mut worker: Worker| {
            worker.bands.iter_mut().try_for_each(Band::clear)?;
            worker.run(sources)
        };
        // This thread works too, so that its supervisor is heard.
        let mine = workers.remove(0);
        let spawn = |worker| thread::Builder::new().spawn_scoped(scope, move || run(worker));
        let others = workers.into_iter().map(spawn).collect::<Result<Vec<_>, _>>()?;
        run(mine)?;
        others.into_iter().try_for_each(work::joined)
    })?;
    Ok(values)
}

#[derive(Clone, Copy)]
struct Layout {
    tiling: Tiling,
    threads: usize,
    tiles_per_band: usize,
}

impl Layout {
    /// The thread that a tile belongs to, and which of that thread's bands holds it.
    #[inline]
    fn place(self, tile: Cell) -> (usize, usize) {
        let band = tile.row / self.tiles_per_band as u32;
        ((band % self.threads as u32) as usize, (band / self.threads as u32) as usize)
    }
}

struct Worker<'a> {
    kernel: Kernel<'a>,
    layout: Layout,
    bands: Vec<Band<'a>>,
    me: usize,
    mailbox: Option<Mailbox<'a, Edge>>,
}

impl Worker<'_> {
    fn run(mut self, sources: &[Source]) -> Result<()> {
        let (tiles, mut copy) = (self.layout.tiling.tiles, Tile::INFINITE);
        self.kernel.grid.with_scratch(|(agenda, bench): &mut (Agenda, Workbench)| {
            agenda.reset(self.layout.tiling)?;
            let in_same_tiles = |a: &Source, b: &Source| Tiling::hold_alike(a.cell, b.cell);
            sources.chunk_by(in_same_tiles).for_each(|run| self.offer(run, agenda));
            // A tile is visited about one and a half times.
            let (mut visits, expected) =
                (0u64, (tiles.area() * 3 / 2 / self.layout.threads) as u64);
            loop {
                let next = agenda.take_below(f64::INFINITY);
                if let Some(index) = next {
                    self.visit(tiles.cell(index), agenda, bench, &mut copy);
                    visits += 1;
                }
                let checkpoint = || work::checkpoint("measuring distances", visits, expected);
                if visits % 1024 == 1023 {
                    checkpoint()?;
                }
                let mut letter = match (&self.mailbox, next) {
                    (None, None) => return Ok(()),
                    (None, Some(_)) => continue,
                    (Some(mailbox), _) if mailbox.is_closed() => return Ok(()),
                    (Some(mailbox), None) => mailbox.wait(checkpoint)?,
                    (Some(mailbox), Some(_)) => mailbox.check(),
                };
                while let Some(edge) = letter {
                    self.receive(&edge, agenda);
                    letter = self.mailbox.as_ref().and_then(Mailbox::check);
                }
            }
        })
    }

    #[inline]
    fn visit(&mut self, tile: Cell, agenda: &mut Agenda, bench: &mut Workbench, copy: &mut Tile) {
        let Layout { tiling, .. } = self.layout;
        let lowered = self.bands[self.layout.place(tile).1].settle(&self.kernel, bench, tile, copy);
        for (side, beside, value) in tiling.affected(tile, lowered) {
            let owner = self.layout.place(beside).0;
            if owner == self.me {
                agenda.add(tiling.tiles.index(beside), value);
            } else if let (Some(mailbox), false) = (&self.mailbox, side.is_diagonal()) {
                let values = copy.0[if side == Direction::Up { 0 } else { SIDE - 1 }];
                mailbox.send(owner, Edge { tile, side, values });
            }
        }
    }

    fn receive(&mut self, edge: &Edge, agenda: &mut Agenda) {
        let first = Tiling::corner(edge.tile.offset(i32::from(edge.side == Direction::Down), 0));
        for (col, &value) in (0..).zip(&edge.values).filter(|(_, value)| value.is_finite()) {
            self.offer(&[Source { cell: first.offset(0, col), value }], agenda);
        }
    }

    /// Lowers this thread's copies of cells that lie in the same tiles, if it has any, and puts
    /// those tiles on the agenda.
    #[inline]
    fn offer(&mut self, sources: &[Source], agenda: &mut Agenda) {
        let (layout, mut lowest) = (self.layout, f64::INFINITY);
        for tile in layout.tiling.holding(sources[0].cell) {
            let (owner, band) = layout.place(tile);
            if owner == self.me {
                let lowered = sources.iter().filter(|&&source| self.bands[band].lower(source));
                lowest = lowered.fold(lowest, |lowest, source| lowest.min(source.value));
                if lowest < f64::INFINITY {
                    agenda.add(layout.tiling.tiles.index(tile), lowest);
                }
            }
        }
    }
}
