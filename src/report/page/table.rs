//! Tables, and how they are cut to the width of a terminal or of a page.

use std::iter::repeat_n;

use super::Kind;
use crate::outcome::Quantity;
use crate::report::numerals::figure;
use crate::report::wording::{printable, wrap};

/// Columns of words are not squeezed below this width.
const NARROWEST_WORDS: usize = 18;

/// A space as wide as a digit, which stands for a place that bounds leave open.
pub(in crate::report) const OPEN_PLACE: char = '\u{2007}';

/// Columns of equal length. The first one names the rows.
pub(in crate::report) struct Table {
    pub columns: Vec<Column>,
    /// A size, not negative, for each row of a bar chart; or none.
    pub bars: Vec<f64>,
}

#[derive(Clone)]
pub(in crate::report) struct Column {
    pub heading: String,
    pub kind: Kind,
    pub cells: Vec<String>,
}

/// The width that a format has for a table, in units of one digit.
pub(in crate::report) struct Room {
    pub width: usize,
    /// Between two columns.
    pub gap: usize,
    /// Whether a number too long for a line goes on in the next row. If not, it sticks out.
    pub breaks_figures: bool,
    pub measure: fn(&str) -> usize,
}

/// Some of a table's columns, with the cells broken into lines.
pub(in crate::report) struct Part {
    pub kinds: Vec<Kind>,
    pub head: Vec<Vec<String>>,
    /// For each row of the table, its lines; for each line, a string per column.
    pub rows: Vec<Vec<Vec<String>>>,
}

impl Column {
    pub(super) fn words(heading: &str, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        let cells = cells.into_iter().map(|cell| printable(&cell.to_string())).collect();
        Self { heading: printable(heading), kind: Kind::Words, cells }
    }

    pub(super) fn figures(heading: &str, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { kind: Kind::Figures, ..Self::words(heading, cells) }
    }

    /// Decimals whose points line up, even where bounds settle fewer places of some.
    pub(super) fn decimals<'a>(
        heading: &str,
        quantities: impl IntoIterator<Item = &'a Quantity>,
        places: u32,
    ) -> Self {
        let places_of = |cell: &String| {
            let (_, digits) = cell.split_once('.')?;
            digits.bytes().all(|digit| digit.is_ascii_digit()).then_some(digits.len())
        };
        let mut cells: Vec<_> = quantities.into_iter().map(|each| figure(each, places)).collect();
        let most = cells.iter().filter_map(places_of).max().unwrap_or(0);
        for cell in &mut cells {
            cell.extend(repeat_n(OPEN_PLACE, places_of(cell).map_or(0, |own| most - own)));
        }
        Self::figures(heading, cells)
    }

    /// The column, unless a cell is longer than `most`. No cell after that one is computed.
    pub(super) fn if_short(
        heading: &str,
        cells: impl Iterator<Item = String>,
        most: usize,
    ) -> Option<Self> {
        let short: Option<Vec<_>> =
            cells.map(|cell| (cell.len() <= most).then_some(cell)).collect();
        short.map(|cells| Self::figures(heading, cells))
    }

    pub(super) fn width(&self, measure: fn(&str) -> usize) -> usize {
        self.cells.iter().chain([&self.heading]).map(|cell| measure(cell)).max().unwrap_or(0)
    }
}

