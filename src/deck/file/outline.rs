//! Which lines of a deck list are cards, and which are headings.

use lazy_regex::{regex_captures, regex_is_match};

use super::card_line::{self, after_sideboard_mark, spaced_card};
use super::doubts::Doubt;
use super::entry::{CardEntry, on_line};
use super::heading::{self, ListHeading, Remark, Zone};
use crate::budget::Meter;
use crate::deck::limits::{self, digits};
use crate::error::Result;
use crate::input::fold;

/// What a line takes beside its text, as a card with its heading and its doubts.
const BYTES_PER_LINE: usize = 600;

/// A line with something on it.
pub(super) struct ListLine<'a> {
    pub number: usize,
    pub text: &'a str,
    /// Whether it is the first, or an empty line is above it.
    pub starts_block: bool,
    /// A line with neither of these is text that has no meaning yet.
    pub remark: Option<Remark<'a>>,
    pub card: Option<CardEntry>,
}

impl<'a> ListLine<'a> {
    pub fn heading(&self) -> Option<ListHeading<'a>> {
        if let Some(Remark::Heading(heading)) = self.remark { Some(heading) } else { None }
    }
}

/// The first heading of the main deck, with the number of its line.
pub(super) fn main_heading<'a>(lines: &[ListLine<'a>]) -> Option<(usize, ListHeading<'a>)> {
    let mut headings = lines.iter().filter_map(|line| Some((line.number, line.heading()?)));
    headings.find(|(_, heading)| heading::zone(heading.text) == Some(Zone::Main))
}

/// The list with each card as `4 Island`, where only the whole shows another way to write them.
pub(super) fn in_usual_form(text: &str, meter: &Meter) -> Result<String> {
    fn costed(line: &str) -> Option<(&str, &str, &str)> {
        line.starts_with("# ").then(|| regex_captures!(r"^# ([0-9]+)x \([^)]*\) (.*)", line))?
    }
    meter.hold_more(2 * text.len())?;
    let lines = || text.lines().map(without_decoration);
    let bare = || lines().filter(|line| !line.is_empty() && !line.starts_with(['#', '!']));
    // A `.ydk` has passcodes alone, and Hearthstone has `# 2x (1) Spark` around a deck code.
    let has_passcodes =
        bare().all(|it| digits(it).is_some()) && lines().any(|it| fold(it) == "#main");
    let has_costs = bare().all(|it| !it.contains(' ')) && lines().any(|it| costed(it).is_some());
    let has_spaced =
        bare().any(|it| !it.starts_with(char::is_numeric) && spaced_card(it).is_some());
    let usual = |line: &str| {
        meter.spend(1000 + line.len())?;
        limits::LINE.check(line.len())?;
        let is_spaced = || line.split(" #").next().and_then(spaced_card).is_some();
        Ok(match digits(line) {
            _ if has_costs => {
                costed(line).map_or("\n".into(), |it| format!("{}x {}\n", it.1, it.2))
            }
            Some(passcode) if has_passcodes => format!("1x {passcode}\n"),
            _ if has_spaced && is_spaced() => format!("1x {line}\n"),
            _ => format!("{line}\n"),
        })
    };
    lines().map(usual).collect()
}

/// A spreadsheet adds empty cells to a line, and quotes around one with a comma. A web page adds
/// a bullet.
fn without_decoration(line: &str) -> &str {
    let line = line.trim().trim_end_matches([',', ';']);
    let line = line.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(line).trim();
    let item = line.strip_prefix(['-', '*', '•']).and_then(|rest| rest.strip_prefix(' '));
    item.filter(|item| item.starts_with(char::is_numeric)).unwrap_or(line)
}

/// `has_choice` says that sections were asked for.
pub(super) fn lines<'a>(
    text: &'a str,
    has_choice: bool,
    doubts: &mut Vec<Doubt>,
    meter: &Meter,
) -> Result<Vec<ListLine<'a>>> {
    let (mut lines, mut cards, mut in_about) = (Vec::<ListLine>::new(), 0, false);
    for (number, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.is_empty()) {
        meter.spend(2000 * text.len())?;
        meter.hold_more(BYTES_PER_LINE + 8 * text.len())?;
        let starts_block = lines.last().is_none_or(|last| last.number + 1 < number);
        let remark = heading::read(text).filter(|_| after_sideboard_mark(text).is_none());
        let card = remark.is_none().then(|| card_line::read(text, number).ok()).flatten();
        let mut line = ListLine { number, text, starts_block, remark, card };
        // An `About` block describes the deck, and ends where its cards or their zone begin.
        let is_zone = line.heading().is_some_and(|it| heading::zone(it.text).is_some());
        in_about &= !starts_block && !is_zone && !text.starts_with(char::is_numeric);
        in_about |= line.heading().is_some_and(|it| it.mark == heading::ABOUT);
        if in_about {
            (line.remark, line.card) = (Some(Remark::Comment(None)), None);
        }
        cards += usize::from(line.card.is_some());
        limits::LINES.check(cards)?;
        lines.push(line);
    }
    settle_text(&mut lines, has_choice, doubts, meter)?;
    settle_counted_types(&mut lines, doubts, meter).map(|()| lines)
}

