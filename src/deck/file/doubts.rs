//! What a card's line leaves open, and the rest of the list settles or a notice names.

use std::collections::HashSet;

use super::{Entry, card_line};
use crate::input::{fold, quoted};

#[derive(Default)]
pub(super) struct Doubts {
    /// Each `[ETB]`, with the index of its card in the main deck.
    pub sets_or_tags: Vec<(usize, String)>,
    /// The first comment after a card, with its line.
    pub comment: Option<(usize, String)>,
}

impl Doubts {
    /// Adds the tags that turn out to be such, and gives one notice for each kind of doubt.
    pub fn settle(self, main: &mut [Entry]) -> Vec<String> {
        let comment = self.comment.map(|(line, text)| {
            let text = quoted(&format!("# {text}"));
            format!("line {line}: {text} is read as a comment; a tag has no space after its `#`")
        });
        let dropped = keep_tags(self.sets_or_tags, main);
        let names = [main.iter().find_map(set_in_name), main.iter().find_map(hash_in_name)];
        names.into_iter().chain([comment, dropped]).flatten().collect()
    }
}

fn set_in_name(Entry { line, name, .. }: &Entry) -> Option<String> {
    let code = card_line::doubtful_set(name)?;
    Some(format!(
        "line {line}: `({code})` is read as part of the name; if it is a set, write it in capitals"
    ))
}

fn hash_in_name(Entry { line, name, .. }: &Entry) -> Option<String> {
    let end = quoted(&name[name.find(" # ")? + 1..]);
    Some(format!(
        "line {line}: {end} is read as part of the name; if it is a comment, start it with a word"
    ))
}

/// A code is a tag if the list has that tag elsewhere. The notice names those that are dropped.
fn keep_tags(codes: Vec<(usize, String)>, main: &mut [Entry]) -> Option<String> {
    const MOST_NAMED: usize = 5;
    let tags: HashSet<String> =
        main.iter().flat_map(|entry| &entry.tags).map(|tag| fold(tag)).collect();
    let mut seen = HashSet::new();
    let mut dropped = Vec::new();
    for (index, code) in codes {
        // No category looks like `M10` or `2X2`.
        let is_set = code.len() == 3 && code.contains(char::is_numeric);
        if tags.contains(&fold(&code)) {
            main[index].tags.push(code);
        } else if !is_set && seen.insert(code.clone()) {
            dropped.push(code);
        }
    }
    let first = dropped.first()?;
    let named: Vec<String> =
        dropped.iter().take(MOST_NAMED).map(|code| format!("`[{code}]`")).collect();
    let more = if dropped.len() > MOST_NAMED { " and others" } else { "" };
    let sets = if dropped.len() > 1 { "sets" } else { "a set" };
    Some(format!("dropped {}{more} as {sets}; write a tag as `#{first}`", named.join(", ")))
}