impl Table {
    /// Drops the columns that have nothing in them.
    pub(super) fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        let has_content = |column: &Column| column.cells.iter().any(|cell| !cell.is_empty());
        Self { columns: columns.into_iter().filter(has_content).collect(), bars: Vec::new() }
    }

    pub(super) fn with_bars(self, bars: impl Iterator<Item = f64>) -> Self {
        let bars: Vec<f64> = bars.collect();
        let can_be_drawn = bars.iter().all(|size| size.is_finite() && *size >= 0.0);
        if can_be_drawn { Self { bars, ..self } } else { self }
    }

    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// The table as parts that fit the room, to be set one below the other.
    /// Each repeats the first column.
    pub fn fit(&self, room: &Room) -> Vec<Part> {
        let widths = self.widths(room);
        let Some(&key_width) = widths.first() else { return Vec::new() };
        let mut groups = vec![vec![0]];
        let mut used = key_width;
        for (index, width) in widths.iter().enumerate().skip(1) {
            used += room.gap + width;
            match groups.last_mut() {
                Some(group) if used <= room.width || group.len() == 1 => group.push(index),
                _ => {
                    groups.push(vec![0, index]);
                    used = key_width + room.gap + width;
                }
            }
        }
        groups.iter().map(|group| self.part(group, &widths, room)).collect()
    }

    fn widths(&self, room: &Room) -> Vec<usize> {
        let mut widths: Vec<usize> = Vec::new();
        for column in &self.columns {
            let most = widths.first().map_or(room.width / 2, |key| room.width - room.gap - key);
            let may_break = column.kind == Kind::Words || room.breaks_figures || widths.is_empty();
            let natural = column.width(room.measure);
            widths.push(if may_break { natural.min(most) } else { natural });
        }
        let gaps = room.gap * widths.len().saturating_sub(1);
        while widths.iter().sum::<usize>() + gaps > room.width {
            let widest = (widths.iter_mut().zip(&self.columns))
                .filter(|(width, column)| column.kind == Kind::Words && **width > NARROWEST_WORDS)
                .map(|(width, _)| width)
                .max();
            let Some(width) = widest else { break };
            *width -= 1;
        }
        widths
    }

    fn part(&self, group: &[usize], widths: &[usize], room: &Room) -> Part {
        let lines = |cell: &dyn Fn(&Column) -> &str| {
            let cells: Vec<_> = (group.iter())
                .map(|&index| break_cell(cell(&self.columns[index]), widths[index], room))
                .collect();
            let line = |line| {
                let piece = |cell: &Vec<String>| cell.get(line).cloned().unwrap_or_default();
                cells.iter().map(piece).collect()
            };
            (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
        };
        Part {
            kinds: group.iter().map(|&index| self.columns[index].kind).collect(),
            head: lines(&|column| &column.heading),
            rows: (0..self.row_count()).map(|row| lines(&|column| &column.cells[row])).collect(),
        }
    }
}

fn break_cell(cell: &str, width: usize, room: &Room) -> Vec<String> {
    let fits = |line: &String| (room.measure)(line) <= width;
    let whole = vec![cell.to_owned()];
    if whole.iter().all(fits) {
        return whole;
    }
    // Among many digits a slash is hard to find, unless it ends a line.
    if let Some((above, below)) = cell.split_once('/').filter(|(above, below)| {
        [above, below].iter().all(|digits| digits.ends_with(|last: char| last.is_ascii_digit()))
    }) {
        return [break_cell(&format!("{above}/"), width, room), break_cell(below, width, room)]
            .concat();
    }
    // The measure may find letters wider than a terminal does.
    let mut tries = (1..=width).rev().map(|columns| wrap(cell, columns));
    tries.find(|lines| lines.iter().all(fits)).unwrap_or(whole)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Interval;

    #[test]
    fn the_points_of_decimals_line_up() {
        let between = |lower: &str, upper: &str| {
            Quantity::Enclosed(Interval {
                lower: lower.parse().unwrap(),
                upper: upper.parse().unwrap(),
            })
        };
        let bounds =
            [between("1/3", "1/3"), between("1231/10000", "1234/10000"), between("0", "1/1000000")];
        let cells = Column::decimals("chance", &bounds, 4).cells;
        assert_eq!(cells, ["0.3333", &format!("0.123{OPEN_PLACE}"), "≤ 1.0e-6"]);
    }

    #[test]
    fn a_broken_fraction_ends_a_line_with_its_slash() {
        let room = Room { width: 80, gap: 2, breaks_figures: true, measure: str::len };
        assert_eq!(break_cell("1234567/890123", 5, &room), ["12345", "67/", "89012", "3"]);
    }
}
