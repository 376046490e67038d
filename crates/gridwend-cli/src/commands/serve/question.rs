//! What every search that the page asks for says: which map, what has changed, and from where to where.

use gridwend::draw::Query;
use gridwend::{Cell, Map, Result, Rules, SolveOptions};

#[derive(serde::Deserialize)]
pub struct Question {
    pub map: u32,
    /// Cells painted since the last question, with their costs; a wall has none.
    edits: Vec<(Cell, Option<f64>)>,
    rules: Rules,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    options: SolveOptions,
}

impl Question {
    /// Brings the server's copy of the map up to date.
    pub fn update(&self, map: &mut Map) -> Result<()> {
        if !self.edits.is_empty() {
            // It would hide the edits in a saved picture.
            map.picture = None;
        }
        if self.edits.len() > 1 && map.grid.rules().radius > 0.0 {
            // Widening all the walls once is quicker than widening each edit.
            map.grid = map.grid.clone().with_rules(Rules { radius: 0.0, ..*map.grid.rules() })?;
        }
        for &(cell, cost) in &self.edits {
            map.grid.set_cost(cell, cost.unwrap_or(f64::INFINITY))?;
        }
        if self.rules != *map.grid.rules() {
            map.grid = map.grid.clone().with_rules(self.rules)?;
        }
        Ok(())
    }

    pub fn about<'a>(&'a self, map: &'a Map) -> Query<'a> {
        Query { map, starts: &self.starts, goals: &self.goals, options: &self.options }
    }
}
