//! Peak memory, beside the limit given and beside the estimate that a refusal would give.

use crate::measure::{asked, exactdeal};
use crate::table::{self, mebibytes, time};

const MEBIBYTE: f64 = (1 << 20) as f64;

pub fn run() {
    table::begin("Within a limit", &["Work", "Time", "Memory", "Limit", "Holds"]);
    for (question, limit) in [
        ("piles 100", 48),
        ("piles 100 --cross-check", 48),
        ("piles 200", 2048),
        ("piles 1000 --method certified", 1024),
    ] {
        let run = asked(&format!("{question} --max-memory {limit}M"));
        let holds = verdict(run.bytes as f64 <= f64::from(limit) * MEBIBYTE);
        let (time, memory) = (time(run.seconds), mebibytes(run.bytes as f64));
        println!("| `{question}` | {time} | {memory} | {limit}M | {holds} |");
    }

    table::begin(
        "Estimates, on one thread",
        &["Work", "Estimate", "Memory", "Within a factor of 2"],
    );
    for question in [
        "piles 50 --method rational",
        "piles --deck guandan",
        "piles 120",
        "piles 30 --copies 7",
        "piles 1..300 --copies 2",
        "piles 80 --cross-check",
        "piles 600 --method certified",
        "piles 5000 --copies 3 --method certified",
        "straight-flush --trials 0 --packs 4 --draw 54",
        "straight-flush --trials 0 --packs 3 --method inclusion-exclusion",
        "straight-flush --trials 0 --packing greedy",
    ] {
        let line = format!("{question} --threads 1");
        let (estimate, measured) = (estimate(&line), asked(&line).bytes as f64);
        let is_close = verdict((0.5..=2.0).contains(&(estimate / measured)));
        println!(
            "| `{question}` | {} | {} | {is_close} |",
            mebibytes(estimate),
            mebibytes(measured)
        );
    }
}

fn verdict(holds: bool) -> &'static str {
    if holds { "yes" } else { "**no**" }
}

/// The bytes that the command says it needs, once it has been given what any first step asked for.
fn estimate(line: &str) -> f64 {
    let mut needed = 1024.0;
    loop {
        let limit = needed * 1.1;
        let mut command = exactdeal(&format!("{line} --max-memory {}K", (limit / 1024.0) as u64));
        let message = command.output().expect("the command starts").stderr;
        match needed_bytes(&String::from_utf8_lossy(&message)) {
            Some(more) if more > needed => needed = more,
            _ => return needed,
        }
    }
}

fn needed_bytes(message: &str) -> Option<f64> {
    let size = message.split_once("needs about ")?.1.split_whitespace().next()?;
    let (number, unit) = size.split_at(size.len() - 1);
    Some(number.parse::<f64>().ok()? * 1024f64.powi("KMGT".find(unit)? as i32 + 1))
}
