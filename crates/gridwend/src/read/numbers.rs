//! A map from an array of numbers, whose ends may be among them.

use std::borrow::Cow;

use fearless_simd::dispatch;

use super::{Format, Map};
use crate::{Grid, Number, NumberRules, Result, Shape, memory, vectors};

impl Map {
    /// [`Grid::from_numbers`], where one 2 and one 3 among 0s and 1s are the start and the goal.
    pub fn from_numbers<'a, T: Number>(
        shape: Shape,
        values: impl Into<Cow<'a, [T]>>,
        rules: &NumberRules,
    ) -> Result<Self> {
        let values = values.into();
        // Under the default rules such an array is refused, so others need not be searched for codes.
        if let Cow::Borrowed(values) = values
            && rules.walls.is_empty()
            && rules.floors.is_empty()
            && let Ok(map) = unmarked(shape, values.into(), rules)
        {
            return Ok(map);
        }
        let plain = rules.costs || rules.zero.is_some() || values.len() != shape.area();
        let Some([start, goal]) = (!plain).then(|| coded_ends(&values)).flatten() else {
            return unmarked(shape, values, rules);
        };
        let mut values = match values {
            Cow::Owned(values) => values,
            Cow::Borrowed(values) => memory::collect(values.iter().copied())?,
        };
        (values[start], values[goal]) = (T::ZERO, T::ZERO);
        let mut map = unmarked(shape, values.into(), rules)?;
        let (start, goal) = (shape.cell(start), shape.cell(goal));
        map.grid.set_wall(start, false)?;
        map.grid.set_wall(goal, false)?;
        map.reading += ", 2 to 3";
        Ok(Self { start: Some(start), goals: vec![goal], ..map })
    }
}

fn unmarked<T: Number>(shape: Shape, values: Cow<[T]>, rules: &NumberRules) -> Result<Map> {
    let (grid, reading) = Grid::from_numbers(shape, values, rules)?;
    // People disagree on whether 1 is wall or floor.
    let assumed = rules.walls.is_empty() && reading.starts_with("1 is wall");
    Ok(Map { reading, assumed, format: Some(Format::Table), ..grid.into() })
}

/// Where the only 2 and the only 3 are, if the rest is 0s and 1s and holds a 0.
fn coded_ends<T: Number>(values: &[T]) -> Option<[usize; 2]> {
    const BLOCK: usize = 1024;
    let is_plain = |value: T| (value == T::ZERO) | (value == T::ONE);
    let mut ends = [None; 2];
    for (block, first) in values.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        if dispatch!(vectors::level(), _ => block.iter().fold(true, |all, &it| all & is_plain(it)))
        {
            continue;
        }
        for (&value, index) in block.iter().zip(first..).filter(|(value, _)| !is_plain(**value)) {
            let code = [2.0, 3.0].iter().position(|&code| code == value.widen())?;
            if ends[code].replace(index).is_some() {
                return None;
            }
        }
    }
    Some([ends[0]?, ends[1]?]).filter(|_| values.contains(&T::ZERO))
}
