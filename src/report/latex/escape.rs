//! Text as LaTeX that shows it unchanged, in any font encoding and with no package.

/// A longer word may break anywhere.
const LONGEST_WORD: usize = 24;
/// The characters between two places at which such a word may break.
const BREAK_EVERY: usize = 6;
/// Computer Modern Typewriter has all of ASCII, with straight quotes, so a command can be copied.
const TYPEWRITER: &str = "\\usefont{OT1}{cmtt}{m}{n}";
/// Letters that LaTeX builds from accents in every encoding.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                        ĀāĂăĆćČčĎďĒēĖėĚěĞğĪīİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŤťŪūŮůŰűŸŹźŻżŽž";

pub(super) fn words(text: &str) -> String {
    each_word(text, |word| breakable(word, character))
}

/// As [`words`], with minus signs and powers of ten set as mathematics.
pub(super) fn figures(text: &str) -> String {
    each_word(text, |word| {
        let (number, rest) = word.split_at(word.trim_end_matches([',', '%', ')', ';']).len());
        match mathematics(number) {
            Some(formula) => formula + &words(rest),
            None => breakable(word, character),
        }
    })
}

/// A command, which may break across lines.
pub(super) fn code(text: &str) -> String {
    format!(
        "{{{TYPEWRITER}{}}}",
        text.split(' ').map(|word| breakable(word, typed)).collect::<Vec<_>>().join("\\ ")
    )
}

/// One line whose characters line up with those of the next.
pub(super) fn aligned(line: &str) -> String {
    format!("\\mbox{{{TYPEWRITER}{}}}", line.chars().map(typed).collect::<String>())
}

/// At least the width of the typeset text, in digits.
pub(super) fn width(text: &str) -> usize {
    let tenths = |character: char| match character {
        ' ' | '.' | ',' | 'i' | 'l' | 't' | 'f' | 'r' | '(' | ')' => 8,
        '0'..='9' | '/' => 10,
        'm' | 'w' => 17,
        'a'..='z' => 11,
        _ if character.is_ascii() || symbol(character).is_some() => 21,
        _ if ACCENTED.contains(character) => 21,
        _ => 130,
    };
    let powers = text.split(' ').filter(|word| split_power(word.trim_end_matches('%')).is_some());
    (text.chars().map(tenths).sum::<usize>() + 25 * powers.count()).div_ceil(10)
}

fn each_word(text: &str, write: impl Fn(&str) -> String) -> String {
    text.split(' ').map(write).collect::<Vec<_>>().join(" ")
}

fn breakable(word: &str, write: fn(char) -> String) -> String {
    let is_long = width(word) > LONGEST_WORD;
    let mut latex = String::new();
    let mut line_start = 0;
    let mut characters = word.chars().enumerate().peekable();
    while let Some((index, character)) = characters.next() {
        latex += &write(character);
        let Some(&(_, next)) = characters.peek() else { break };
        if is_long && ((index + 1) % BREAK_EVERY == 0 || !character.is_ascii()) {
            latex += "\\allowbreak{}";
            // TeX reads lines of limited length.
            if latex.len() - line_start > 90 {
                latex += "%\n";
                line_start = latex.len();
            }
        } else if character == next && "-',".contains(next) {
            // These pairs would join into a dash or a quotation mark.
            latex += "\\kern0pt ";
        }
    }
    latex
}

fn mathematics(number: &str) -> Option<String> {
    if number.len() > LONGEST_WORD {
        return None;
    }
    match split_power(number) {
        Some((digits, power)) => Some(format!("${digits}\\times10^{{{power}}}$")),
        None => {
            (number.starts_with(['-', '+']) && is_decimal(number)).then(|| format!("${number}$"))
        }
    }
}

fn split_power(word: &str) -> Option<(&str, i64)> {
    let (digits, power) = word.split_once('e')?;
    is_decimal(digits).then_some((digits, power.parse().ok()?))
}

fn is_decimal(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.chars().all(|character| matches!(character, '0'..='9' | '.' | '/'))
}

fn character(character: char) -> String {
    match character {
        '&' | '%' | '#' => format!("\\{character}"),
        // `\$` would call for a font that a small installation has only as a bitmap.
        '$' => "\\textup{\\char36}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        // After `\\` or in an optional argument these would be syntax.
        '[' | ']' | '*' => format!("{{{character}}}"),
        '_' | '~' | '^' | '\\' | '{' | '}' | '"' | '`' => {
            format!("{{{TYPEWRITER}{}}}", typed(character))
        }
        _ if character.is_ascii() || ACCENTED.contains(character) => character.into(),
        _ => symbol(character)
            .map_or_else(|| format!("{{[U+{:04X}]}}", u32::from(character)), Into::into),
    }
}

/// A character in the typewriter font.
fn typed(character: char) -> String {
    match character {
        ' ' => "\\ ".into(),
        '\'' => "\\symbol{13}".into(),
        '`' => "\\symbol{18}".into(),
        '&' | '%' | '#' | '$' | '_' | '~' | '^' | '\\' | '{' | '}' | '"' => {
            format!("\\symbol{{{}}}", u32::from(character))
        }
        _ if character.is_ascii() => character.into(),
        _ => format!("\\textrm{{{}}}", self::character(character)),
    }
}

fn symbol(character: char) -> Option<&'static str> {
    Some(match character {
        '♠' | '♤' => "$\\spadesuit$",
        '♥' | '♡' => "$\\heartsuit$",
        '♦' | '♢' => "$\\diamondsuit$",
        '♣' | '♧' => "$\\clubsuit$",
        '×' => "$\\times$",
        '±' => "$\\pm$",
        '−' => "$-$",
        '≤' => "$\\le$",
        '≥' => "$\\ge$",
        '…' => "\\dots{}",
        '–' => "\\textendash{}",
        '—' => "\\textemdash{}",
        '‘' => "\\textquoteleft{}",
        '’' => "\\textquoteright{}",
        '“' => "\\textquotedblleft{}",
        '”' => "\\textquotedblright{}",
        '\u{A0}' => "~",
        _ => return None,
    })
}
