//! Exact answers, as fractions, to questions about shuffled decks.

#![warn(missing_docs)]

mod answer;
pub mod check;
mod control;
pub mod deck;
mod error;
pub mod hand;
mod input;
mod law;
mod method;
mod number;
mod options;
mod outcome;
pub mod piles;
mod problem;
mod question;
pub mod report;
mod simulate;
mod solve;
pub mod straight_flush;

pub use answer::{Answer, CrossCheck, Simulation};
pub use error::{Error, Limit, Result};
pub use law::Law;
pub use method::Method;
pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;
pub use number::decimal;
pub use options::{Observer, Options};
pub use outcome::{Enclosure, Interval, Outcome, Quantity, Sample};
pub use question::Question;
pub use solve::{law, solve};