/// Takes each line that has no count as a heading, or skips it, if its place allows either.
fn settle_text(
    lines: &mut [ListLine],
    has_choice: bool,
    doubts: &mut Vec<Doubt>,
    meter: &Meter,
) -> Result<()> {
    let (main, is_card) = (main_heading(lines), |line: &ListLine| line.card.is_some());
    let first = lines.iter().position(is_card).unwrap_or(lines.len());
    let last = lines.iter().rposition(is_card).unwrap_or(lines.len());
    let end = (last + 1..lines.len()).find(|&it| lines[it].starts_block).unwrap_or(lines.len());
    for index in 0..lines.len() {
        let ListLine { number, text, starts_block, remark: None, card: None } = lines[index] else {
            continue;
        };
        meter.spend(2000 * text.len())?;
        // Such as `Format: Casual`.
        let label = regex_captures!(r"^[^\s:：=]*(?:\s+[^\s:：=]+)?\s*[:：=]\s*(.*)", text);
        let is_label = label.is_some_and(|(_, value)| digits(value).is_none())
            && (!(first..=last).contains(&index) || fold(text).starts_with("name: "));
        let has_count = regex_is_match!(r"^-*\d", text)
            || after_sideboard_mark(text).is_some()
            || !is_label && card_line::last_count(text).is_some();
        let heads_cards = starts_block && lines.get(index + 1).is_some_and(is_card);
        let is_margin =
            main.is_some_and(|(main, _)| number < main && index < first || index >= end);
        if !has_count && !is_label && heads_cards && (has_choice || main.is_some()) {
            let mark = main.map(|(_, main)| main.mark).filter(|&mark| mark == ":").unwrap_or("");
            lines[index].remark = Some(Remark::Heading(ListHeading { text, mark, count: None }));
        } else if !has_count && (is_label || is_margin) {
            doubts.push(Doubt::new(number, text, "no card, and skipped; a card has a count"));
        } else {
            card_line::read(text, number).map_err(on_line(number))?;
        }
    }
    Ok(())
}

/// `20 LANDS` is a heading if the cards under it add up to its number, and that is no accident:
/// it stands out in capitals, names a board, or another such line adds up too.
fn settle_counted_types(
    lines: &mut [ListLine],
    doubts: &mut Vec<Doubt>,
    meter: &Meter,
) -> Result<()> {
    let mut found = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        meter.spend(200 * line.text.len())?;
        let (count, text) = line.text.split_once(' ').unwrap_or_default();
        // `Side` may well be a card.
        let is_board = regex_is_match!("^..+deck$|board$", &heading::joined(text))
            && heading::zone(text).is_some();
        if digits(count) > Some(0) && (is_board || heading::names_types(text)) {
            found.push((
                index,
                ListHeading { text: text.trim(), mark: "", count: digits(count) },
                is_board,
            ));
        }
    }
    let ends = found.iter().skip(1).map(|next| next.0).chain([lines.len()]);
    let judge = |(&(index, heading, is_board), end): (&(usize, ListHeading, bool), usize)| {
        let (under, mut sum) = (&lines[index + 1..end], 0);
        for (line, card) in under.iter().map_while(|line| Some((line, line.card.as_ref()?))) {
            sum += if line.starts_block && Some(sum) == heading.count { break } else { card.count };
        }
        let is_small = |line: &ListLine| line.text.contains(char::is_lowercase);
        (
            Some(sum) == heading.count,
            is_board || !is_small(&lines[index]) && under.iter().any(is_small),
        )
    };
    let signs: Vec<(bool, bool)> = found.iter().zip(ends).map(judge).collect();
    let are_several = signs.iter().filter(|(adds_up, _)| *adds_up).count() > 1;
    for ((index, heading, _), (adds_up, stands_out)) in found.into_iter().zip(signs) {
        let line = &mut lines[index];
        let mut reading = "a card; if it is a heading, put `//` before it";
        if adds_up && (stands_out || are_several) {
            (line.remark, line.card) = (Some(Remark::Heading(heading)), None);
            reading = "a heading, as the cards under it add up to it; if it is a card, \
                       write `x` after its count";
        }
        doubts.extend((adds_up || stands_out).then(|| Doubt::new(line.number, line.text, reading)));
    }
    Ok(())
}
