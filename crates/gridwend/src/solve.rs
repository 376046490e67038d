//! Asking for one path, and the answer.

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
    /// Bounds for this query
    #[cfg_attr(feature = "clap", command(flatten))]
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub limits: Limits,
}

/// The answer to a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Whether a goal was reached.
    pub found: bool,
    /// The algorithm that was asked for.
    pub algorithm: Algorithm,
    /// The start that the path leaves from; without a path, the first one given.
    pub start: Cell,
    /// The goal that was reached, or else the first one given.
    pub goal: Cell,
    /// The way there; empty if there is none.
    pub path: Path,
    /// What the path costs; infinite if there is none.
    pub cost: f64,
    /// How many cells the search took from its frontier.
    pub explored: u64,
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
        self.check_ends(End::Goal, goals)?;
        let ceiling = options.limits.ceiling()?;
        self.within(&options.limits, starts, |grid| {
            grid.search(starts, goals, options.algorithm, ceiling, observer)
        })
    }

    /// Fails unless there is at least one cell, and all can be stood on.
    pub(crate) fn check_ends(&self, end: End, cells: &[Cell]) -> Result<()> {
        if cells.is_empty() {
            return Err(invalid!("no {end} was given"));
        }
        cells.iter().try_for_each(|&cell| self.check_end(end, cell))
    }
}
