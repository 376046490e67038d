//! Entries for a binary heap that gives the lowest priority first.

use std::cmp::Ordering;

/// An item with a priority and a cost, neither negative. Among equal priorities the dearer item
/// comes first, as it is the nearer to the goal.
#[derive(Clone, Copy)]
pub(super) struct Ranked<T> {
    // Floats that are not negative order as their bits do.
    inverted_priority: u64,
    cost: u64,
    pub item: T,
}

impl<T> Ranked<T> {
    #[inline]
    pub fn new(priority: f64, cost: f64, item: T) -> Self {
        Self { inverted_priority: !priority.to_bits(), cost: cost.to_bits(), item }
    }

    #[inline]
    pub fn cost(&self) -> f64 {
        f64::from_bits(self.cost)
    }

    #[inline]
    fn rank(&self) -> u128 {
        u128::from(self.inverted_priority) << 64 | u128::from(self.cost)
    }
}

impl<T> Ord for Ranked<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl<T> PartialOrd for Ranked<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Ranked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl<T> Eq for Ranked<T> {}
