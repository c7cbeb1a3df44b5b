//! One card of a deck list: `4x Lightning Bolt (M10) 146 *F* #Burn`.

use lazy_regex::{regex, regex_captures, regex_is_match};

use super::cell;
use super::entry::{CardEntry, Doubt};
use super::zone::{self, Zone};
use crate::base::error::{Error, Result};
use crate::deck::limits::{self, digits};
use crate::deck::playing;
use crate::input::{NUMBER_WORDS, Separator, fold, quoted};

pub(super) const SET: &str = "a set, and dropped; a tag starts with `#`";
pub(super) const COPIES: &str =
    "several cards; if the number is part of a name, put `1x` before it";
const GROUP: &str = "part of the name; if it is part of the count, remove the space before it";
const JOINED: &str = "part of the name; if it is another card, put it on a line of its own";
const HASH: &str = "part of the name; if it is a comment, start it with a word";
const NO_HEADER: &str =
    "looks like a row of a table, but no header has the columns `name` and `count`; add them";

/// What follows `SB:`, if the line starts so.
pub(super) fn after_sideboard_mark(line: &str) -> Option<&str> {
    let rest = line.get(..3).filter(|start| start.eq_ignore_ascii_case("sb:")).map(|_| &line[3..]);
    rest.map(str::trim_start).filter(|rest| rest.contains(char::is_alphabetic))
}

pub(super) fn read(line: &str, number: usize) -> Result<CardEntry> {
    let marked = after_sideboard_mark(line);
    let zone = if marked.is_some() { Zone::Sideboard } else { Zone::Main };
    let mut card = CardEntry { line: number, zone, ..CardEntry::default() };
    let text = take_tags(&mut card, marked.unwrap_or(line));
    let (count, rest) = split_count(text).ok_or_else(|| no_count(text))?;
    let name = take_printing(&mut card, rest);
    let refuse = |fault: &str| Err(Error::bad_input(format!("{} {fault}", quoted(line))));
    if name.is_empty() {
        return refuse("has no name; write a card such as `4 Island`");
    } else if name.contains('\t') {
        return refuse(NO_HEADER);
    } else if regex_is_match!(
        r"[,;] [0-9]+[xX×]* | [0-9]+[x×] ?[A-Za-z]| [x×][0-9]+[,;]? |(?: [0-9]{1,2} [A-Za-z][a-z].*){2}",
        name
    ) {
        return refuse("looks like several cards; put each on a line of its own, or use a table");
    } else if regex_is_match!(r"^[0-9]+ .* X[0-9]+$| \(?[x×] ?[0-9]+\)?$", text)
        && text.ends_with(name)
        && !text.starts_with(name)
    {
        return refuse(
            "has a count at both ends; put the count first, as in `3x 7 Hills`, or use a table",
        );
    }
    let group = regex_captures!(r"^[0-9]+\s+([0-9]{3})\s", text).filter(|it| it.1 != "000");
    if let Some((_, group)) = group {
        card.doubt(group, GROUP);
    }
    if let Some((_, rest)) = regex_captures!(r"[^#] ([0-9]{1,2} [A-Za-z][a-z].*)", name) {
        card.doubt(rest, JOINED);
    }
    if let Some(start) = name.find(" # ") {
        card.doubt(&name[start + 1..], HASH);
    }
    // As in `10 S`, `2 of Cups` and `2024 World Championship`.
    let is_named = || regex_is_match!("^(?:[0-9]+ (?:of|de|di) |(?:19|20)[0-9][1-9] )", text);
    if count > 1 && (spaced_card(line).is_some() || is_named()) {
        card.doubt(text, COPIES);
    }
    limits::CARDS.check(count)?;
    Ok(CardEntry { name: spaced_card(name).unwrap_or_else(|| name.into()), count, ..card })
}

/// The playing card that `K S` or `10 hearts` would be.
pub(super) fn spaced_card(text: &str) -> Option<String> {
    let (rank, suit) = text.split_once(char::is_whitespace).filter(|(rank, _)| rank.len() <= 2)?;
    let rank = playing::RANKS[playing::rank(&fold(rank))?];
    Some(playing::card_name(rank, playing::suit(&fold(suit))?))
}

