//! Asking for one path, and the answer.

use crate::ask::Smoothed;
use crate::error::invalid;
use crate::{Algorithm, Cell, End, Grid, Limits, Observer, Path, Result};

/// How to look for a path.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Search"))]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default))]
pub struct SolveOptions {
    /// How to search
    #[cfg_attr(feature = "clap", arg(long, short, default_value_t, ignore_case = true))]
    pub algorithm: Algorithm,
    /// If no goal can be reached, go as near to one as possible; a goal may then be a wall
    #[cfg_attr(feature = "clap", arg(long))]
    pub closest: bool,
    /// Among the cheapest paths, take one with the fewest changes of direction
    #[cfg_attr(feature = "clap", arg(long))]
    pub fewest_turns: bool,
    /// Also straighten the path into segments at any angle
    #[cfg_attr(feature = "clap", arg(long))]
    pub smooth: bool,
    /// Bounds for this query
    #[cfg_attr(feature = "clap", command(flatten))]
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub limits: Limits,
}

/// The answer to a search.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Route {
    /// Whether a goal was reached.
    pub found: bool,
    /// The algorithm that was asked for.
    pub algorithm: Algorithm,
    /// The start that the path leaves from; without a path, the first one given.
    pub start: Cell,
    /// The goal that was reached, or that a `closest` path ends nearest to; or else the first given.
    pub goal: Cell,
    /// The way there, or as near as it gets with `closest`; empty if there is none.
    pub path: Path,
    /// What the path costs; infinite if there is none.
    pub cost: f64,
    /// How many cells the search took from its frontier.
    pub explored: u64,
    /// The path pulled straight, if `smooth` asked for that and there is one.
    pub smooth: Option<Smoothed>,
}

impl Route {
    /// "No path".
    pub(crate) fn none(start: Cell, goal: Cell) -> Self {
        Self {
            found: false,
            algorithm: Algorithm::Auto,
            start,
            goal,
            path: Path::default(),
            cost: f64::INFINITY,
            explored: 0,
            smooth: None,
        }
    }

    /// A path that reaches its goal.
    pub(crate) fn along(cost: f64, path: Path) -> Self {
        let (start, goal) = path.start().zip(path.end()).expect("a found path holds its ends");
        Self { found: true, path, cost, ..Self::none(start, goal) }
    }

    /// The number of moves, if there is a path.
    pub fn steps(&self) -> Option<usize> {
        (!self.path.is_empty()).then(|| self.path.steps())
    }
}

impl Grid {
    /// A cheapest path. Having none is an answer; an end that is outside or on a wall is an error.
    ///
    /// ```
    /// # use gridwend::{Direction, Grid, Mask, Shape};
    /// let grid = Grid::new(Mask::from_fn(Shape::new(1, 3)?, |_| true)?);
    /// let route = grid.solve((0, 0), (0, 2))?;
    /// assert!(route.path.actions().eq([Direction::Right; 2]));
    /// # Ok::<(), gridwend::Error>(())
    /// ```
    pub fn solve(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Route> {
        self.solve_with(&[start.into()], &[goal.into()], &SolveOptions::default())
    }

    /// A path from any of the starts to any of the goals.
    pub fn solve_with(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        options: &SolveOptions,
    ) -> Result<Route> {
        self.solve_observed(starts, goals, options, &mut ())
    }

    /// The same, telling `observer` each step.
    pub fn solve_observed<O: Observer>(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        options: &SolveOptions,
        observer: &mut O,
    ) -> Result<Route> {
        self.check_ends(End::Start, starts)?;
        if options.closest && !goals.is_empty() {
            goals.iter().try_for_each(|&goal| self.shape().check(End::Goal, goal))?;
        } else {
            self.check_ends(End::Goal, goals)?;
        }
        let SolveOptions { algorithm, ref limits, .. } = *options;
        if options.fewest_turns && !algorithm.is_exact() {
            return Err(invalid!(
                "`--fewest-turns` chooses among the cheapest paths, which {algorithm} does not \
                 find; use `--algorithm auto`"
            ));
        }
        let ceiling = limits.ceiling()?;
        self.within(limits, starts, |grid| {
            let is_hopeless = options.closest && grid.usable(goals, limits).is_empty();
            if is_hopeless {
                return grid.approach(starts, goals, options, observer);
            }
            let route = grid.search(starts, goals, algorithm, ceiling, observer)?;
            if route.found || !options.closest {
                return grid.refine(route, starts, goals, options);
            }
            let nearby = grid.approach(starts, goals, options, &mut ())?;
            Ok(Route { explored: route.explored, ..nearby })
        })
    }

    /// The route that ends as near as possible to goals that cannot be reached.
    fn approach<O: Observer>(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        options: &SolveOptions,
        observer: &mut O,
    ) -> Result<Route> {
        let algorithm = options.algorithm;
        let (mut route, ends) = self.closest(starts, goals, &options.limits)?;
        if !route.found {
            return Ok(Route { algorithm, ..Route::none(starts[0], goals[0]) });
        }
        if O::WATCHES || algorithm != Algorithm::Auto {
            let ceiling = options.limits.ceiling()?;
            route = self.search(starts, &[route.goal], algorithm, ceiling, observer)?;
        }
        let route = self.refine(route, starts, &ends, options)?;
        Ok(Route { found: false, algorithm, goal: self.nearest_goal(route.goal, goals), ..route })
    }

    /// Applies `fewest_turns` and `smooth`.
    #[inline]
    fn refine(
        &self,
        mut route: Route,
        starts: &[Cell],
        goals: &[Cell],
        options: &SolveOptions,
    ) -> Result<Route> {
        if route.found && options.fewest_turns {
            let path = self.fewest_turns(&route, starts, &self.usable(goals, &options.limits))?;
            let Route { algorithm, explored, .. } = route;
            route = Route { algorithm, explored, ..Route::along(self.path_cost(&path), path) };
        }
        if route.found && options.smooth {
            route.smooth = Some(self.smooth(&route.path)?);
        }
        Ok(route)
    }

    /// Fails unless there is at least one cell, and all can be stood on.
    pub(crate) fn check_ends(&self, end: End, cells: &[Cell]) -> Result<()> {
        if cells.is_empty() {
            return Err(invalid!("no {end} was given"));
        }
        cells.iter().try_for_each(|&cell| self.check_end(end, cell))
    }
}
