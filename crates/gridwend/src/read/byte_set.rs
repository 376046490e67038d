//! A set of bytes that a whole row can be tested against on vectors.

use fearless_simd::dispatch;

use crate::{Mask, vectors};

/// Ranges of bytes, each as its first and how many more. Spare places repeat one.
#[derive(Clone, Copy)]
struct Ranges([(u8, u8); 6]);

impl Ranges {
    #[inline(always)]
    fn contain(self, byte: u8) -> bool {
        let mut found = false;
        for (first, more) in self.0 {
            found |= byte.wrapping_sub(first) <= more;
        }
        found
    }
}

pub(super) struct ByteSet {
    members: [bool; 256],
    /// The same, if a few ranges can say it.
    ranges: Option<Ranges>,
}

impl ByteSet {
    pub fn of(is_member: impl Fn(u8) -> bool) -> Self {
        let members: [bool; 256] = std::array::from_fn(|byte| is_member(byte as u8));
        let (mut runs, mut first) = (Vec::new(), 0);
        for run in members.chunk_by(|a, b| a == b) {
            runs.extend(run[0].then_some((first as u8, (run.len() - 1) as u8)));
            first += run.len();
        }
        let ranges = runs.first().map(|_| Ranges(std::array::from_fn(|i| runs[i % runs.len()])));
        Self { members, ranges: ranges.filter(|ranges| runs.len() <= ranges.0.len()) }
    }

    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.members[usize::from(byte)]
    }

    /// The place of the first byte that is not in the set.
    pub fn first_stranger(&self, bytes: &[u8]) -> Option<usize> {
        let all_known = self.ranges.is_some_and(|ranges| {
            dispatch!(vectors::level(), _ => {
                bytes.iter().fold(0, |strangers, &byte| strangers | u8::from(!ranges.contain(byte)))
            }) == 0
        });
        if all_known { None } else { bytes.iter().position(|&byte| !self.contains(byte)) }
    }

    /// Fills `results` with what `result` makes of each byte and whether it is in the set.
    #[inline]
    pub fn translate<T>(&self, bytes: &[u8], results: &mut [T], result: impl Fn(u8, bool) -> T) {
        let pairs = results.iter_mut().zip(bytes);
        match self.ranges {
            Some(ranges) => dispatch!(vectors::level(), _ => {
                // Stores cannot alias a local copy, which lets the loop run on vectors.
                let local = ranges;
                for (to, &byte) in pairs {
                    *to = result(byte, local.contain(byte));
                }
            }),
            None => pairs.for_each(|(to, &byte)| *to = result(byte, self.contains(byte))),
        }
    }

    /// Sets a row of `mask` to the cells whose byte is in the set.
    pub fn select(&self, bytes: &[u8], mask: &mut Mask, row: usize) {
        match self.ranges {
            Some(ranges) => mask.set_row(row, bytes, move |byte| ranges.contain(byte)),
            None => mask.set_row(row, bytes, |byte| self.contains(byte)),
        }
    }
}