/// Reads `4 Island`, `4x Island`, `4 x Island`, `x4 Island`, `(4) Island`, `Island x4`, and a
/// playing card alone. No name starts with `000`, so a space before that sets off thousands.
fn split_count(text: &str) -> Option<(u64, &str)> {
    let folded = fold(text);
    let is_joker = playing::joker(&folded).is_some() && !folded.contains(char::is_numeric);
    // The 2 of `2 of spades` is no count.
    if is_joker || playing::card(&folded).is_some() {
        return Some((1, text));
    }
    // `1)` numbers a line.
    if text.split_once(')').is_some_and(|(number, _)| digits(number).is_some()) {
        return None;
    }
    let first = regex!(r"^[xX×(\[]?(\S+?(?:\s+000)*)[xX×)\]]?(?:$|\s+(?:[x×|–-] \s*)?(.*))");
    let (glued, last) = (
        regex!("^([0-9]+)[x×]([A-Z].*)"),
        regex!(r"^(.*?)(?:\s+\(?(?:X|x ?)|\s*× ?)([0-9]+(?: 000)*)\)?$"),
    );
    [(first, 1, 2), (glued, 1, 2), (last, 2, 1)].into_iter().find_map(|(form, count, name)| {
        let found = form.captures(text)?;
        Some((cell::count(&found[count])?, found.get(name).map_or("", |name| name.as_str())))
    })
}

fn no_count(text: &str) -> Error {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    let is_cell = |cell: &str| cell::plain_number(cell.trim()).is_some() || fold(cell) == "name";
    let is_thousands = cell::number(first, Separator::Tab) == cell::CellNumber::Ambiguous;
    let mut words = NUMBER_WORDS.into_iter().zip(1..);
    let single = quoted(&format!("1 {text}"));
    let card = match (words.find(|(word, _)| word.eq_ignore_ascii_case(first)), last_count(text)) {
        (Some((_, count)), _) if !rest.is_empty() => quoted(&format!("{count} {rest}")),
        (_, Some(card)) => format!("{card} (or {single}, if the number is part of the name)"),
        _ => single,
    };
    let fault = if !is_thousands
        && (text.contains([';', '\t']) || text.split([',', '|']).any(is_cell))
    {
        NO_HEADER
    } else if first.trim_start_matches('-').starts_with(char::is_numeric) {
        "does not start with a whole number of copies and a space; write a card such as `4 Island`"
    } else {
        &format!(
            "has no count; write {card} if it is one card, `Sideboard` if it heads cards outside \
             the deck, {} if it heads cards of the deck (with `Deck` above it, after such a \
             section), or else remove it",
            quoted(&format!("// {text}"))
        )
    };
    Error::bad_input(format!("{} {fault}", quoted(text)))
}

/// `Island 4`, `Island - 4` or `Island=4x` as it should be written, in quotes.
pub(super) fn last_count(text: &str) -> Option<String> {
    let (_, name, count) = regex_captures!("^(.*?)[ =:-]*[ =]([0-9]+)[xX×枚张]*$", text)?;
    Some(quoted(&format!("{count} {name}")))
}

/// Takes `#Burn #Card Draw`, `# a comment` and `# !Commander !Foil` from the end.
fn take_tags<'a>(card: &mut CardEntry, line: &'a str) -> &'a str {
    let ends_name = |&place: &usize| {
        line[..place].ends_with(char::is_whitespace) && is_remark(&line[place + 1..])
    };
    let start = line.match_indices('#').map(|(place, _)| place).find(ends_name);
    let (text, remarks) = line.split_at(start.unwrap_or(line.len()));
    for remark in remarks.split('#') {
        let mut pieces = remark.split(" !").map(|piece| piece.trim().trim_end_matches(','));
        match pieces.next().unwrap_or_default() {
            "" | "!Foil" => {}
            text if remark.starts_with(char::is_whitespace) => {
                card.doubt(&format!("# {text}"), "a comment; a tag has no space after its `#`");
            }
            text if let Some(label) = text.strip_prefix('!') => add_label(card, label, true),
            text => card.tags.push(text.into()),
        }
        let flags = pieces.filter_map(|flag| flag.split_whitespace().next());
        card.zone = flags.filter_map(zone::zone).next().unwrap_or(card.zone);
    }
    text.trim_end()
}

/// Whether the text after a `#` is a tag, a flag or a comment. That of `Card # 1` is not.
fn is_remark(text: &str) -> bool {
    let mut words = text.split('#').next().unwrap_or(text).split_whitespace();
    let Some(first) = words.next() else { return text.is_empty() };
    first.contains(char::is_alphabetic)
        || (text.starts_with(char::is_whitespace)
            && words.any(|word| word.starts_with('!') || word.chars().all(char::is_alphabetic)))
}

