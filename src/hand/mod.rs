//! Questions about a hand, in a small query language.
