//! Piles: each method against brute force, against the others and against published values.

mod certified;
mod exact;
mod oracle;

use exactdeal::piles::Piles;
use exactdeal::{Answer, Law, Method, Options};

fn options(method: Method) -> Options {
    let mut options = Options::default();
    options.method = method;
    options
}

fn answer(values: u32, copies: u32, options: &Options) -> Answer {
    exactdeal::solve(Piles::new(values, copies).unwrap(), options).unwrap().remove(0)
}

fn law(values: u32, copies: u32, method: Method) -> Law {
    answer(values, copies, &options(method)).outcome.law().unwrap().clone()
}
