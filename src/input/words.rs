//! Comparing users' words, and showing them in a message.

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

/// The most characters of a user's text that a message repeats.
const SHOWN: usize = 60;
/// The most items that a sentence lists.
const MOST_LISTED: usize = 8;
/// The numbers from 1 on.
pub(crate) const NUMBER_WORDS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The form in which names are compared: lower case, single spaces, plain apostrophes, composed
/// accents, and ASCII for the full-width letters and digits that Chinese keyboards type.
pub(crate) fn fold(text: &str) -> String {
    let is_plain = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_graphic());
    if text.split(' ').all(is_plain) {
        return text.to_ascii_lowercase();
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let plain = |letter| match letter {
        '’' | '‘' => '\'',
        _ => half_width(letter),
    };
    words.join(" ").to_lowercase().chars().map(plain).nfc().collect()
}

/// Whether `word` is in a list that has spaces between its words.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The ASCII form of a full-width character.
pub(crate) fn half_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    }
}

/// `text` on one line, with nothing that a terminal would act on, that XML forbids, or that would
/// pass for a setting's key. Spell a [`Message`](crate::Message) first, as its keys would be lost.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{fdd0}'..='\u{fdef}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() || is_invisible(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}

/// `1 deal`, `2 deals` or `10,000 deals`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        _ if items.len() > MOST_LISTED => {
            let shown = &items[..MOST_LISTED - 1];
            format!("{} and {} more", shown.join(", "), items.len() - shown.len())
        }
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// [`listed`], with each item [`quoted`].
pub(crate) fn listed_quoted(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    listed(&Vec::from_iter(items.into_iter().map(|item| quoted(item.as_ref()))))
}

/// What there is to choose from, for a name that is near none of it.
pub(crate) fn holdings(known: &[&str]) -> String {
    match known.is_empty() {
        true => "it has none".into(),
        false => format!("it has {}", listed_quoted(indexmap::IndexSet::<_>::from_iter(known))),
    }
}

/// `1,000,000`, from five digits on. Only for prose: a table that is read back has plain digits.
pub(crate) fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    if digits.len() < 5 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return digits;
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Byte-order marks, zero-width spaces, soft hyphens and marks of direction.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` in backticks for a message: printable, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// Up to three candidates that `word` may have been meant for, the likeliest first.
pub(crate) fn nearest(
    word: &str,
    candidates: impl IntoIterator<Item = impl AsRef<str>>,
) -> Vec<String> {
    let word = fold(word);
    let scored = |name: &str| Some((distance(&word, &fold(name))?, name.to_owned()));
    let mut near =
        IndexSet::<_>::from_iter(candidates.into_iter().filter_map(|it| scored(it.as_ref())));
    near.sort_by_key(|(distance, _)| *distance);
    near.into_iter().take(3).map(|(_, name)| name).collect()
}

/// The edits between two words, if they are few. A part of a name counts as a distant match.
fn distance(word: &str, candidate: &str) -> Option<usize> {
    let (length, other) = (word.chars().count(), candidate.chars().count());
    let allowed = (length.max(other) / 3).clamp(1, 4);
    let edits = (length.abs_diff(other) <= allowed).then(|| strsim::osa_distance(word, candidate));
    let is_part = length.min(other) >= 3 && (candidate.contains(word) || word.contains(candidate));
    edits.filter(|&edits| edits <= allowed && edits < length.max(other)).or(is_part.then_some(5))
}

/// "did you mean `a` or `b`?", if there are any near matches.
pub(crate) fn suggestion(near: &[String]) -> Option<String> {
    let names: Vec<String> = near.iter().map(|name| quoted(name)).collect();
    (!names.is_empty()).then(|| format!("did you mean {}?", names.join(" or ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_matches_come_best_first_and_once() {
        let names = ["Lightning Bolt", "Island", "Islands", "Island", "Mountain"];
        assert_eq!(nearest("ilsand", names), ["Island", "Islands"]);
        assert_eq!(nearest("bolt", names), ["Lightning Bolt"]);
        assert!(nearest("Forest", names).is_empty());
        assert!(nearest("x", ["A", "K"]).is_empty());
    }

    #[test]
    fn only_long_counts_are_grouped() {
        let counts = [1, 9999, 10_000, 1_234_567].map(|count| counted(count, "deal"));
        assert_eq!(counts, ["1 deal", "9999 deals", "10,000 deals", "1,234,567 deals"]);
    }

    #[test]
    fn quoted_text_is_short_and_inert() {
        assert_eq!(quoted("a\u{1b}[2J\nb"), "`a\u{fffd}[2J b`");
        assert_eq!(quoted("\u{fdd0}seed\u{fdd1}"), "`\u{fffd}seed\u{fffd}`");
        assert_eq!(quoted(&"é".repeat(99)), format!("`{}...`", "é".repeat(60)));
    }
}
