//! Hub labels: a node's whole climb, worked out beforehand. The cost between two nodes is then the
//! least sum over the hubs that their labels share. The most important nodes are labelled first,
//! for as long as there is room.

use bytemuck::{Pod, Zeroable};

use super::climb::Reached;
use super::crew::Crew;
use super::hierarchy::{Hierarchy, Hop};
use super::lists::{Lists, Side, Sided};
use super::nodes::NONE;
use crate::Result;
use crate::work::Progress;

/// The most nodes that are labelled in one step.
const WAVE: usize = 2048;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub hub: u32,
    /// The first arc on the way there; [`NONE`] in a label's last entry, which is its own node.
    pub arc: u32,
    pub cost: f64,
}

pub(super) struct Labels(pub Sided<Lists<Entry>>);

/// The cheapest way from the start's side to the goal's through a hub.
pub(super) struct Crossing {
    pub cost: f64,
    pub hub: u32,
    /// The arrival that it uses on each side.
    pub arrivals: [u32; 2],
}

impl Labels {
    /// Labels of at most `room` bytes, whose costs are within `tolerance` times the least.
    pub fn new(hierarchy: &Hierarchy, tolerance: f64, room: usize) -> Result<Self> {
        let (arcs, count) = (&hierarchy.arcs, hierarchy.nodes.len() as u32);
        let mut labels = Self(Sided::new(arcs.is_symmetric(), |_| Ok(Lists::default()))?);
        let crew = Crew::default();
        while labels.len() < count {
            let done = labels.len();
            let is_ready =
                |&node: &u32| arcs.values().flat_map(|it| it.get(node)).all(|arc| arc.to < done);
            let wave: Vec<u32> = (done..count).take(WAVE).take_while(is_ready).collect();
            let progress = Progress { task: "labelling", done: done.into(), total: count.into() };
            let length = labels.0[Side::Start].items.len() / (done as usize + 1);
            let entries = Sided::new(arcs.is_symmetric(), |side| {
                crew.gather(progress, &wave, length * 50, |draft: &mut Draft, &node, entries| {
                    draft.gather(hierarchy, &labels.0[side], side, node);
                    draft.finish(&labels.0[side.other()], tolerance, entries);
                    entries.push(Entry { hub: node, arc: NONE, cost: 0.0 });
                })
            })?;
            let added: usize = entries.values().map(|it| size_of_val(&it[..])).sum();
            if labels.0.bytes() + added > room {
                break;
            }
            for &side in arcs.sides() {
                for label in entries[side].split_inclusive(|entry| entry.arc == NONE) {
                    labels.0[side].push(label.iter().copied())?;
                }
            }
        }
        Ok(labels)
    }

    /// The nodes numbered below this have labels.
    #[inline]
    pub fn len(&self) -> u32 {
        self.0[Side::Start].len() as u32
    }

    /// `costs` is working memory, infinite between calls.
    #[inline]
    pub fn cross(&self, arrivals: [&[Reached]; 2], costs: &mut Vec<f64>) -> Crossing {
        costs.resize(self.len() as usize, f64::INFINITY);
        let costs = &mut costs[..];
        let (outward, inward) = (&self.0[Side::Start], &self.0[Side::Goal]);
        for from in arrivals[0] {
            for entry in outward.get(from.node) {
                let known = &mut costs[entry.hub as usize];
                *known = lesser(from.cost + entry.cost, *known);
            }
        }

        let mut best = Crossing { cost: f64::INFINITY, hub: NONE, arrivals: [NONE; 2] };
        let through = |entry: &Entry| costs[entry.hub as usize] + entry.cost;
        let mut to_arrival = f64::INFINITY;
        for to in arrivals[1] {
            let cost = inward.get(to.node).iter().map(through).fold(f64::INFINITY, lesser);
            if cost + to.cost < best.cost {
                (best.cost, best.arrivals[1], to_arrival) = (cost + to.cost, to.node, cost);
            }
        }
        let mut to_hub = f64::INFINITY;
        if best.cost < f64::INFINITY
            && let Some(entry) =
                inward.get(best.arrivals[1]).iter().find(|entry| through(entry) == to_arrival)
        {
            (best.hub, to_hub) = (entry.hub, costs[entry.hub as usize]);
        }

        for from in arrivals[0] {
            for entry in outward.get(from.node) {
                costs[entry.hub as usize] = f64::INFINITY;
                if entry.hub == best.hub && from.cost + entry.cost == to_hub {
                    best.arrivals[0] = from.node;
                }
            }
        }
        best
    }

    /// Adds the hops from a node to one of its hubs. `None` if the labels contradict each other.
    #[inline]
    pub fn follow(
        &self,
        hierarchy: &Hierarchy,
        side: Side,
        (mut from, hub): (u32, u32),
        hops: &mut Vec<Hop>,
    ) -> Option<()> {
        while from != hub {
            let arc = self.0[side].get(from).iter().find(|entry| entry.hub == hub)?.arc;
            hops.push(Hop { from, arc });
            from = hierarchy.arcs[side].items.get(arc as usize)?.to;
        }
        Some(())
    }
}

/// One instruction, where `f64::min` takes several to be careful of NaN.
#[inline(always)]
fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

/// A label in the making.
#[derive(Default)]
struct Draft {
    /// By hub; infinite between labels.
    costs: Vec<f64>,
    arcs: Vec<u32>,
    hubs: Vec<u32>,
}

impl Draft {
    /// Joins the labels of the nodes one arc up.
    fn gather(&mut self, hierarchy: &Hierarchy, labels: &Lists<Entry>, side: Side, node: u32) {
        self.costs.resize(labels.len(), f64::INFINITY);
        self.arcs.resize(labels.len(), NONE);
        for (arc, up) in hierarchy.arcs[side].numbered(node) {
            let joint = hierarchy.joint(arc);
            for entry in labels.get(up.to) {
                let (cost, known) = (up.cost + entry.cost, &mut self.costs[entry.hub as usize]);
                if (cost < *known) & joint.allows(hierarchy.joint(entry.arc)) {
                    if std::mem::replace(known, cost) == f64::INFINITY {
                        self.hubs.push(entry.hub);
                    }
                    self.arcs[entry.hub as usize] = arc;
                }
            }
        }
    }

    /// Keeps the hubs that cannot be reached as cheaply by way of a more important one.
    fn finish(&mut self, opposite: &Lists<Entry>, tolerance: f64, entries: &mut Vec<Entry>) {
        for &hub in &self.hubs {
            let cost = self.costs[hub as usize];
            let above = opposite.get(hub).split_last().map_or(&[][..], |(_own, above)| above);
            if above.iter().all(|it| self.costs[it.hub as usize] + it.cost > cost * tolerance) {
                entries.push(Entry { hub, arc: self.arcs[hub as usize], cost });
            }
        }
        self.hubs.drain(..).for_each(|hub| self.costs[hub as usize] = f64::INFINITY);
    }
}
