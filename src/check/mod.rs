//! Judging a claimed number, table or sample.
