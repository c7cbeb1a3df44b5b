//! Results as Markdown tables, printed a row at a time.

use crate::measure::Run;

pub fn begin(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn begin_ratios(title: &str) {
    begin(title, &["Work", "Time", "Memory", "Times faster", "Bar", "Aim", "Reaches"]);
}

pub fn peer(name: &str, run: &Run) {
    println!("| {name} | {} | {} | | | | |", time(run.seconds), mebibytes(run.bytes as f64));
}

/// How many times faster than its peer some work must be, and should be.
pub enum Target {
    None,
    Bar(u32),
    BarAndAim(u32, u32),
}

/// `peer_seconds` is what the peer takes for the same work.
pub fn ratio(work: &str, run: &Run, peer_seconds: f64, target: Target) {
    let ratio = peer_seconds / run.seconds;
    let verdict = match target {
        Target::None => "| |".into(),
        Target::Bar(bar) => {
            format!("{bar} | | {}", if ratio >= bar.into() { "bar" } else { "**missed**" })
        }
        Target::BarAndAim(bar, aim) if ratio >= aim.into() => format!("{bar} | {aim} | aim"),
        Target::BarAndAim(bar, aim) if ratio >= bar.into() => format!("{bar} | {aim} | bar"),
        Target::BarAndAim(bar, aim) => format!("{bar} | {aim} | **missed**"),
    };
    let (time, memory) = (time(run.seconds), mebibytes(run.bytes as f64));
    println!("| {work} | {time} | {memory} | {} | {verdict} |", rounded(ratio));
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{} ms", rounded(seconds * 1e3)),
        _ => format!("{} s", rounded(seconds)),
    }
}

pub fn mebibytes(bytes: f64) -> String {
    format!("{:.0}M", bytes / f64::from(1 << 20))
}

fn rounded(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 30.0))
}
