//! How time and memory grow with n, and how fast the machine can multiply.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use crate::measure::timed;
use crate::table::{self, mebibytes, time};

const LANES: usize = 8;
/// Enough independent products to keep every multiplier busy.
const CHAINS: usize = 12;

pub fn run() {
    table::begin("Growth", &["Method", "n", "Time", "Memory"]);
    for (method, sizes) in [
        ("rational", &[20, 40, 60][..]),
        ("counting", &[60, 100, 150, 200]),
        ("certified", &[250, 500, 1000, 2000]),
    ] {
        for values in sizes {
            let run = timed(&format!("piles {values} --method {method}"));
            let (time, memory) = (time(run.seconds), mebibytes(run.bytes as f64));
            println!("| `{method}` | {values} | {time} | {memory} |");
        }
    }

    let (rounds, start) = (100_000_000, Instant::now());
    dispatch!(Level::new(), simd => multiply(simd, rounds));
    let rate = (rounds * CHAINS * LANES) as f64 / start.elapsed().as_secs_f64();
    println!("\nOne core makes {rate:.1e} products of 32-bit digits a second.");
}

#[inline(always)]
fn multiply<S: Simd>(simd: S, rounds: usize) {
    let mut digits = black_box([u32x8::splat(simd, 3); CHAINS]);
    for _ in 0..rounds {
        for column in &mut digits {
            *column = *column * *column;
        }
    }
    black_box(digits);
}
