//! Claims, judged through the library and through the command.

mod bounds;
mod calibration;
mod counts;
mod files;
mod joint;
mod labelled;
mod labels;
mod numbers;
mod own_output;
mod random;
#[path = "../support/seeded.rs"]
mod seeded;
mod support;
mod tables;
mod titles;
mod typed;
