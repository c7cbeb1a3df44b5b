//! Hand queries, beside icepool.

use crate::measure::timed;
use crate::python;
use crate::table::{self, Target, ratio};

const NO_TRUMP: &str = "hand '15 <= points(A=4, K=3, Q=2, J=1) <= 17 \
    and (shape(4,3,3,3) or shape(4,4,3,2) or shape(5,3,3,2))' --deck bridge";
const BLACKJACK: &str = "hand 'points(A=1, 2=2, 3=3, 4=4, 5=5, 6=6, 7=7, 8=8, 9=9, \
    10=10, J=10, Q=10, K=10)' --packs 8 --draw 104";
const SETS: &str = "hand 'sets(10)' --packs 8 --draw 104";

pub fn run() {
    table::begin_ratios("Hand queries, beside icepool");
    for (name, question, line) in [
        ("the 1NT opening", "no-trump", NO_TRUMP),
        ("blackjack points in 104 of 416 cards", "blackjack", BLACKJACK),
        ("`sets(10)` in 104 of 416 cards", "sets", SETS),
    ] {
        let icepool = python::icepool(question, line);
        table::peer(&format!("icepool: {name}"), &icepool);
        ratio(name, &timed(line), icepool.seconds, Target::BarAndAim(10, 100));
    }
}
