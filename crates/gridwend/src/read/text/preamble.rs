//! What may come before a grid: titles, and a line that gives its size.

use super::fields::is_number;
use super::{Body, Separator, list, number, table};
use crate::read::lines::Lines;
use crate::read::{Format, Source};
use crate::{Result, Shape};

/// What Markdown puts round a block of code.
pub(super) const FENCE: &str = "```";
const MOST_TITLES: usize = 20;
/// The cells of a line, and the lines, that are looked at to tell a table.
pub(super) const MOST_SAMPLED: usize = 200;

/// One of a text's first lines, or the start of it.
pub(super) struct Sample {
    pub number: usize,
    pub text: String,
}

impl Sample {
    /// Whether it is what a spreadsheet saves for an empty row.
    pub fn is_filler(&self) -> bool {
        self.text.chars().all(|character| " \t,;\"".contains(character))
    }

    /// Its first cells, without empty ones at the end.
    pub fn cells(&self, separator: Separator) -> Vec<&str> {
        let cells = separator.split(self.text.as_bytes()).take(MOST_SAMPLED);
        let mut cells: Vec<_> =
            cells.map(|(_, cell)| str::from_utf8(cell).unwrap_or("?")).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
    }
}

/// The first lines that are not empty.
pub(super) fn sample(source: &Source) -> Result<Vec<Sample>> {
    const LONGEST: usize = 1 << 16;
    const ENOUGH_BYTES: usize = 1 << 13;
    let (mut lines, mut sample, mut bytes) = (Lines::after(source, 0)?, Vec::new(), 0);
    while (sample.len() < 6 || bytes < ENOUGH_BYTES)
        && let Some(line) = lines.next()?
    {
        if !line.bytes.is_empty() {
            let text = String::from_utf8_lossy(&line.bytes[..line.bytes.len().min(LONGEST)]);
            bytes += text.len();
            sample.push(Sample { number: line.number, text: text.into_owned() });
        }
    }
    Ok(sample)
}

pub(super) fn skip_titles(mut body: Body) -> Body {
    for _ in 0..MOST_TITLES {
        let Some(place) = body.sample.iter().position(|line| !line.is_filler()) else { break };
        let (line, rest) = (&body.sample[place], body.after(place + 1));
        let underlines = body.title.is_some() && is_underline(line, rest);
        if list::begins(body) || !(underlines || is_title(line, rest)) {
            break;
        }
        body = Body { title: Some(line), ..rest };
    }
    body
}

/// The first word of three or more different letters that no cell could hold.
pub(super) fn word_in<'a>(text: &'a str, body: Body) -> Option<&'a str> {
    text.split(|character: char| !character.is_alphabetic()).find(|word| {
        let mut letters = word.chars().flat_map(char::to_lowercase);
        let first = letters.next();
        let second = letters.find(|&letter| Some(letter) != first);
        letters.any(|letter| Some(letter) != first && Some(letter) != second)
            && number(word.as_bytes()).is_none()
            && !body.is_symbol(word)
    })
}

fn is_title(line: &Sample, rest: Body) -> bool {
    let Some(next) = rest.sample.iter().find(|line| !line.is_filler()) else { return false };
    if line.text.starts_with(FENCE) {
        return true;
    }
    let has_word = word_in(&line.text, rest).is_some();
    if !(has_word || line.text.starts_with("# ")) {
        return false;
    }
    let separator = Separator::of(rest.sample);
    let (names, cells) = (line.cells(separator), next.cells(separator));
    if !has_word {
        let over_numbers = cells.len() >= 2 && cells.iter().all(|cell| is_number(cell));
        let misfits =
            names.len() != cells.len() && !rest.sample.iter().any(|it| it.text.contains('#'));
        return over_numbers && (misfits || table::is_comment(line.text.as_bytes(), rest));
    }
    let mostly_numbers =
        |cells: &[&str]| 2 * cells.iter().filter(|cell| is_number(cell)).count() >= cells.len();
    let is_table_row =
        names.len() == cells.len() && mostly_numbers(&names) && mostly_numbers(&cells);
    let is_digit_row = line.text.len() == next.text.len()
        && 2 * line.text.bytes().filter(u8::is_ascii_digit).count() > line.text.len();
    let recurs = |character: char| {
        rest.is_symbol(character.encode_utf8(&mut [0; 4]))
            || rest.sample.iter().any(|line| line.text.contains(character))
    };
    let [row, next_row] = [line, next].map(|line| line.text.trim_end());
    let is_maze_row = (line.text.chars().count() == next.text.chars().count()
        || row.chars().count() == next_row.chars().count())
        && row.chars().all(recurs);
    // A header over an index column begins with an empty name; the table reader knows it.
    let is_header =
        names.iter().rposition(|name| name.is_empty()) == Some(0) && names.len() == cells.len();
    !(is_table_row || is_digit_row || is_maze_row || is_header)
}

fn is_underline(line: &Sample, rest: Body) -> bool {
    ['=', '-'].into_iter().any(|rule| {
        line.text.trim().chars().all(|character| character == rule)
            && !rest.sample.iter().any(|line| line.text.contains([rule, '|']))
    })
}

/// A line of one or two whole numbers.
pub(super) struct Size {
    numbers: Vec<usize>,
    /// Whether it would pass for a row of what follows.
    pub could_be_row: bool,
}

impl Size {
    pub fn is_that_of(&self, shape: Shape) -> bool {
        let (rows, cols) = (shape.rows(), shape.cols());
        match self.numbers[..] {
            [side] => side == rows && (side == cols || !self.could_be_row),
            _ => self.numbers == [rows, cols] || self.numbers == [cols, rows],
        }
    }
}

/// The place in the sample of a first line that may be a size.
pub(super) fn size_line(body: Body) -> Option<(usize, Size)> {
    const MOST_DIGITS: usize = 6;
    let mut filled = body.sample.iter().enumerate().filter(|(_, line)| !line.is_filler());
    let ((mut place, line), (below, mut next)) = (filled.next()?, filled.next()?);
    let whole = |word: &str| {
        let plain = word.len() <= MOST_DIGITS && !word.starts_with(['0', '+']);
        word.parse().ok().filter(|_| plain)
    };
    let parts =
        line.words().flat_map(|word| word.split(['x', 'X', '×'])).filter(|it| !it.is_empty());
    let mut numbers: Vec<usize> = parts.take(3).map(whole).collect::<Option<_>>()?;
    // The rows and the columns may have a line each, above rows that are longer.
    if let ([_], Some(cols), Some((_, row))) =
        (&numbers[..], whole(next.text.trim()), filled.next())
        && row.text.len() > next.text.len().max(line.text.len())
    {
        (place, next) = (below, row);
        numbers.push(cols);
    }
    let same_width = line.text.len() == next.text.len()
        || line.text.trim_end().len() == next.text.trim_end().len();
    let is_spreadsheet = body.format == Some(Format::Table) || line.text.contains([',', ';', '\t']);
    let same_count = line.words().count() == next.words().count()
        && next.words().any(|word| number(word.as_bytes()).is_some());
    let could_be_row = same_width || same_count && numbers.len() == 2;
    // Spreadsheets do not save sizes: in one, a line as long as the rest is a row.
    let plausible = matches!(numbers.len(), 1 | 2) && !(is_spreadsheet && same_count);
    plausible.then_some((place, Size { numbers, could_be_row }))
}
