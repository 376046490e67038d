//! Questions beyond one path: all cheapest paths, flow fields, the nearest source, the closest
//! cell, the fewest turns and any-angle routes.
//!
//! Most are read off one distance map. A move is *downhill* if it lowers the map by what it costs,
//! and the cheapest paths are exactly the chains of such moves.

mod cheapest;
mod closest;
mod count;
mod downhill;
mod flow;
mod list;
mod mask;
mod nearest;
mod segment;
mod slack;
mod smooth;
mod turns;
mod window;

pub use cheapest::CheapestPaths;
pub use flow::Flow;
pub use list::Paths;
pub use num_bigint::BigUint;
pub use smooth::Smoothed;

/// How many cells a loop handles between two looks at its supervisor.
const CHECK_EVERY: usize = 1 << 16;

/// Reports progress if `done` is a multiple of [`CHECK_EVERY`].
#[inline]
fn now_and_then(task: &'static str, done: usize, total: usize) -> crate::Result<()> {
    if done % CHECK_EVERY == CHECK_EVERY - 1 {
        crate::work::checkpoint(task, done as u64, total as u64)?;
    }
    Ok(())
}
