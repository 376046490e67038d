//! Tables with separators: CSV, TSV and spaced numbers, with or without a header and an index.

use super::cells::{Cells, EMPTY};
use super::fields::is_number;
use super::preamble::MOST_SAMPLED;
use super::{Body, Parsed, Sample, Separator, number};
use crate::Result;
use crate::read::Header;

/// Whether text of no stated format is a table: a sound one, or one with a fault to point out.
pub(super) fn looks_like_one(body: Body) -> bool {
    let separator = Separator::of(body.sample);
    let is_cell = |cell: &str| is_number(cell) || body.is_symbol(cell);
    let rows = body.sample.iter().filter(|line| !line.is_filler());
    // Mazes are settled here, on their first few characters.
    let is_maze_row = |line: &Sample| {
        let mut cells = separator.split(line.text.as_bytes()).take(MOST_SAMPLED);
        cells.any(|(_, cell)| cell.len() > 1 && cell.contains(&b'#'))
    };
    let punctuated = !matches!(separator, Separator::Spaces | Separator::Byte(b'|'));
    if !punctuated && rows.clone().any(is_maze_row) {
        return false;
    }
    let rows: Vec<_> = rows.take(MOST_SAMPLED).map(|line| line.cells(separator)).collect();
    let sound = rows.iter().filter(|row| row.iter().all(|cell| cell.is_empty() || is_cell(cell)));
    let widths: Vec<usize> = sound.map(Vec::len).filter(|&width| width >= 2).collect();
    let alike = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let most_alike = widths.iter().map(alike).max().unwrap_or(0);
    let numbers = rows.iter().flatten().filter(|cell| is_number(cell)).count();
    let mostly_numbers = 2 * numbers >= rows.iter().flatten().count();
    let is_faulty_table = mostly_numbers && (punctuated || 2 * most_alike >= rows.len());
    numbers > 0 && (most_alike == rows.len() || is_faulty_table)
}

/// Where a table's cells begin.
#[derive(Default)]
struct Layout {
    has_header: bool,
    /// Empty columns on the left.
    margin: usize,
    has_index: bool,
    note: Option<&'static str>,
}

impl Layout {
    fn of(body: Body, separator: Separator) -> Self {
        let rows = body.sample.iter().filter(|line| !line.is_filler());
        let mut rows: Vec<_> = rows.map(|line| line.cells(separator)).collect();
        let indent = |row: &Vec<&str>| row.iter().take_while(|cell| cell.is_empty()).count();
        let margin =
            if keeps_empty_cells(body) { 0 } else { rows.iter().map(indent).min().unwrap_or(0) };
        rows.iter_mut().for_each(|row| drop(row.drain(..margin)));
        let plain = Self { margin, ..Self::default() };
        let Some((first, rest)) = rows.split_first() else { return plain };
        let has_header = match body.options.header {
            Some(answer) => answer == Header::Yes,
            None => !rest.is_empty() && is_header(body, first, rest),
        };
        let title =
            body.title.filter(|_| separator != Separator::Spaces && body.options.header.is_none());
        let title =
            title.map(|line| line.cells(separator)).filter(|names| names.len() == first.len());
        let (names, rows) = match &title {
            _ if has_header => (first, rest),
            Some(names) => (names, &rows[..]),
            None if body.options.header.is_none()
                && first.len() >= 4
                && counts_from(first) == Some(0) =>
            {
                let note = "the first row counts up as a header would (`--header yes` skips it)";
                return Self { note: Some(note), ..plain };
            }
            None => return plain,
        };
        let labels: Vec<&str> = rows.iter().filter_map(|row| row.first().copied()).collect();
        let corner = names.first().copied().unwrap_or_default();
        let has_index = corner.is_empty()
            || rows.first().is_some_and(|row| row.len() == names.len() + 1)
            || !is_number(corner) && labels.len() >= 3 && counts_from(&labels).is_some();
        let note = match (has_header, has_index) {
            (_, true) => Some("the header row and the index column are not cells"),
            (true, false) => Some("the first row is a header (`--header no` keeps it)"),
            (false, false) => None,
        };
        Self { has_header, margin, has_index, note }
    }
}

/// The first of these cells, if they count up from 0 or 1.
fn counts_from(cells: &[&str]) -> Option<usize> {
    (0..=1).find(|&first| {
        cells.iter().zip(first..).all(|(cell, count)| number(cell.as_bytes()) == Some(count as f64))
    })
}

