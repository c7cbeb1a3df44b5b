//! From a file or a pipe to plain text with `\n` line endings.

use std::borrow::Cow;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::words::{is_invisible, printable, quoted};
use crate::base::error::{Error, Limit, Result};
use crate::base::setting::ENCODING;
use crate::budget::Meter;

const MOST_MEBIBYTES: usize = 16;
/// The bytes read between two looks at the budget.
const CHUNK: u64 = 1 << 16;
/// At its peak, decoding holds the bytes, their text in UTF-8 and a cleaned copy.
const DECODING_COPIES: usize = 4;
/// The least that any reader takes over a line, even an empty one.
const SECONDS_PER_LINE: f64 = 1e-7;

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

/// All of `reader` as text with no control characters but tabs and `\n`. `what` names it in messages, and `encoding` is the user's label. The text
/// stays charged to `meter`.
pub(crate) fn read_text(
    mut reader: impl Read,
    what: &str,
    encoding: Option<&str>,
    meter: &Meter,
) -> Result<String> {
    let what = printable(what);
    let unreadable = |error| {
        Error::bad_input(format!("cannot read {what}: {error}; check that it is a readable file"))
    };
    let scratch = meter.fork();
    let mut bytes = Vec::new();
    while reader.by_ref().take(CHUNK).read_to_end(&mut bytes).map_err(unreadable)? > 0 {
        if bytes.len() > MOST_MEBIBYTES << 20 {
            let message = format!(
                "{what} is past the limit of {MOST_MEBIBYTES} MiB for a file; give a smaller one"
            );
            return Err(Error::past_limit(Limit::Size, message));
        }
        scratch.hold(DECODING_COPIES * bytes.len())?;
        scratch.check()?;
    }
    let text = decode(&bytes, &what, encoding)?;
    meter.check()?;
    meter.expect(SECONDS_PER_LINE * text.bytes().filter(|&byte| byte == b'\n').count() as f64)?;
    let text = plain_lines(&text);
    refuse_controls(&text, &what)?;
    drop(scratch);
    meter.hold_more(text.len())?;
    Ok(text)
}

/// A file's text, in UTF-8 or in the encoding that `label` names. A byte-order mark overrules the
/// label, and `what` names the file in messages.
///
/// # Errors
/// If the label is unknown, or the bytes are not text in that encoding.
pub fn decode<'a>(bytes: &'a [u8], what: &str, label: Option<&str>) -> Result<Cow<'a, str>> {
    let named = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            let advice = "give one such as utf-8, utf-16le, gbk, shift_jis or windows-1252";
            Error::bad_input(format!("{} is not a known encoding; {advice}", quoted(label)))
        })
    };
    match label.map_or(Ok(UTF_8), named)?.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(Error::bad_input(format!(
            "{what} is not text in {}; give its {ENCODING}, such as windows-1252 or gbk, or save \
             it as CSV or plain text in UTF-8",
            encoding.name()
        ))),
    }
}

fn plain_lines(text: &str) -> String {
    // DOS ends a file with Ctrl-Z, and CRLF written in text mode on Windows gains a second CR.
    let lines = text.trim_end_matches('\u{1a}').split_inclusive('\n');
    let mut plain = String::with_capacity(text.len());
    for line in lines {
        let unended = line.strip_suffix("\r\r\n").or(line.strip_suffix("\r\n"));
        let visible = unended.unwrap_or(line).chars().filter(|&letter| !is_invisible(letter));
        plain.extend(visible.chain(unended.map(|_| '\n')).map(|letter| match letter {
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            _ => letter,
        }));
    }
    plain
}

/// Refusing these here keeps them out of every name and message.
fn refuse_controls(text: &str, what: &str) -> Result<()> {
    let is_refused = |letter: char| letter.is_control() && !matches!(letter, '\t' | '\n');
    let Some((place, control)) = text.char_indices().find(|&(_, letter)| is_refused(letter)) else {
        return Ok(());
    };
    let line = text[..place].matches('\n').count() + 1;
    Err(Error::bad_input(format!(
        "{what}, line {line}: the control character U+{:04X} is not text; remove it, give the \
         file's {ENCODING}, or save it as CSV or plain text in UTF-8",
        u32::from(control)
    )))
}
