//! The spellings of playing cards. Every function here takes folded text.

use super::limits::digits;

pub(super) const RANKS: [&str; 13] =
    ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
pub(super) const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];
pub(super) const SMALL_JOKER: &str = "small joker";
pub(super) const BIG_JOKER: &str = "big joker";
pub(super) const JOKER: &str = "joker";

const RANK_WORDS: [&str; 13] = [
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "ace",
];
const SUIT_LETTERS: [&str; 4] = ["S", "H", "D", "C"];
/// These may stand before the rank too. A letter may not: `C4` and `DJ` are other things' names.
const SUIT_SIGNS: [&[&str]; 4] = [
    &["♠", "♤", "黑桃"],
    &["♥", "♡", "红桃", "红心", "紅桃", "紅心"],
    &["♦", "♢", "方块", "方片", "方塊"],
    &["♣", "♧", "梅花", "草花"],
];

/// An index into [`RANKS`], for `k`, `10`, `t`, `king` or `kings`.
pub(super) fn rank(text: &str) -> Option<usize> {
    let word = match text {
        "t" => "ten",
        "sixes" => "six",
        "deuce" | "deuces" => "two",
        _ => text.strip_suffix('s').unwrap_or(text),
    };
    let short = RANKS.iter().position(|name| name.eq_ignore_ascii_case(text));
    short.or_else(|| RANK_WORDS.iter().position(|&name| name == word))
}

/// An index into [`SUITS`], for `spades`, `spade`, `s`, `♠` or `黑桃`.
pub(super) fn suit(text: &str) -> Option<usize> {
    let text = without_emoji_marks(text);
    (0..SUITS.len()).find(|&suit| {
        SUITS[suit] == text
            || SUITS[suit].strip_suffix('s') == Some(&text)
            || SUIT_LETTERS[suit].eq_ignore_ascii_case(&text)
            || SUIT_SIGNS[suit].contains(&text.as_str())
    })
}

/// The rank and suit of `ks`, `k♠`, `♠k`, `黑桃k` or `king of spades`.
pub(super) fn card(text: &str) -> Option<(usize, usize)> {
    let (rank_text, suit) = split(text)?;
    // `kings` and `aces` are plurals, not spades.
    let is_short = rank_text.len() <= 2 || text.contains(" of ");
    Some((rank(&rank_text).filter(|_| is_short)?, suit))
}

/// Splits a card's name into whatever stands for its rank, and one of the four suits.
pub(super) fn split(text: &str) -> Option<(String, usize)> {
    let text = without_emoji_marks(text);
    if let Some((rank, suit_text)) = text.split_once(" of ") {
        return Some((rank.to_owned(), suit(suit_text)?));
    }
    (0..SUITS.len()).find_map(|suit| {
        let beside = |sign: &&str| text.strip_prefix(sign).or(text.strip_suffix(sign));
        let signed = SUIT_SIGNS[suit].iter().find_map(beside).map(str::trim);
        let rank = signed.or(text.strip_suffix(&SUIT_LETTERS[suit].to_lowercase()))?;
        Some((rank.to_owned(), suit))
    })
}

/// `KS` or `60H`.
pub(super) fn card_name(rank: &str, suit: usize) -> String {
    [rank, SUIT_LETTERS[suit]].concat()
}

/// The name under which a joker is kept.
pub(super) fn joker(text: &str) -> Option<&str> {
    match text.strip_suffix('s').unwrap_or(text) {
        "small joker" | "little joker" | "小王" | "小鬼" => Some(SMALL_JOKER),
        "big joker" | "大王" | "大鬼" => Some(BIG_JOKER),
        "joker" | "🃏" => Some(JOKER),
        coloured @ ("red joker" | "black joker") => Some(coloured),
        _ => digits(text.strip_prefix(JOKER)?.trim_start()).map(|_| text),
    }
}

/// Phones and chat programs put a variation selector after a suit's sign.
fn without_emoji_marks(text: &str) -> String {
    text.replace(['\u{fe0e}', '\u{fe0f}'], "")
}
