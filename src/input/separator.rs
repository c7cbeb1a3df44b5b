//! Finding what stands between the cells of a table.

/// The lines from which the separator is judged.
const SAMPLE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Comma,
    Semicolon,
    Tab,
    /// A Markdown table.
    Pipe,
    Whitespace,
}

impl Separator {
    /// The separator that a spreadsheet's `sep=;` line names.
    pub(super) fn declared(line: &str) -> Option<Self> {
        let line = line.trim_matches([' ', '"']);
        let rest =
            line.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).map(|_| &line[4..]);
        match rest?.chars().next()? {
            ',' => Some(Self::Comma),
            ';' => Some(Self::Semicolon),
            '\t' => Some(Self::Tab),
            '|' => Some(Self::Pipe),
            _ => None,
        }
    }

    /// The separator of most lines. A comma comes late, as it also stands inside numbers.
    pub(super) fn detect(text: &str) -> Self {
        if let Some(declared) = text.lines().next().and_then(Self::declared) {
            return declared;
        }
        let lines: Vec<String> = text
            .lines()
            .filter(|line| line.contains(char::is_alphanumeric) && !line.starts_with('#'))
            .take(SAMPLE)
            .map(|line| without_quoted(line.trim()))
            .collect();
        // Titles hold any punctuation, so the lines that start with a number decide, if any do.
        let starts_with_number = |line: &&String| {
            line.chars().find(|letter| letter.is_alphanumeric()).is_some_and(char::is_numeric)
        };
        let mut deciding: Vec<&String> = lines.iter().filter(starts_with_number).collect();
        if deciding.is_empty() {
            deciding = lines.iter().collect();
        }
        let is_usual = |separator: &Self| {
            2 * deciding.iter().filter(|line| separator.splits(line)).count() > deciding.len()
        };
        let candidates = [Self::Pipe, Self::Tab, Self::Semicolon, Self::Comma];
        candidates.into_iter().find(is_usual).unwrap_or(Self::Whitespace)
    }

    fn splits(self, line: &str) -> bool {
        match self {
            Self::Comma => line.split_once(',').is_some_and(|(first, _)| !is_two_numbers(first)),
            Self::Semicolon => line.contains(';'),
            Self::Tab => line.contains('\t'),
            Self::Pipe => line.contains('|'),
            Self::Whitespace => line.contains(char::is_whitespace),
        }
    }
}

/// In `2 0,031` the comma is inside the second number.
fn is_two_numbers(text: &str) -> bool {
    let is_number = |word: &&str| word.contains(|letter: char| letter.is_ascii_digit());
    text.split_whitespace().filter(is_number).count() >= 2
}

/// The line with each quoted stretch cut down to its letters and digits.
fn without_quoted(line: &str) -> String {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| {
            part.chars().filter(move |letter| index % 2 == 0 || letter.is_alphanumeric())
        })
        .collect()
}
