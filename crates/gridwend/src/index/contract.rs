//! Contraction: nodes leave the graph, the least important first, and shortcuts keep the costs
//! between those that remain. Nodes that are not neighbours leave together, on all threads.

use super::Effort;
use super::crew::Crew;
use super::graph::Graph;
use super::witness::{Removal, Witnesses};
use crate::Result;
use crate::work::Progress;

/// The nodes, the most important first. The first `core` of them were never taken out.
pub(super) struct Ranking {
    pub order: Vec<u32>,
    pub core: usize,
}

/// Leaves each node with its edges to the nodes that outlasted it.
pub(super) fn contract(graph: &mut Graph, effort: &Effort) -> Result<Ranking> {
    let count = graph.nodes.len();
    let mut contraction = Contraction {
        graph,
        effort,
        crew: Crew::default(),
        remaining: (0..count as u32).collect(),
        standings: vec![Standing::default(); count],
        keys: vec![0; count],
        leaving: vec![false; count],
        mean_degree: 0.0,
    };
    let (mut order, mut first_density) = (Vec::with_capacity(count), None);
    while !contraction.remaining.is_empty() {
        let density = contraction.review();
        let first_density = *first_density.get_or_insert(density);
        // On noise, each node that leaves makes the rest dearer to take out.
        let is_knotted = contraction.mean_degree > DENSE_DEGREE && density > SLIGHT_DENSITY;
        let losing = density > first_density || is_knotted;
        if losing && density > effort.most_density {
            break;
        }
        let chosen = contraction.choose()?;
        contraction.take_out(&chosen)?;
        order.extend(chosen);
    }
    let core = contraction.remaining.len();
    order.extend(contraction.remaining);
    order.reverse();
    Ok(Ranking { order, core })
}

const DENSE_DEGREE: f64 = 24.0;
/// Less than this takes milliseconds to finish, and would slow every query if left as a core.
const SLIGHT_DENSITY: f64 = 6e5;

/// What is known of a node's importance.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// The longest chain of nodes that have left below it.
    depth: u32,
    /// Shortcuts needed for each edge removed.
    growth: f32,
    /// Whether `growth` was measured since its edges last changed.
    current: bool,
}

struct Contraction<'a> {
    graph: &'a mut Graph,
    effort: &'a Effort,
    crew: Crew<Witnesses>,
    remaining: Vec<u32>,
    standings: Vec<Standing>,
    /// Importance, with no two equal.
    keys: Vec<u64>,
    leaving: Vec<bool>,
    mean_degree: f64,
}

impl Contraction<'_> {
    /// Brings the keys up to date. Gives the density, the sum of the squared degrees, which the
    /// work that remains grows with.
    fn review(&mut self) -> f64 {
        let (mut degrees, mut density) = (0, 0);
        for &node in &self.remaining {
            let degree = self.graph.degree(node);
            self.keys[node as usize] = self.key(node, degree);
            degrees += degree;
            density += degree * degree;
        }
        self.mean_degree = degrees as f64 / self.remaining.len() as f64;
        density as f64
    }

    fn key(&self, node: u32, degree: usize) -> u64 {
        let Standing { depth, growth, .. } = self.standings[node as usize];
        let importance = depth as f32 + 8.0 * growth + 0.5 * degree as f32;
        // Scrambled, or a row of equals would leave one in each round.
        u64::from(importance.to_bits()) << 32 | u64::from(node.wrapping_mul(0x9E37_79B1))
    }

    fn is_least(&self, node: u32) -> bool {
        let key = self.keys[node as usize];
        let mut edges = self.graph.edges.values();
        edges.all(|side| side[node as usize].iter().all(|it| self.keys[it.to as usize] > key))
    }

    /// The nodes less important than all their neighbours. Measuring is most of the work, so a node
    /// is measured again only when it seems to be one of them.
    fn choose(&mut self) -> Result<Vec<u32>> {
        let mut chosen = self.remaining.clone();
        chosen.retain(|&node| self.is_least(node));
        let mut stale = chosen.clone();
        stale.retain(|&node| !self.standings[node as usize].current);
        let patience = self.effort.measuring_patience;
        let counts = self.for_each(&stale, patience, |witnesses, removal, counts| {
            let mut count = 0u32;
            witnesses.shortcuts(removal, patience, |_, _| count += 1);
            counts.push(count);
        })?;
        for (node, count) in stale.into_iter().zip(counts) {
            let degree = self.graph.degree(node);
            let edges = degree.max(1) * self.graph.edges.sides().len();
            let standing = &mut self.standings[node as usize];
            (standing.growth, standing.current) = (count as f32 / edges as f32, true);
            self.keys[node as usize] = self.key(node, degree);
        }
        chosen.retain(|&node| self.is_least(node));
        Ok(chosen)
    }

    fn take_out(&mut self, chosen: &[u32]) -> Result<()> {
        chosen.iter().for_each(|&node| self.leaving[node as usize] = true);
        let patience = self.effort.patience;
        let shortcuts = self.for_each(chosen, patience, |witnesses, removal, shortcuts| {
            witnesses.shortcuts(removal, patience, |from, edge| shortcuts.push((from, edge)));
        })?;
        for &node in chosen {
            let depth = self.standings[node as usize].depth + 1;
            self.graph.detach(node, |neighbour| {
                let standing = &mut self.standings[neighbour as usize];
                (standing.depth, standing.current) = (standing.depth.max(depth), false);
            });
        }
        shortcuts.into_iter().for_each(|(from, edge)| self.graph.connect(from, edge));
        self.remaining.retain(|&node| !self.leaving[node as usize]);
        Ok(())
    }

    fn for_each<T: Send>(
        &self,
        nodes: &[u32],
        patience: usize,
        job: impl Fn(&mut Witnesses, Removal, &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>> {
        // The last nodes take the longest, so progress goes by the square root of those left.
        let root = |count: usize| (count as u64 * 1000).isqrt();
        let total = root(self.graph.nodes.len());
        let progress =
            Progress { task: "adding shortcuts", done: total - root(self.remaining.len()), total };
        let degree = self.mean_degree;
        let searched = if patience == 0 { 1.0 } else { degree + degree.min(patience as f64) * 4.0 };
        let nanoseconds = (20.0 + degree * degree * searched / 2.0) as usize;
        let (graph, leaving) = (&*self.graph, &self.leaving[..]);
        self.crew.gather(progress, nodes, nanoseconds, |witnesses, &node, results| {
            job(witnesses, Removal { graph, node, leaving }, results);
        })
    }
}
