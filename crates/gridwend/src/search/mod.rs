//! One path. `classic` is the loop from the classroom; the faster methods sit beside it.

mod auto;
mod bidirectional;
mod blocks;
mod classic;
mod frontier;
mod goals;
mod jps;
mod jumps;
mod notes;
mod observer;
mod ranked;
mod scan;
mod stacks;
mod trail;

pub(crate) use auto::Method;
use frontier::{Best, Frontier, Queue, Stack};
pub(crate) use goals::Goals;
pub use observer::Observer;

use crate::{Cell, Error, Grid, Path, Result, Route, field, work};

named_enum! {
    /// A way to search.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// A cheapest path, by the fastest exact method for the grid
        #[default]
        Auto = "auto",
        /// Depth-first search: some path
        Dfs = "dfs",
        /// Breadth-first search: the fewest steps
        Bfs = "bfs",
        /// Greedy best-first search: some path
        Greedy = "greedy",
        /// Dijkstra's algorithm: a cheapest path
        Dijkstra = "dijkstra",
        /// A*: a cheapest path
        Astar = "astar",
        /// Dijkstra's algorithm from both ends: a cheapest path
        Bidirectional = "bidirectional",
        /// Jump point search: a cheapest path, on 8-way grids of even cost
        Jps = "jps",
    }
}

impl Algorithm {
    /// Whether its path is always a cheapest one.
    pub fn is_exact(self) -> bool {
        !matches!(self, Self::Dfs | Self::Bfs | Self::Greedy)
    }
}

/// One question, as every method sees it.
pub(crate) struct Search<'a, O> {
    pub grid: &'a Grid,
    pub starts: &'a [Cell],
    pub goals: &'a Goals<'a>,
    /// The most that the path may cost.
    pub ceiling: f64,
    pub observer: &'a mut O,
    pub explored: u64,
}

impl<O: Observer> Search<'_, O> {
    /// Counts a cell as explored.
    #[inline]
    pub fn take(&mut self, cell: Cell, cost: f64) -> Result<()> {
        self.observer.take(cell, cost);
        self.explored += 1;
        if self.explored.is_multiple_of(1 << 16) { self.checkpoint() } else { Ok(()) }
    }

    pub fn checkpoint(&self) -> Result<()> {
        work::checkpoint("searching", self.explored, self.grid.shape().area() as u64)
    }

    fn run(&mut self, algorithm: Algorithm) -> Result<Option<Path>> {
        let (grid, goals) = (self.grid, self.goals);
        match algorithm {
            Algorithm::Dfs => self.classic(Stack::default()),
            Algorithm::Bfs => self.classic(Queue::default()),
            Algorithm::Greedy => self.classic(Best::by(|it| goals.distance(it.cell))),
            Algorithm::Dijkstra => self.classic(Best::by(|it| it.cost)),
            Algorithm::Auto => self.by(grid.fastest_method(self.starts, goals.cells())),
            Algorithm::Jps => self.by(Method::Jumps(jps::cell_cost(grid)?)),
            Algorithm::Astar => self.classic(Best::by(|it| it.cost + goals.estimate(it.cell))),
            Algorithm::Bidirectional => {
                grid.with_scratch(|sides| bidirectional::explore(self, sides))
            }
        }
    }

    fn by(&mut self, method: Method) -> Result<Option<Path>> {
        let grid = self.grid;
        match method {
            Method::Tiles => field::path_by_tiles(self),
            Method::Corridors(cost) => field::path_by_corridors(self, cost),
            Method::Blocks(cost) => {
                grid.with_scratch(|scratch| blocks::explore(self, cost, scratch))
            }
            Method::Jumps(cost) => grid.with_scratch(|scratch| jps::explore(self, cost, scratch)),
            Method::Stacks(cost) => {
                grid.with_scratch(|scratch| stacks::explore(self, cost, scratch))
            }
        }
    }

    fn classic(&mut self, frontier: impl Frontier) -> Result<Option<Path>> {
        self.grid.with_scratch(|notes| classic::explore(self, notes, frontier))
    }
}

impl Grid {
    /// A path from any start to any goal that costs at most `ceiling`. There is at least one of
    /// each, all inside the grid; the starts are open, and a goal that is not is never reached.
    pub(crate) fn search<O: Observer>(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        algorithm: Algorithm,
        ceiling: f64,
        observer: &mut O,
    ) -> Result<Route> {
        if let (Some(index), Algorithm::Auto, &[start], &[goal]) =
            (&self.index, algorithm, starts, goals)
            && !O::WATCHES
            && self.is_open(goal)
        {
            let route = index.route(self, start, goal)?;
            if route.cost <= ceiling || (!route.found && !self.may_overflow(0.0)) {
                return Ok(route);
            }
        }
        let targets = Goals::new(self, goals);
        let mut search =
            Search { grid: self, starts, goals: &targets, ceiling, observer, explored: 0 };
        let path = if ceiling < 0.0 { None } else { search.run(algorithm)? };
        if path.is_none() && !algorithm.is_exact() && ceiling < f64::MAX {
            // Its own ways were too dear, which does not show that all are.
            let cheapest = self.search(starts, goals, Algorithm::Auto, ceiling, &mut ())?;
            return Ok(Route { algorithm, explored: search.explored, ..cheapest });
        }
        let route = path.map(|path| Route::along(self.path_cost(&path), path));
        let route = match route.filter(|route| route.cost <= ceiling) {
            Some(route) => route,
            None if ceiling == f64::MAX
                && self.may_overflow(0.0)
                && self.connects(starts, goals)? =>
            {
                return Err(Error::Overflow);
            }
            None => Route::none(starts[0], goals[0]),
        };
        Ok(Route { algorithm, explored: search.explored, ..route })
    }

    /// Whether there is a path at any cost.
    fn connects(&self, starts: &[Cell], goals: &[Cell]) -> Result<bool> {
        let (goals, ceiling) = (&Goals::new(self, goals), f64::INFINITY);
        let mut search =
            Search { grid: self, starts, goals, ceiling, observer: &mut (), explored: 0 };
        Ok(search.run(Algorithm::Bfs)?.is_some())
    }
}
