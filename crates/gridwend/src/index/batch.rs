//! Many queries at once, on all threads.

use std::borrow::Cow;

use super::query::Scratch;
use super::{Effort, Index};
use crate::{Algorithm, Cell, End, Error, Grid, Path, Result, Route, SolveOptions, work};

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
        self.prepared_for(queries, options)?.solve_each(queries, options, |_, route| route)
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

    /// Like [`solve_many`](Self::solve_many), but prepares nothing, and hands each query's place and
    /// outcome to `finish` on the thread that found it.
    pub fn solve_each<T: Send>(
        &self,
        queries: &[(Cell, Cell)],
        options: &BatchOptions,
        finish: impl Fn(usize, Result<Route>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let index = self.index.as_deref().filter(|_| options.suit_an_index());
        let ceiling = options.search.limits.ceiling()?;
        let solve = |(start, goal): (Cell, Cell), scratch: &mut Scratch| match index {
            Some(index) => self.look_up(index, [start, goal], ceiling, options.paths, scratch),
            None => self.solve_with(&[start], &[goal], &options.search).map(|route| {
                if options.paths { route } else { Route { path: Path::default(), ..route } }
            }),
        };

        let longest_share = if index.is_some() { 256 } else { 16 };
        let share = (queries.len() / (64 * work::threads())).clamp(1, longest_share);
        let solve_share = |_: &mut (), (number, queries): (usize, &[(Cell, Cell)])| {
            self.with_scratch(|scratch| {
                let mut results = Vec::with_capacity(queries.len());
                for (place, &query) in (number * share..).zip(queries) {
                    match solve(query, scratch) {
                        Err(error) if !concerns_one_query(&error) => return Err(error),
                        outcome => results.push(finish(place, outcome)),
                    }
                }
                Ok(results)
            })
        };
        let shares =
            work::map_parallel("searching", queries.chunks(share).enumerate(), || (), solve_share)?;
        let mut results = crate::memory::with_capacity(queries.len())?;
        shares.into_iter().for_each(|mut share| results.append(&mut share));
        Ok(results)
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

fn concerns_one_query(error: &Error) -> bool {
    matches!(error, Error::Outside { end: End::Start | End::Goal, .. } | Error::Blocked { .. })
}
