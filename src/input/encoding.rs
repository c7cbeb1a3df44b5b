//! Finding a file's encoding, and telling text from other files.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::words::quoted;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::setting::{ENCODING, Message};

/// How files that are often given by mistake begin.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive, such as an .xlsx or .ods workbook"),
    (b"\xd0\xcf\x11\xe0", "an old Office file, such as an .xls workbook"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text (RTF) document"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"\xff\xfe\0\0", "in UTF-32"),
    (b"\0\0\xfe\xff", "in UTF-32"),
];

/// With fewer bytes past ASCII than this, statistics cannot tell Latin alphabets apart.
const ENOUGH_EVIDENCE: usize = 32;

/// The text, and a notice if its encoding was a guess.
pub(super) fn decode(
    bytes: &[u8],
    what: &str,
    label: Option<&str>,
    meter: &Meter,
) -> Result<(String, Option<Message>)> {
    let named = label.map(named).transpose()?;
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(not_text(what, kind));
    }
    if let Some((marked, length)) = Encoding::for_bom(bytes) {
        refuse_conflict(marked, named, what)?;
        return Ok((decode_as(marked, &bytes[length..], what)?, None));
    }
    if let Some(encoding) = named {
        // The label `utf-16` does not give the order of the bytes.
        let order = if is_utf16(encoding) { utf16_order(bytes) } else { None };
        return Ok((decode_as(order.unwrap_or(encoding), bytes, what)?, None));
    }
    let encoding = detect(bytes, meter)?.ok_or_else(|| not_text(what, "a binary file"))?;
    let notice = (encoding != UTF_8).then(|| {
        format!("{what} was read as {}; if that is wrong, give {ENCODING}", encoding.name())
    });
    Ok((decode_as(encoding, bytes, what)?, notice.map(Message::new)))
}

fn named(label: &str) -> Result<&'static Encoding> {
    // Python's and Windows' names for encodings, beside those of the web.
    let spelled = label.trim().to_lowercase().replace('_', "-");
    let alias = match spelled.as_str() {
        "utf-8-sig" | "utf-8-bom" => "utf-8",
        "utf16" | "utf16le" | "utf-16-le" => "utf-16le",
        "utf16be" | "utf-16-be" => "utf-16be",
        "latin-1" => "latin1",
        "cp936" => "gbk",
        "cp932" => "shift_jis",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "mac-roman" | "macroman" => "macintosh",
        other => other,
    };
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    find(label).or_else(|| find(alias)).ok_or_else(|| {
        Error::bad_input(format!(
            "{} is not a known encoding; give one such as utf-8, utf-16le, gbk or windows-1252",
            quoted(label)
        ))
    })
}

fn refuse_conflict(
    marked: &'static Encoding,
    named: Option<&'static Encoding>,
    what: &str,
) -> Result<()> {
    match named {
        Some(named) if named != marked && !(is_utf16(named) && is_utf16(marked)) => {
            Err(Error::bad_input(format!(
                "{what} is marked as {}, so it cannot be read as {}; leave out {ENCODING}",
                marked.name(),
                named.name()
            )))
        }
        _ => Ok(()),
    }
}

fn is_utf16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8], what: &str) -> Result<String> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    text.map(String::from).ok_or_else(|| {
        Error::bad_input(format!(
            "{what} is not valid {}; save it again as UTF-8, or give its true {ENCODING}",
            encoding.name()
        ))
    })
}

fn not_text(what: &str, kind: &str) -> Error {
    Error::bad_input(format!("{what} is {kind}; save it as CSV or plain text, in UTF-8"))
}

/// The likeliest encoding of a file with no mark, or `None` if it is not text.
fn detect(bytes: &[u8], meter: &Meter) -> Result<Option<&'static Encoding>> {
    if bytes.contains(&0) {
        return Ok(utf16_order(bytes));
    }
    Ok(Some(if str::from_utf8(bytes).is_ok() { UTF_8 } else { legacy(bytes, meter)? }))
}

/// Digits, separators and line ends each have a zero byte in UTF-16, always on the same side.
fn utf16_order(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    let is_lopsided = first.max(second) > 2 * first.min(second);
    let is_frequent = first.max(second) * 16 >= bytes.len();
    (is_lopsided && is_frequent).then_some(if second > first { UTF_16LE } else { UTF_16BE })
}

/// A short file gives the detector little to go on, so it leans to the two commonest encodings.
fn legacy(bytes: &[u8], meter: &Meter) -> Result<&'static Encoding> {
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    let is_short = runs().map(<[u8]>::len).sum::<usize>() < ENOUGH_EVIDENCE;
    if is_short && runs().all(is_common_chinese) {
        return Ok(GBK);
    }
    if is_short && runs().all(|run| run.len() <= 2) {
        return Ok(WINDOWS_1252);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for chunk in bytes.chunks(1 << 14) {
        meter.check()?;
        detector.feed(chunk, false);
    }
    detector.feed(&[], true);
    // EUC-KR has its syllables where GBK has the first half of its everyday characters.
    let leads = || runs().flat_map(|run| run.iter().step_by(2));
    let is_past_hangul = 10 * leads().filter(|&&lead| lead > 0xc8).count() > leads().count();
    let is_chinese = is_past_hangul && runs().all(is_common_chinese);
    Ok(detector.guess(is_chinese.then_some(b"cn"), Utf8Detection::Deny))
}

/// Whether the bytes pair up as the punctuation and everyday characters of GBK.
fn is_common_chinese(run: &[u8]) -> bool {
    run.chunks(2).all(|pair| matches!(pair, [0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..=0xfe]))
}
