//! `hierarchies [SIDE [PART_OF_NAME...]]` races a prepared grid against the `fast_paths` crate, on
//! weighted terrain and on 4-way grids, and checks that the costs agree. Queries run on one thread,
//! with paths. `fast_paths` takes minutes to prepare a side of 256.

use std::error::Error;
use std::num::NonZeroUsize;

use gridwend::index::BatchOptions;
use gridwend::{Cell, Grid, Moves, Rules, work};
use gridwend_bench::{Kind, timed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Outcome<T> = Result<T, Box<dyn Error>>;

const QUERIES: usize = 2000;
/// `fast_paths` needs whole costs.
const SCALE: f64 = 1e6;

fn main() -> Outcome<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let side: usize = words.first().map_or(Ok(128), |it| it.parse())?;
    let names = words.get(1..).unwrap_or_default();
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let four_way = Kind::ALL.map(|kind| (kind, Moves::Four));
    println!(
        "| grid | prepare, s, all cores | query, µs | fast_paths prepare, s | fast_paths query, µs \
         | times faster |\n{}|",
        "|---".repeat(6)
    );
    for (kind, moves) in four_way.into_iter().chain([(Kind::Terrain, Moves::Eight)]) {
        let name = format!("{}, {moves}-way", kind.name());
        if names.is_empty() || names.iter().any(|it| name.contains(it)) {
            let grid = kind.grid(side, 1).with_rules(Rules { moves, ..Rules::default() })?;
            race(&name, grid, random)?;
        }
    }
    Ok(())
}

fn race(name: &str, mut grid: Grid, random: &mut ChaCha8Rng) -> Outcome<()> {
    let open: Vec<Cell> = grid.open().cells().collect();
    let mut any = || open[random.random_range(0..open.len())];
    let queries: Vec<_> = (0..QUERIES).map(|_| (any(), any())).collect();

    let (preparing, prepared) = timed(|| grid.prepare());
    prepared?;
    let (ours, routes) = work::with_threads(Some(NonZeroUsize::MIN), || {
        timed(|| grid.solve_many(&queries, &BatchOptions::default()))
    });

    let node = |cell: Cell| grid.shape().index(cell);
    let mut graph = fast_paths::InputGraph::new();
    for &cell in &open {
        for (direction, next) in grid.neighbours(cell) {
            let cost = grid.move_cost(cell, next, direction) * SCALE;
            graph.add_edge(node(cell), node(next), cost.round() as usize);
        }
    }
    graph.freeze();
    let (peer_preparing, graph) = timed(|| fast_paths::prepare(&graph));
    let mut calculator = fast_paths::create_calculator(&graph);
    let mut peer_path = |&(start, goal): &(Cell, Cell)| {
        let known = node(start).max(node(goal)) < graph.get_num_nodes();
        known.then(|| calculator.calc_path(&graph, node(start), node(goal)))?
    };
    let (theirs, paths) = timed(|| queries.iter().map(&mut peer_path).collect::<Vec<_>>());

    for (route, path) in routes?.into_iter().zip(paths) {
        let (route, cost) =
            (route?, path.map_or(f64::INFINITY, |it| it.get_weight() as f64 / SCALE));
        if route.cost != cost
            && route.start != route.goal
            && (route.cost - cost).abs() > 1e-6 * route.cost.min(cost)
        {
            return Err(format!("{name}: fast_paths gives {cost} for {route:?}").into());
        }
    }
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e6 / QUERIES as f64);
    println!(
        "| {name} | {preparing:.2} | {ours:.1} | {peer_preparing:.1} | {theirs:.1} | {:.1} |",
        theirs / ours
    );
    Ok(())
}
