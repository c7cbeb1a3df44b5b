//! Straight flushes: each method against brute force, against the other and against known values.

mod brute_force;
mod case;
mod known;
mod limits;
mod methods;
mod oracle;
mod packing;
mod simulation;

use exactdeal::deck::{Deck, Draw};
use exactdeal::straight_flush::StraightFlush;
use exactdeal::{Answer, Law, Method, Options};

fn options(method: Method) -> Options {
    let mut options = Options::default();
    options.method = method;
    options
}

fn shoe(name: &str, packs: u32) -> Draw {
    Draw::new(Deck::built_in(name).unwrap().with_packs(packs).unwrap())
}

fn guandan() -> Draw {
    shoe("guandan", 2)
}

fn from_text(text: &str) -> Draw {
    Draw::new(Deck::from_reader(text.as_bytes(), "deck.csv", None).unwrap())
}

fn ask(draw: Draw) -> StraightFlush {
    StraightFlush::new(draw).unwrap()
}

#[track_caller]
fn answer(question: StraightFlush, options: &Options) -> Answer {
    exactdeal::solve(question, options).unwrap().remove(0)
}

#[track_caller]
fn laws(question: StraightFlush, method: Method) -> Vec<Law> {
    let answers = exactdeal::solve(question, &options(method)).unwrap();
    answers.iter().map(|answer| answer.outcome.law().unwrap().clone()).collect()
}
