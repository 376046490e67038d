//! What the benchmarks share: generated grids, and a clock.

mod grids;

use std::hint::black_box;
use std::time::Instant;

pub use grids::{Kind, far_pairs};

/// A straight move's length for the `pathfinding` crate, which needs costs that are `Ord`.
pub const STRAIGHT: u64 = 470_832;
/// A diagonal's. Their ratio is the square root of 2 to twelve digits.
pub const DIAGONAL: u64 = 665_857;

/// The seconds that `work` takes: the best of as many runs as fit in `budget` seconds, at least one.
pub fn best_time<T>(budget: f64, mut work: impl FnMut() -> T) -> f64 {
    let (began, mut best) = (Instant::now(), f64::INFINITY);
    while best.is_infinite() || began.elapsed().as_secs_f64() < budget {
        let clock = Instant::now();
        black_box(work());
        best = best.min(clock.elapsed().as_secs_f64());
    }
    best
}

/// The geometric mean.
pub fn mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// The seconds that one run of `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let clock = Instant::now();
    let result = work();
    (clock.elapsed().as_secs_f64(), result)
}
