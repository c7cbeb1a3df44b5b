//! Deserialising the program's own words, which an answer holds as `&'static str`.
//!
//! Each distinct word is allocated once and kept. There are only a few dozen.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::sync::Mutex;

use serde::de::{Deserialize, DeserializeOwned, Deserializer};

use crate::budget::locked;

/// A value that is read in an owned form, and then made to last.
pub(crate) trait Lasting {
    type Owned: DeserializeOwned;

    fn of(owned: Self::Owned) -> Self;
}

pub(crate) fn read<'de, T: Lasting, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::Owned::deserialize(from).map(T::of)
}

fn kept<T: Ord + ?Sized>(all: &Mutex<BTreeSet<&'static T>>, value: Box<T>) -> &'static T {
    let mut all = locked(all);
    let known = all.get::<T>(value.borrow()).copied();
    let value = known.unwrap_or_else(|| Box::leak(value));
    all.insert(value);
    value
}

impl Lasting for &'static str {
    type Owned = Box<str>;

    fn of(word: Box<str>) -> Self {
        static WORDS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        kept(&WORDS, word)
    }
}

impl Lasting for &'static [&'static str] {
    type Owned = Vec<Box<str>>;

    fn of(words: Self::Owned) -> Self {
        static LISTS: Mutex<BTreeSet<&[&str]>> = Mutex::new(BTreeSet::new());
        kept(&LISTS, words.into_iter().map(<&str>::of).collect())
    }
}

impl<T: Lasting> Lasting for Option<T> {
    type Owned = Option<T::Owned>;

    fn of(owned: Self::Owned) -> Self {
        owned.map(T::of)
    }
}

impl<T: Lasting, Value: DeserializeOwned> Lasting for Vec<(T, Value)> {
    type Owned = Vec<(T::Owned, Value)>;

    fn of(pairs: Self::Owned) -> Self {
        pairs.into_iter().map(|(name, value)| (T::of(name), value)).collect()
    }
}
