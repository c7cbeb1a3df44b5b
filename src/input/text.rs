//! From a file or a pipe to plain text with `\n` line endings.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::encoding::decode;
use super::words::{is_invisible, printable};
use crate::error::{Error, Limit, Result};

const MOST_MEBIBYTES: u64 = 16;

/// A file's text. It has no control characters but tabs and `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Text {
    pub text: String,
    /// Which encoding was detected, if the file did not say.
    pub notice: Option<String>,
}

/// Opens a file for [`read_text`].
pub(crate) fn open(path: impl AsRef<Path>) -> Result<File> {
    let path = path.as_ref();
    let name = printable(&path.to_string_lossy());
    if path.is_dir() {
        return Err(Error::bad_input(format!("`{name}` is a directory; name a file in it")));
    }
    File::open(path).map_err(|error| {
        Error::bad_input(match error.kind() {
            ErrorKind::NotFound => format!("there is no file `{name}`; check the path"),
            _ => format!("cannot open `{name}`: {error}; check the path and its permissions"),
        })
    })
}

/// Reads all of `reader`. `what` names it in messages, and `encoding` is the user's label.
pub(crate) fn read_text(reader: impl Read, what: &str, encoding: Option<&str>) -> Result<Text> {
    let what = printable(what);
    let most = MOST_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    reader.take(most + 1).read_to_end(&mut bytes).map_err(|error| {
        Error::bad_input(format!("cannot read {what}: {error}; check that it is a readable file"))
    })?;
    if bytes.len() as u64 > most {
        let message = format!(
            "{what} is past the limit of {MOST_MEBIBYTES} MiB for a file; give a smaller one"
        );
        return Err(Error::past_limit(Limit::Size, message));
    }
    let Text { text, notice } = decode(&bytes, &what, encoding)?;
    let text = plain_lines(&text);
    refuse_controls(&text, &what)?;
    Ok(Text { text, notice })
}

fn plain_lines(text: &str) -> String {
    // DOS ends a file with Ctrl-Z, and CRLF written in text mode on Windows gains a second CR.
    let text = text.trim_end_matches('\u{1a}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = |letter| match letter {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ => letter,
    };
    text.chars().filter(|&letter| !is_invisible(letter)).map(plain).collect()
}

/// Refusing these here keeps them out of every name and message.
fn refuse_controls(text: &str, what: &str) -> Result<()> {
    let is_refused = |letter: char| letter.is_control() && !matches!(letter, '\t' | '\n');
    let Some((place, control)) = text.char_indices().find(|&(_, letter)| is_refused(letter)) else {
        return Ok(());
    };
    let line = text[..place].matches('\n').count() + 1;
    Err(Error::bad_input(format!(
        "{what}, line {line}: the control character U+{:04X} is not text; remove it, or save \
         the file as plain text in UTF-8",
        u32::from(control)
    )))
}
