//! A priority queue that gives the lowest priority first.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use crate::Result;

/// On a grid, most entries are the best or the worst so far. Those join a line and skip the heap.
pub(super) struct Ranking<T> {
    /// The best is in front.
    line: VecDeque<Ranked<T>>,
    heap: BinaryHeap<Ranked<T>>,
}

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self { line: VecDeque::new(), heap: BinaryHeap::new() }
    }
}

impl<T> Ranking<T> {
    #[inline]
    pub fn push(&mut self, entry: Ranked<T>) -> Result<()> {
        self.line.try_reserve(1)?;
        if self.line.back().is_none_or(|worst| entry <= *worst) {
            self.line.push_back(entry);
        } else if entry >= self.line[0] {
            self.line.push_front(entry);
        } else {
            self.heap.try_reserve(1)?;
            self.heap.push(entry);
        }
        Ok(())
    }

    #[inline]
    pub fn peek(&self) -> Option<&Ranked<T>> {
        self.heap.peek().max(self.line.front())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Ranked<T>> {
        if self.heap.peek() > self.line.front() { self.heap.pop() } else { self.line.pop_front() }
    }
}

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
