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
    let not_text = |kind| {
        Error::bad_input(format!("{what} is {kind}; save it as CSV or plain text, in UTF-8"))
    };
    if let Some(&(_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(not_text(kind));
    }
    let marked = Encoding::for_bom(bytes);
    let (encoding, is_guess) = match (marked, named) {
        (Some((marked, _)), Some(named))
            if named != marked && !(is_utf16(named) && is_utf16(marked)) =>
        {
            let fault =
                format!("is marked as {}, so it cannot be read as {}", marked.name(), named.name());
            return Err(Error::bad_input(format!("{what} {fault}; leave out {ENCODING}")));
        }
        (Some((marked, _)), _) => (marked, false),
        // The label `utf-16` does not give the order of the bytes.
        (_, Some(named)) if is_utf16(named) => (utf16_order(bytes).unwrap_or(named), false),
        (_, Some(named)) => (named, false),
        _ if bytes.contains(&0) => {
            (utf16_order(bytes).ok_or_else(|| not_text("a binary file"))?, true)
        }
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, false),
        _ => (legacy(bytes, meter)?, true),
    };
    let (name, body) = (encoding.name(), &bytes[marked.map_or(0, |(_, length)| length)..]);
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(body) else {
        let advice = format!("save it again as UTF-8, or give its true {ENCODING}");
        return Err(Error::bad_input(format!("{what} is not valid {name}; {advice}")));
    };
    let notice = format!("{what} was read as {name}; if that is wrong, give {ENCODING}");
    Ok((text.into(), is_guess.then(|| Message::new(notice))))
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

fn is_utf16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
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
