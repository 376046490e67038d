//! One query: onto the graph at both ends, up to the top, and across it.

use super::climb::{Climb, Reached};
use super::corners::bend;
use super::file::damaged;
use super::graph::ROUNDING;
use super::hierarchy::Hop;
use super::landmarks::Frontier;
use super::links::{is_ahead, reaches};
use super::lists::Side;
use super::nodes::NONE;
use super::unpack::{Pen, Stretch, without_loops};
use super::{Index, Top};
use crate::{Cell, Grid, Path, Result, Route, StepCost};

/// Working memory, kept between queries.
#[derive(Default)]
pub(super) struct Scratch {
    climbs: [Climb; 2],
    hub_costs: Vec<f64>,
    frontier: Frontier,
    hops: Vec<Hop>,
    pen: Pen,
}

/// How a cheapest path runs.
#[derive(Clone, Copy)]
enum Way {
    /// The start reaches the goal.
    Direct,
    /// The start and the goal both reach this corner.
    Past(Cell),
    /// The climbs meet at this node.
    Meeting(u32),
    /// From where each climb arrived, labels lead to a hub.
    Hub { arrivals: [u32; 2], hub: u32 },
}

struct Query<'a> {
    index: &'a Index,
    grid: &'a Grid,
    ends: [Cell; 2],
    scratch: &'a mut Scratch,
    explored: usize,
}

impl Index {
    /// A cheapest route between two open cells of the grid that this was made for.
    pub(crate) fn route(&self, grid: &Grid, start: Cell, goal: Cell) -> Result<Route> {
        grid.with_scratch(|scratch| self.answer(grid, [start, goal], true, scratch))
    }

    /// The same, perhaps without its path.
    pub(super) fn answer(
        &self,
        grid: &Grid,
        ends: [Cell; 2],
        with_path: bool,
        scratch: &mut Scratch,
    ) -> Result<Route> {
        let mut query = Query { index: self, grid, ends, scratch, explored: 0 };
        let (length, way) = query.cheapest()?;
        let mut route = Route::none(ends[0], ends[1]);
        let cost = query.cost_of(length);
        if cost < f64::INFINITY {
            (route.found, route.cost) = (true, cost);
            if with_path {
                route.path = query.draw(way).ok_or_else(damaged)?;
            }
        }
        route.explored = query.explored as u64;
        Ok(route)
    }
}

