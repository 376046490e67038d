//! gridwend beside the `pathfinding` crate, on one thread: one path, and a whole distance map.
//!
//! Words on the command line narrow it down: `path`, `map`, a kind such as `maze`, `4-way`, `8-way`,
//! or a side. `alone` leaves the other crate out, for profiling.

use std::num::NonZeroUsize;

use gridwend::{Cell, Corners, Grid, Moves, Rules, work};
use gridwend_bench::{DIAGONAL, Kind, STRAIGHT, best_time, far_pairs, mean};
use pathfinding::prelude::{astar, dijkstra_all};

const SIDES: [usize; 4] = [64, 256, 1024, 2048];
const BUDGET: f64 = 0.03;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let given = |word: &str| words.iter().any(|it| it == word);
    let wanted = |word: &str, among: &[String]| given(word) || !among.iter().any(|it| given(it));
    let mut sides: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    if sides.is_empty() {
        sides = SIDES.into();
    }
    let jobs: [(&str, Job); 2] = [("path", one_path), ("map", whole_map)];
    for (name, job) in jobs.into_iter().filter(|job| wanted(job.0, &["path".into(), "map".into()]))
    {
        println!(
            "\n| {name} | {} |",
            sides.iter().map(|side| format!("{side}²")).collect::<Vec<_>>().join(" | ")
        );
        println!("|---|{}", "---|".repeat(sides.len()));
        let mut ratios = Vec::new();
        for moves in [Moves::Four, Moves::Eight] {
            let way = format!("{moves}-way");
            for kind in Kind::ALL {
                if !wanted(&way, &["4-way".into(), "8-way".into()])
                    || !wanted(&kind.name(), &Kind::ALL.map(Kind::name))
                {
                    continue;
                }
                print!("| {way} {} |", kind.name());
                for &side in &sides {
                    let rules = Rules { moves, corners: Corners::Always, ..Rules::default() };
                    let grid = kind.grid(side, 1).with_rules(rules).expect("valid rules");
                    let peer =
                        (!given("alone")).then(|| Peer { costs: kind.costs(side, 1), side, moves });
                    let (ours, theirs) =
                        work::with_threads(Some(NonZeroUsize::MIN), || job(&grid, peer.as_ref()));
                    ratios.extend(theirs.map(|theirs| theirs / ours));
                    let ratio = theirs.map(|theirs| format!(" ({:.0}x)", theirs / ours));
                    print!(" {:.1} µs{} |", ours * 1e6, ratio.unwrap_or_default());
                }
                println!();
            }
        }
        if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
            println!("\n{name}: {:.1}x on the mean, {worst:.1}x at worst", mean(&ratios));
        }
    }
}

/// Gives gridwend's seconds and the peer's, having checked that they agree.
type Job = fn(&Grid, Option<&Peer>) -> (f64, Option<f64>);

fn one_path(grid: &Grid, peer: Option<&Peer>) -> (f64, Option<f64>) {
    // Enough different queries that the processor cannot learn their branches.
    let pairs = far_pairs(grid, (8192 / grid.shape().rows()).max(6), 2);
    let solve = |&(start, goal): &(Cell, Cell)| {
        let route = grid.solve(start, goal).expect("open ends");
        let mut cells = Vec::with_capacity(route.path.steps() + 1);
        route.path.cells().for_each(|cell| cells.push(cell));
        (cells, route.cost)
    };
    let ours: Vec<_> = pairs.iter().map(solve).collect();
    let seconds = best_time(BUDGET, || pairs.iter().map(solve).collect::<Vec<_>>());
    let theirs = peer.map(|peer| {
        best_time(BUDGET, || {
            for (&(start, goal), (_, cost)) in pairs.iter().zip(&ours) {
                let found = astar(
                    &start,
                    |&at| peer.neighbours(at),
                    |&at| peer.estimate(at, goal),
                    |&at| at == goal,
                );
                assert_agree(found.expect("connected ends").1, *cost);
            }
        })
    });
    (seconds / pairs.len() as f64, theirs.map(|seconds| seconds / pairs.len() as f64))
}

fn whole_map(grid: &Grid, peer: Option<&Peer>) -> (f64, Option<f64>) {
    let start = far_pairs(grid, 1, 2)[0].0;
    let ours = grid.distances(&[start]).expect("an open start");
    let seconds = best_time(BUDGET, || grid.distances(&[start]));
    let theirs = peer.map(|peer| {
        let mut reached = None;
        let seconds =
            best_time(BUDGET, || reached = Some(dijkstra_all(&start, |&at| peer.neighbours(at))));
        let reached = reached.expect("at least one run");
        assert_eq!(reached.len() + 1, ours.values().iter().filter(|it| it.is_finite()).count());
        reached.iter().for_each(|(&cell, &(_, cost))| assert_agree(cost, ours.get(cell)));
        seconds
    });
    (seconds, theirs)
}

fn assert_agree(theirs: u64, ours: f64) {
    let theirs = theirs as f64 / STRAIGHT as f64;
    assert!((theirs - ours).abs() <= 1e-9 * ours, "{ours} is not {theirs}");
}

/// The map as the `pathfinding` crate is given it: a flat array, and no allocation for neighbours.
struct Peer {
    costs: Vec<u8>,
    side: usize,
    moves: Moves,
}

impl Peer {
    fn neighbours(&self, from: Cell) -> impl Iterator<Item = (Cell, u64)> + use<'_> {
        const STEPS: [(i32, i32); 8] =
            [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];
        STEPS[..if self.moves == Moves::Four { 4 } else { 8 }].iter().filter_map(
            move |&(rows, cols)| {
                let to = Cell::new(
                    from.row.wrapping_add_signed(rows),
                    from.col.wrapping_add_signed(cols),
                );
                let inside = (to.row.max(to.col) as usize) < self.side;
                let cost = if inside {
                    self.costs[to.row as usize * self.side + to.col as usize]
                } else {
                    0
                };
                (cost > 0).then(|| {
                    (to, u64::from(cost) * if rows != 0 && cols != 0 { DIAGONAL } else { STRAIGHT })
                })
            },
        )
    }

    fn estimate(&self, from: Cell, to: Cell) -> u64 {
        let (rows, cols) =
            (u64::from(from.row.abs_diff(to.row)), u64::from(from.col.abs_diff(to.col)));
        let saved = if self.moves == Moves::Four { 0 } else { 2 * STRAIGHT - DIAGONAL };
        (rows + cols) * STRAIGHT - rows.min(cols) * saved
    }
}
