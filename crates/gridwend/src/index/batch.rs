//! Many queries at once, on all threads.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::query::Scratch;
use super::{Effort, Index};
use crate::{Algorithm, Cell, End, Error, Grid, Path, Result, Route, SolveOptions, memory, work};

/// How to answer a batch.
#[derive(Clone, Debug)]
pub struct BatchOptions {
    /// Whether routes hold their paths. Without, they have only `found` and `cost`.
    pub paths: bool,
    /// How to search. An index serves `auto`, with no limit but `max_cost`.
    pub search: SolveOptions,
}

impl Default for BatchOptions {
    fn default() -> Self {
        Self { paths: true, search: SolveOptions::default() }
    }
}

impl BatchOptions {
    fn suit_an_index(&self) -> bool {
        let SolveOptions { algorithm, limits, .. } = &self.search;
        *algorithm == Algorithm::Auto && limits.region.is_none() && limits.avoid.is_empty()
    }

    fn need_only_an_index(&self) -> bool {
        let SolveOptions { closest, fewest_turns, smooth, .. } = self.search;
        self.suit_an_index() && !(closest || fewest_turns || smooth)
    }
}

impl Grid {
    /// A route for each start and goal, in order, found on all allowed threads. An unprepared grid
    /// is prepared for the call, as far as the batch repays. A query with an end outside the grid or
    /// on a wall has an error in its place.
    ///
    /// ```
    /// # use gridwend::{Cell, Grid, Mask, Shape, index::BatchOptions};
    /// let grid = Grid::new(Mask::from_fn(Shape::new(4, 4)?, |_| true)?);
    /// let queries = [(Cell::new(0, 0), Cell::new(3, 3)), (Cell::new(0, 0), Cell::new(9, 9))];
    /// let routes = grid.solve_many(&queries, &BatchOptions::default())?;
    /// assert!(matches!(&routes[0], Ok(route) if route.cost == 6.0));
    /// assert!(routes[1].is_err());
    /// # Ok::<(), gridwend::Error>(())
    /// ```
    pub fn solve_many(
        &self,
        queries: &[(Cell, Cell)],
        options: &BatchOptions,
    ) -> Result<Vec<Result<Route>>> {
        let mut routes = memory::with_capacity(queries.len())?;
        let keep = |mut run| {
            routes.append(&mut run);
            Ok(())
        };
        self.prepared_for(queries, options)?.solve_in_runs(
            queries,
            options,
            |_, run| Ok(run),
            keep,
        )?;
        Ok(routes)
    }

    /// This grid, or a copy with as much of an index as these queries repay.
    pub fn prepared_for(
        &self,
        queries: &[(Cell, Cell)],
        options: &BatchOptions,
    ) -> Result<Cow<'_, Self>> {
        let mut grid = Cow::Borrowed(self);
        if !self.is_prepared()
            && options.suit_an_index()
            && let Some(effort) = Effort::for_batch(self, queries)?
        {
            grid.to_mut().prepare_with(&effort)?;
        }
        Ok(grid)
    }

    /// Answers a batch without holding it all, and prepares nothing. The thread that solves a run of
    /// consecutive queries hands the first one's place and their routes to `digest`. What that makes
    /// goes to `deliver`, in order. An error from either ends the batch.
    pub fn solve_in_runs<T: Send>(
        &self,
        queries: &[(Cell, Cell)],
        options: &BatchOptions,
        digest: impl Fn(usize, Vec<Result<Route>>) -> Result<T> + Sync,
        deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let is_enough = options.need_only_an_index() && !self.may_overflow(0.0);
        let index = self.index.as_deref().filter(|_| is_enough);
        let ceiling = options.search.limits.ceiling()?;
        let solve = |(start, goal): (Cell, Cell), scratch: &mut Scratch| match index {
            Some(index) => self.look_up(index, [start, goal], ceiling, options.paths, scratch),
            None => self.solve_with(&[start], &[goal], &options.search).map(|route| {
                if options.paths { route } else { Route { path: Path::default(), ..route } }
            }),
        };

        // Larger grids have longer searches and longer paths, and so get shorter runs.
        let longest = if index.is_some() { 256 } else { 16 };
        let longest = ((longest << 20) / self.shape().area()).clamp(1, longest);
        let length = (queries.len() / (32 * work::threads())).clamp(1, longest);
        let in_order = Mutex::new(InOrder { next: 0, waiting: BTreeMap::new(), deliver });
        let solve_run = |_: &mut (), (number, queries): (usize, &[(Cell, Cell)])| {
            let mut routes = Vec::with_capacity(queries.len());
            self.with_scratch(|scratch| {
                for &query in queries {
                    match solve(query, scratch) {
                        Err(error) if !concerns_one_query(&error) => return Err(error),
                        outcome => routes.push(outcome),
                    }
                }
                Ok(())
            })?;
            let digested = digest(number * length, routes)?;
            in_order.lock().unwrap_or_else(PoisonError::into_inner).accept(number, digested)
        };
        work::map_parallel("searching", queries.chunks(length).enumerate(), || (), solve_run)
            .map(drop)
    }

    #[inline]
    fn look_up(
        &self,
        index: &Index,
        [start, goal]: [Cell; 2],
        ceiling: f64,
        with_path: bool,
        scratch: &mut Scratch,
    ) -> Result<Route> {
        self.check_end(End::Start, start)?;
        self.check_end(End::Goal, goal)?;
        let route = index.answer(self, [start, goal], with_path, scratch)?;
        Ok(if route.cost <= ceiling {
            route
        } else {
            Route { explored: route.explored, ..Route::none(start, goal) }
        })
    }
}

/// Holds back the runs that finish early.
struct InOrder<T, F> {
    next: usize,
    waiting: BTreeMap<usize, T>,
    deliver: F,
}

impl<T, F: FnMut(T) -> Result<()>> InOrder<T, F> {
    fn accept(&mut self, number: usize, run: T) -> Result<()> {
        self.waiting.insert(number, run);
        while let Some(run) = self.waiting.remove(&self.next) {
            (self.deliver)(run)?;
            self.next += 1;
        }
        Ok(())
    }
}

/// Whether a batch goes on after this error.
pub(super) fn concerns_one_query(error: &Error) -> bool {
    matches!(
        error,
        Error::Outside { end: End::Start | End::Goal, .. }
            | Error::Blocked { .. }
            | Error::Overflow
    )
}
