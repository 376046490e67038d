//! What the benchmarks share: generated grids, and a clock.

mod grids;

use std::hint::black_box;
use std::time::Instant;

pub use grids::{Kind, far_pairs};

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
