//! The many ways to type one number, brought down to ASCII.

use lazy_regex::{regex_captures, regex_is_match};

use crate::input::half_width;

/// Lower case, single spaces, ASCII signs and digits, and a power of ten as `e`.
pub(in crate::check) fn plain(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return text.into();
    }
    let letters = ascii(text).replace("\\%", "%").replace("\\ldots", "...").replace("{,}", ",");
    let spaced = letters.split_whitespace().collect::<Vec<_>>().join(" ").replace("minus ", "-");
    let bare = spaced.trim_start_matches(['=', '~', '≈', ' ']).trim_matches(['"', '\'', '$', '`']);
    let plain = unwrapped(bare.trim()).unwrap_or_else(|| bare.trim().into()).replace("10**", "10^");
    let plain = with_exponent(&plain).unwrap_or(plain).replace(" thousand", "e3");
    plain.replace(" million", "e6").replace(" billion", "e9").replace(" trillion", "e12")
}

fn ascii(text: &str) -> String {
    let mut ascii = String::with_capacity(text.len());
    let mut is_raised = false;
    for letter in text.chars() {
        let raised =
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺".chars().zip("0123456789-+".chars()).find(|&(up, _)| up == letter);
        if raised.is_some() && !is_raised {
            ascii.push('^');
        }
        is_raised = raised.is_some();
        match raised.map_or(letter, |(_, down)| down) {
            '…' => ascii.push_str("..."),
            '−' | '–' | '‐' | '‑' => ascii.push('-'),
            '×' | '·' | '⋅' => ascii.push('*'),
            '⁄' | '∕' => ascii.push('/'),
            '’' => ascii.push('\''),
            '≥' => ascii.push_str(">="),
            '≤' => ascii.push_str("<="),
            other => ascii.push(half_width(other)),
        }
    }
    ascii.to_lowercase()
}

/// `np.float64(0.5)` is `0.5`, and `Fraction(69, 35)` is `69/35`.
fn unwrapped(text: &str) -> Option<String> {
    let (name, inside) = text.strip_suffix(')')?.split_once('(')?;
    let inside =
        inside.trim_matches(['"', '\'']).replace(',', if name == "fraction" { "/" } else { "," });
    regex_is_match!(r"^(?:np\.|numpy\.|(?:fraction|decimal|mpf|tensor)$)", name).then_some(inside)
}

/// `2.29 x 10^{-6}` is `2.29e-6`.
fn with_exponent(text: &str) -> Option<String> {
    let (before, power) = text.split_once("10^")?;
    let power = power.trim_start().replace(['(', ')', '{', '}'], "");
    match regex_captures!(r"^(.*?) ?(?:\\times|\\cdot|\*|x) ?$", before) {
        Some((_, digits)) => Some(format!("{digits}e{power}")),
        None => {
            (before.is_empty() || before.ends_with(" in ")).then(|| format!("{before}1e{power}"))
        }
    }
}