fn is_header(body: Body, row: &[&str], rest: &[Vec<&str>]) -> bool {
    let next = &rest[0];
    let Some((&corner, names)) = row.split_first() else { return false };
    let distinct = names.iter().enumerate().all(|(at, name)| !row[..=at].contains(name));
    let all_words = |names: &[&str]| {
        names.iter().all(|name| name.starts_with(char::is_alphabetic) && !is_number(name))
            && !names.iter().all(|name| body.is_symbol(name))
    };
    let first_label = next.first().copied().unwrap_or_default();
    if corner.is_empty() {
        let numbered_alike =
            |first: usize| first == 0 || !is_number(first_label) || first_label == "1";
        let named = !names.iter().any(|name| is_number(name) || name.is_empty());
        // Where empty cells are cells, only pandas' own names are sure to be names.
        return distinct
            && !first_label.is_empty()
            && (counts_from(names).is_some_and(numbered_alike)
                || named && !keeps_empty_cells(body));
    }
    // Pandas' names for columns count from 0. So may costs, but then the next row rises too.
    let counts = counts_from(row) == Some(0);
    let value = |cell: &&str| number(cell.as_bytes());
    let explained = body.options.zero.is_some() || !body.options.wall.is_empty();
    let rises = next.iter().map(value).is_sorted() && next.first().and_then(value) > Some(0.0);
    let unlike_costs = row.len() >= 5 && !(explained && (rises || keeps_empty_cells(body)));
    let over_walls = row.len() == 4
        && !keeps_empty_cells(body)
        && rest.iter().flatten().all(|cell| value(cell).is_none_or(|it| it.abs() <= 1.0));
    let over_index = row.len() >= 2 && row.len() + 1 == next.len() && first_label == "0";
    let named_index = names.len() >= 2
        && !is_number(corner)
        && !body.is_symbol(corner)
        && counts_from(names) == Some(0)
        && first_label == "0";
    counts && (unlike_costs || over_walls || over_index)
        || named_index
        || distinct && row.len() >= 2 && all_words(row)
}

/// Whether a line is `# ` and then a word that no cell could hold, as `numpy.savetxt` writes.
pub(super) fn is_comment(line: &[u8], body: Body) -> bool {
    line.strip_prefix(b"# ").is_some_and(|text| {
        let is_word = |word: &str| word.starts_with(char::is_alphabetic) && !is_number(word);
        let text = String::from_utf8_lossy(text);
        text.split([' ', '\t', ',', ';']).any(|word| is_word(word) && !body.is_symbol(word))
    })
}

fn keeps_empty_cells(body: Body) -> bool {
    body.is_symbol(EMPTY) || body.is_symbol("")
}

pub(super) fn parse(body: Body) -> Result<Parsed> {
    let separator = Separator::of(body.sample);
    let (mut layout, keeps_empty) = (Layout::of(body, separator), keeps_empty_cells(body));
    let mut cells = Cells::new(body, separator == Separator::Byte(b';'));
    let (mut lines, mut empty_row) = (body.lines()?, None);
    while let Some(line) = lines.next()? {
        let mut row = separator.split(line.bytes);
        if line.bytes.iter().all(|&byte| byte == b' ') || is_comment(line.bytes, body) {
            continue;
        }
        if !keeps_empty && row.clone().all(|(_, cell)| cell.is_empty()) {
            let fault = || {
                line.error("an empty row inside the table; remove it, or say `--wall empty` or `--floor empty`")
            };
            empty_row = empty_row.or_else(|| (cells.rows() > 0).then(fault));
            continue;
        }
        if let Some(error) = empty_row {
            return Err(error);
        }
        if std::mem::take(&mut layout.has_header) {
            continue;
        }
        if let Some((at, _)) = row.by_ref().take(layout.margin).find(|cell| !cell.1.is_empty()) {
            return Err(line.error_at(at, "this row begins left of those above it"));
        }
        // Empty cells at the end of a line are only trailing separators.
        let mut gap = None;
        for (at, cell) in row.skip(layout.has_index.into()) {
            if cell.is_empty() && !keeps_empty {
                gap.get_or_insert(at);
                continue;
            }
            if let Some(at) = gap {
                cells.push(line, at, b"")?;
            }
            cells.push(line, at, cell)?;
        }
        cells.end_row(line)?;
    }
    cells.finish(layout.note)
}