/// An exporter's label: a tag, or the part that the card is in, which only its first label says.
fn add_label(card: &mut CardEntry, label: &str, is_first: bool) {
    let word = label.split('{').next().unwrap_or(label).trim();
    match zone::zone(word).or(label.contains("{noDeck}").then_some(Zone::Maybeboard)) {
        None => card.tags.extend((!word.is_empty()).then(|| word.into())),
        Some(Zone::Main) => card.section = word.into(),
        Some(zone) if is_first => card.zone = zone,
        Some(_) => {}
    }
}

/// Takes the set, the collector number, the finish and any categories, and leaves the name.
fn take_printing<'a>(card: &mut CardEntry, text: &'a str) -> &'a str {
    if !text.contains(['(', '[', '|', '*', '^']) {
        return text;
    } else if let Some((_, name, word)) = regex_captures!(r"^(.*?)\s+\((\w{6,})\)$", text)
        && let Some(zone) = zone::zone(word).filter(|&zone| zone != Zone::Main)
    {
        card.zone = zone;
        return take_printing(card, name);
    } else if let Some((_, code)) = regex_captures!(r"\s(\([a-z]{3}\))$", text) {
        card.doubt(code, "part of the name; if it is a set, write it in capitals");
        return text;
    }
    // Forge writes `Spark+|M10|1` for a foil.
    if let Some((_, name, set, more)) =
        regex_captures!(r"^([^|]*?[^| ])\+*\|([A-Z0-9]{2,6})($|[:#|])", text)
    {
        card.doubts.extend(more.is_empty().then(|| Doubt::new(card.line, set, SET)));
        return name;
    }
    let Some((_, start, finish, labels, last_finish)) = regex_captures!(
        r"(?x) ^ (?: \[ (?: [A-Z0-9]{1,6}(?::[^\]]*)? | [^\]]*\#[^\]]* | ) \] \ \s* )?  # [M10]
        (.*?)  ((?: \s+\*[^*\ ]*\* )*)                # the name and any (M10) 146, then *F*
        (?: \s+ (\[[^\[]*\]) (?: \s+\(FE?\) )? )?     # [Ramp,Draw], or [M10] (F)
        ((?: \s+\*[^*\ ]*\* )*)  (?: \s+\^[^^]*\^ )?  $  # *CMDR* ^Have^",
        text
    ) else {
        return text;
    };
    let marks = finish.split('*').chain(last_finish.split('*'));
    card.zone = marks.filter_map(zone::zone).next().unwrap_or(card.zone);
    let (name, labels) = (
        without_set(start, start.len() < text.len()),
        labels.trim_start_matches('[').trim_end_matches(']'),
    );
    let is_set = regex_is_match!("^[A-Z0-9]{1,6}(?:$|[:#])", labels);
    if name.is_some() || !is_set || zone::zone(labels).is_some() {
        labels.split(',').enumerate().for_each(|(at, label)| add_label(card, label, at == 0));
        return name.unwrap_or(start);
    }
    let variant = regex_captures!(r"^(.*?)\s+<[^<]*>$", start);
    if variant.is_none() && !labels.contains([':', '#']) {
        card.doubt(labels, SET);
    }
    variant.map_or(start, |(_, name)| name)
}

/// The name before `(M10)`, `(M10) 146` or `(PLST) M10-146`. `Potion (Red)` is a whole name,
/// and so is `Potion (blue)` unless an exporter's marks follow it.
fn without_set(text: &str, has_marks: bool) -> Option<&str> {
    let numbered = regex!(r"^(.*?)\s+\((?:[A-Za-z0-9_]{2,8})?\)\s+\S*\d\S*(?: \([Ff]oil\))?$");
    if let Some(found) = numbered.captures(text) {
        return Some(found.get(1)?.as_str());
    }
    let (_, name, code) =
        regex_captures!(r"^(.*?)\s+\(([A-Z0-9_]{2,8}(?::\S+)?|[a-z0-9_]{3,5})\)$", text)?;
    let is_word = code.len() > 3 && !has_marks && code.contains(char::is_lowercase);
    (digits(code).is_none() && !is_word).then_some(name)
}
