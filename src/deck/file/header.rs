//! Finding a table's header, and what its columns are for.

use super::squeezed;
use crate::deck::limits;
use crate::error::{Error, Result};
use crate::input::{Separator, fold, quoted, split_rows_by};

/// The header is among the first so many lines with something on them.
const SEARCHED_LINES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Name,
    Count,
    Rank,
    Suit,
    Tags,
    Board,
}

/// The headings that give a column its role, the plainest first.
const ROLES: [(Role, &[&str]); 6] = [
    (Role::Name, &["name", "card name", "cardname", "card", "名称", "牌名"]),
    (Role::Count, &["count", "qty", "quantity", "copies", "数量", "张数"]),
    (Role::Rank, &["rank", "点数"]),
    (Role::Suit, &["suit", "花色"]),
    (Role::Tags, &["tags", "tag", "标签"]),
    (Role::Board, &["board", "section"]),
];

/// The role of a heading, and its place among that role's headings.
fn role(heading: &str) -> Option<(Role, usize)> {
    let heading = fold(&heading.replace(['_', '-'], " "));
    let heading = heading.trim_end_matches('.');
    ROLES
        .iter()
        .find_map(|(role, names)| Some((*role, names.iter().position(|&name| name == heading)?)))
}

/// The number of the header's line, and the separator on it. A deck list has none.
pub(super) fn find(text: &str) -> Option<(usize, Separator)> {
    use Separator::{Comma, Pipe, Semicolon, Tab, Whitespace};
    let lines = || {
        let filled = (1..).zip(text.lines()).filter(|(_, line)| line.contains(char::is_alphabetic));
        filled.take(SEARCHED_LINES)
    };
    let marked = lines().find_map(|(number, line)| {
        let separator =
            [Comma, Semicolon, Tab, Pipe].into_iter().find(|&by| is_header(line, by))?;
        Some((number, separator))
    });
    // Words apart by spaces could be any sentence, so they count only before the first card.
    let starts_with = |line: &str, test: fn(char) -> bool| line.trim_start().starts_with(test);
    marked.or_else(|| {
        lines()
            .take_while(|(_, line)| !starts_with(line, char::is_numeric))
            .find(|(_, line)| starts_with(line, char::is_alphabetic) && is_header(line, Whitespace))
            .map(|(number, _)| (number, Whitespace))
    })
}

fn is_header(line: &str, separator: Separator) -> bool {
    let Ok(table) = split_rows_by(line, separator) else { return false };
    let cells = table.rows.iter().flat_map(|row| &row.cells);
    let roles: Vec<Role> = cells.filter_map(|cell| Some(role(cell)?.0)).collect();
    let has = |role| roles.contains(&role);
    has(Role::Count) && (has(Role::Name) || (has(Role::Rank) && has(Role::Suit)))
}

/// Where each column is.
pub(super) struct Header {
    pub name: Option<usize>,
    pub count: usize,
    pub rank: Option<usize>,
    pub suit: Option<usize>,
    pub tags: Option<usize>,
    /// Says whether a row is in the main deck.
    pub board: Option<usize>,
    /// The other columns that have a heading.
    pub others: Vec<(usize, String)>,
    /// The columns up to the last with a heading.
    pub width: usize,
}

impl Header {
    pub fn read(cells: &[String]) -> Result<Self> {
        let named: Vec<(usize, &String)> =
            cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).collect();
        limits::COLUMNS.check(named.len())?;
        refuse_repeats(&named)?;
        let [name, count, rank, suit, tags, board] = ROLES.map(|(wanted, _)| {
            let fitting = named.iter().filter_map(|&(index, cell)| {
                role(cell).filter(|&(role, _)| role == wanted).map(|(_, place)| (place, index))
            });
            fitting.min().map(|(_, index)| index)
        });
        let taken = [name, count, rank, suit, tags, board];
        let others = named.iter().filter(|(index, _)| !taken.contains(&Some(*index)));
        Ok(Self {
            name,
            count: count.ok_or_else(|| Error::bad_input("there is no column `count`; add one"))?,
            rank,
            suit,
            tags,
            board,
            others: others.map(|&(index, cell)| (index, squeezed(cell))).collect(),
            width: named.last().map_or(0, |(index, _)| index + 1),
        })
    }
}

fn refuse_repeats(named: &[(usize, &String)]) -> Result<()> {
    let is_count = |cell| matches!(role(cell), Some((Role::Count, _)));
    for (place, (_, later)) in named.iter().enumerate() {
        limits::LETTERS.check(later.chars().count())?;
        for (_, earlier) in &named[..place] {
            if fold(earlier) == fold(later) || (is_count(earlier) && is_count(later)) {
                return Err(Error::bad_input(format!(
                    "the columns {} and {} mean the same; remove or rename one",
                    quoted(earlier),
                    quoted(later)
                )));
            }
        }
    }
    Ok(())
}
