//! Finding what stands between the cells of a table.

/// The lines from which the separator is judged.
const SAMPLE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Separator {
    Comma = b',',
    Semicolon = b';',
    Tab = b'\t',
    /// A Markdown table.
    Pipe = b'|',
    /// Any run of white space.
    Space = b' ',
}

impl Separator {
    /// A comma comes last, as it also stands inside numbers.
    pub const MARKS: [Self; 4] = [Self::Pipe, Self::Tab, Self::Semicolon, Self::Comma];

    /// The separator that a spreadsheet names in a first line such as `sep=;`.
    pub(super) fn declared(text: &str) -> Option<Self> {
        let (start, rest) = text.trim_start_matches([' ', '"']).split_at_checked(4)?;
        let named = Self::MARKS.into_iter().find(|&mark| rest.starts_with(mark as u8 as char));
        named.filter(|_| start.eq_ignore_ascii_case("sep="))
    }

    /// The separator of most lines.
    pub fn detect(text: &str) -> Self {
        let is_filled = |it: &&str| it.contains(char::is_alphanumeric) && !it.starts_with('#');
        let lines = text.lines().filter(is_filled).take(SAMPLE);
        // Titles hold any punctuation, so the lines that start with a number decide, if any do.
        let starts_with_number = |line: &String| {
            line.chars().find(|letter| letter.is_alphanumeric()).is_some_and(char::is_numeric)
        };
        let (rows, others): (Vec<_>, Vec<_>) =
            lines.map(|line| without_quoted(line.trim())).partition(starts_with_number);
        let deciding = if rows.is_empty() { others } else { rows };
        let is_usual =
            |it: &Self| 2 * deciding.iter().filter(|line| it.splits(line)).count() > deciding.len();
        Self::declared(text)
            .or_else(|| Self::MARKS.into_iter().find(is_usual))
            .unwrap_or(Self::Space)
    }

    fn splits(self, line: &str) -> bool {
        let Some((first, _)) = line.split_once(self as u8 as char) else { return false };
        // In `2 0,031` the comma is inside the second number.
        let is_number = |word: &&str| word.contains(|letter: char| letter.is_ascii_digit());
        self != Self::Comma || first.split_whitespace().filter(is_number).count() < 2
    }
}

/// The line with each quoted stretch cut down to its letters and digits.
fn without_quoted(line: &str) -> String {
    let mut is_quoted = false;
    let is_kept = |&letter: &char| {
        is_quoted ^= letter == '"';
        !is_quoted || letter.is_alphanumeric()
    };
    line.chars().filter(is_kept).collect()
}
