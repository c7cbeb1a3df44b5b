//! Exact answers, as fractions, to questions about shuffled decks.
//!
//! Every question has one kind of answer: the [`Law`] of a whole number. A yes/no question is a law
//! on 0 and 1, so its mean is its chance. [`law()`] answers one question with the default options.
//! The library never prints or exits; what it cannot answer is an [`Error`].
//!
//! # Piles
//!
//! The most piles that are open at once, as two values of four copies each are sorted:
//!
//! ```
//! use exactdeal::{decimal, law, piles::Piles};
//!
//! let peak = law(Piles::new(2, 4)?)?;
//! assert_eq!(peak.mean().to_string(), "69/35");
//! assert_eq!(decimal(&peak.mean(), 8), "1.97142857");
//! # Ok::<(), exactdeal::Error>(())
//! ```
//!
//! # Straight flushes
//!
//! The chance of at least one in a Guandan hand, without wild cards:
//!
//! ```
//! use exactdeal::deck::{Deck, Draw};
//! use exactdeal::{decimal, law, straight_flush::StraightFlush};
//!
//! let flushes = law(StraightFlush::new(Draw::new(Deck::built_in("guandan")?))?)?;
//! assert_eq!(decimal(&flushes.chance(1..), 4), "0.3126");
//! # Ok::<(), exactdeal::Error>(())
//! ```
//!
//! # Any question about a hand
//!
//! The chance of a second ace in a bridge hand that has one:
//!
//! ```
//! use exactdeal::deck::{Deck, Draw};
//! use exactdeal::{hand::Hand, law};
//!
//! let draw = Draw::new(Deck::built_in("bridge")?);
//! let second_ace = law(Hand::new("count(A) >= 2", draw)?.given("count(A) >= 1")?)?;
//! assert_eq!(second_ace.mean().to_string(), "5359/14498");
//! # Ok::<(), exactdeal::Error>(())
//! ```
//!
//! # The cards dealt until a condition holds
//!
//! ```
//! use exactdeal::deck::{Deck, Draw};
//! use exactdeal::{hand::Until, law};
//!
//! let first_ace = law(Until::new("count(A) >= 1", Draw::new(Deck::built_in("poker")?))?)?;
//! assert_eq!(first_ace.mean().to_string(), "53/5");
//! # Ok::<(), exactdeal::Error>(())
//! ```
//!
//! # As the command asks
//!
//! A [`request::Request`] has all the command's options, with their defaults and their ranges.
//! It also plays games, and [`process`] solves a process of your own.
//!
//! # Ranges, options and reports
//!
//! [`solve()`] takes [`Options`], and gives an [`Answer`] for each size of a range. [`report`] writes
//! answers as tables and figures, and [`check`] judges somebody's result against them.
//!
//! ```
//! use exactdeal::report::{Format, Style, render};
//! use exactdeal::{Answer, Options, Question, piles::Piles, solve};
//!
//! let mut options = Options::default();
//! options.cross_check = true;
//! options.trials = 10_000;
//! // Do two odd socks ever lie on the table, out of one, two or three pairs?
//! let answers = solve(Question::from(Piles::range(1..=3, 2)?).at_least(2), &options)?;
//! assert!(answers.iter().all(Answer::is_confirmed));
//!
//! let mut style = Style::default();
//! style.format = Format::Fraction;
//! assert_eq!(render(&answers, None, &style)?, "0\n2/3\n14/15\n");
//! # Ok::<(), exactdeal::Error>(())
//! ```

#![warn(missing_docs)]

mod answer;
mod base;
mod budget;
pub mod check;
mod classes;
mod count;
pub mod deck;
mod game;
pub mod hand;
mod input;
mod number;
pub mod order;
mod outcome;
mod packing;
pub mod piles;
mod problem;
pub mod process;
mod query;
pub mod report;
pub mod request;
pub mod sequence;
mod simulate;
pub mod straight_flush;

pub use answer::{Answer, CrossCheck, Joint, JointRow, Simulation};
pub use base::error::{Error, Limit, Result};
pub use base::method::Method;
pub use base::options::{Observer, Options};
pub use base::setting::{Message, Setting, Spelling};
pub use input::{decode, printable};
pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;
pub use number::decimal;
pub use outcome::{Enclosure, Interval, Law, Moments, Outcome, Quantity, Sample};
pub use problem::{Question, law, solve};