impl Query<'_> {
    /// A cheapest way, and what it costs in the graph; infinite if there is none.
    fn cheapest(&mut self) -> Result<(f64, Way)> {
        let (grid, [start, goal]) = (self.grid, self.ends);
        let (rules, nodes) = (grid.rules(), &self.index.hierarchy.nodes);
        let links = self.index.links.as_ref();
        if let Some(links) = links {
            links.prefetch(grid, self.ends);
        }
        if start == goal || (links.is_some() && reaches(grid, start, goal)?) {
            return Ok((rules.distance(start, goal), Way::Direct));
        }
        for (climb, end) in self.scratch.climbs.iter_mut().zip(self.ends) {
            climb.clear();
            match links {
                None => climb.links.push(Reached::new(nodes.at(end), 0.0)),
                Some(links) => links.each(grid, nodes, end, |point| {
                    let (node, heading) = (point.node(), Some(point.heading()));
                    let cost = rules.distance(end, nodes.cell(node));
                    climb.links.push(Reached { node, cost, heading });
                }),
            }
        }
        let mut best = self.through_graph();
        for link in &self.scratch.climbs[0].links {
            let Some(heading) = link.heading else { continue };
            let corner = nodes.cell(link.node);
            let length = link.cost + rules.distance(corner, goal);
            let promising = (length * (1.0 + ROUNDING) < best.0)
                & is_ahead(rules.moves, (corner, heading), goal);
            if promising && reaches(grid, goal, corner)? {
                best = (length, Way::Past(corner));
            }
        }
        Ok(best)
    }

    fn through_graph(&mut self) -> (f64, Way) {
        let Index { hierarchy, top, .. } = self.index;
        let Scratch { climbs, hub_costs, frontier, .. } = self.scratch;
        for (climb, side) in climbs.iter_mut().zip(Side::BOTH) {
            match top {
                Top::Labels(labels) if climb.links.iter().all(|it| it.node < labels.len()) => {
                    climb.arrivals.extend_from_slice(&climb.links);
                }
                Top::Labels(labels) => climb.run(hierarchy, side, labels.len()),
                Top::Core(_) => climb.run(hierarchy, side, hierarchy.core as u32),
            }
            self.explored += climb.visited().len().max(climb.links.len());
        }
        let mut meeting = Reached::new(NONE, f64::INFINITY);
        for &node in climbs[0].visited() {
            let cost = climbs[0].visit(node).cost + climbs[1].visit(node).cost;
            if cost < meeting.cost {
                meeting = Reached::new(node, cost);
            }
        }
        match top {
            Top::Labels(labels) => {
                let crossing = labels.cross([&climbs[0].arrivals, &climbs[1].arrivals], hub_costs);
                if crossing.cost < meeting.cost {
                    let way = Way::Hub { arrivals: crossing.arrivals, hub: crossing.hub };
                    return (crossing.cost, way);
                }
            }
            Top::Core(landmarks) => {
                let goal = (self.grid.rules(), self.ends[1]);
                self.explored += landmarks.search(hierarchy, goal, climbs, frontier, &mut meeting);
            }
        }
        (meeting.cost, Way::Meeting(meeting.node))
    }

    /// What a way costs on the grid, given what it costs in the graph.
    fn cost_of(&self, length: f64) -> f64 {
        let grid = self.grid;
        let holds_means = self.index.hierarchy.arcs.is_symmetric();
        if self.index.links.is_some() && length < f64::INFINITY {
            length * grid.cost_bounds().0
        } else if holds_means && grid.rules().step_cost == StepCost::Enter {
            length + (grid.stored_cost(self.ends[1]) - grid.stored_cost(self.ends[0])) * 0.5
        } else {
            length
        }
    }

    fn draw(&mut self, way: Way) -> Option<Path> {
        let (moves, [start, goal]) = (self.grid.rules().moves, self.ends);
        self.scratch.pen.begin(moves, start);
        match way {
            Way::Direct => {
                self.draw_link(Side::Start, goal);
            }
            Way::Past(corner) => {
                self.draw_link(Side::Start, corner);
                self.draw_link(Side::Goal, corner);
            }
            Way::Meeting(node) => self.draw_climbs([node; 2], node)?,
            Way::Hub { arrivals, hub } => self.draw_climbs(arrivals, hub)?,
        }
        let (path, (least, most)) = (self.scratch.pen.path(), self.grid.cost_bounds());
        Some(if least <= most * 1e-8 { without_loops(&path) } else { path })
    }

    /// Draws from the start to a cell that it reaches, or from a cell that the goal reaches to it.
    #[inline]
    fn draw_link(&mut self, side: Side, cell: Cell) {
        let end = self.ends[side as usize];
        self.scratch.pen.line_to(bend(self.grid.rules().moves, end, cell));
        self.scratch.pen.line_to(if side == Side::Start { cell } else { end });
    }

    fn draw_climbs(&mut self, arrivals: [u32; 2], peak: u32) -> Option<()> {
        let Index { hierarchy, top, trails, .. } = self.index;
        for (side, arrival) in Side::BOTH.into_iter().zip(arrivals) {
            let Scratch { climbs, hops, .. } = self.scratch;
            let link = hierarchy.nodes.cell(climbs[side as usize].retrace(arrival, hops));
            if let Top::Labels(labels) = top {
                labels.follow(hierarchy, side, (arrival, peak), hops)?;
            }
            let away = side == Side::Start;
            if away {
                self.draw_link(side, link);
            } else {
                hops.reverse();
            }
            let Scratch { hops, pen, .. } = self.scratch;
            for &hop in hops.iter() {
                pen.follow(hierarchy, trails, Stretch { side, hop, away })?;
            }
            if !away {
                self.draw_link(side, link);
            }
        }
        Some(())
    }
}
