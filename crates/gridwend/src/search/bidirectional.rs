//! Dijkstra's algorithm from both ends at once.

use super::notes::Notes;
use super::ranked::{Ranked, Ranking};
use super::{Observer, Search};
use crate::{Cell, Path, Result};

#[derive(Default)]
pub(super) struct Side {
    notes: Notes,
    frontier: Ranking<Cell>,
}

/// The first cell that both sides reach need not be on the cheapest path, so the search goes on
/// until no path through both frontiers could beat the best meeting so far.
pub(super) fn explore(
    search: &mut Search<impl Observer>,
    sides: &mut [Side; 2],
) -> Result<Option<Path>> {
    let grid = search.grid;
    for (side, ends) in sides.iter_mut().zip([search.starts, search.goals.cells()]) {
        side.notes.reset(grid, true)?;
        side.frontier = Ranking::default();
        for &end in ends {
            if side.notes.record(grid, end, None, 0.0)? {
                side.frontier.push(Ranked::new(0.0, 0.0, end))?;
                search.observer.add(end, None, 0.0);
            }
        }
    }
    let mut meeting = search.starts.iter().copied().find(|&start| search.goals.contains(start));
    let mut best = if meeting.is_some() { 0.0 } else { search.ceiling.next_up() };

    let [from_start, from_goal] = sides;
    while let (Some(ahead), Some(behind)) = (from_start.frontier.peek(), from_goal.frontier.peek())
    {
        if ahead.cost() + behind.cost() >= best {
            break;
        }
        let forward = ahead.cost() <= behind.cost();
        let &Ranked { item: cell, .. } = if forward { ahead } else { behind };
        let cost = ahead.cost().min(behind.cost());
        let (side, other) =
            if forward { (&mut *from_start, &*from_goal) } else { (&mut *from_goal, &*from_start) };
        side.frontier.pop();
        if !side.notes.explore(grid, cell) {
            continue;
        }
        search.take(cell, cost)?;
        for (direction, next) in grid.neighbours(cell) {
            let (from, to) = if forward { (cell, next) } else { (next, cell) };
            let cost = cost + grid.move_cost(from, to, direction);
            if cost < best && side.notes.record(grid, next, Some(direction), cost)? {
                side.frontier.push(Ranked::new(cost, cost, next))?;
                search.observer.add(next, Some(cell), cost);
                // If the other side has explored this cell, the two have met before it.
                let rest = other.notes.waiting_cost(grid, next);
                if let Some(rest) = rest.filter(|rest| cost + rest < best) {
                    (best, meeting) = (cost + rest, Some(next));
                }
            }
        }
    }

    let Some(meeting) = meeting else { return Ok(None) };
    let (there, back) =
        (from_start.notes.path_to(grid, meeting)?, from_goal.notes.path_to(grid, meeting)?);
    let points = there.turning_points().iter().chain(back.turning_points().iter().rev());
    Ok(Some(Path::through(grid.rules().moves, points.copied())))
}
