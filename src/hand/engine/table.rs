//! States with their ways, in one flat array: a key of some words, then the limbs of the ways.

use std::hash::Hasher;

use hashbrown::HashTable;
use num_bigint::BigUint;
use rustc_hash::FxHasher;

pub(super) struct Table {
    rows: Vec<u64>,
    index: HashTable<u32>,
    words: usize,
    stride: usize,
    /// The rows that there is room for.
    capacity: usize,
}

impl Table {
    pub fn new(words: usize, limbs: usize) -> Self {
        Self {
            rows: Vec::new(),
            index: HashTable::new(),
            words,
            stride: words + limbs,
            capacity: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Each key with its ways.
    pub fn rows(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        self.rows.chunks_exact(self.stride).map(|row| row.split_at(self.words))
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.index.clear();
    }

    pub fn bytes(&self) -> usize {
        self.rows.capacity() * size_of::<u64>() + self.index.allocation_size()
    }

    pub fn is_full(&self) -> bool {
        self.len() == self.capacity
    }

    /// The index fills seven in eight of a power of two of buckets.
    fn next_capacity(&self) -> usize {
        (2 * self.capacity).max(7)
    }

    /// What [`Table::grow`] allocates while the old arrays are still held; `None` if the rows
    /// could no longer be numbered.
    pub fn growth_bytes(&self) -> Option<usize> {
        let rows = u32::try_from(self.next_capacity()).ok()? as usize;
        Some(rows * (self.stride * size_of::<u64>() + 6))
    }

    /// Whether the system gave the memory.
    #[must_use]
    pub fn grow(&mut self) -> bool {
        self.capacity = self.next_capacity();
        let more = self.capacity - self.len();
        let Self { rows, index, words, stride, .. } = self;
        rows.try_reserve_exact(more * *stride).is_ok()
            && index
                .try_reserve(more, |&row| hash(&rows[row as usize * *stride..][..*words]))
                .is_ok()
    }

    /// Adds `ways` times `factor` to the ways of `key`. The sum must fit the limbs.
    #[inline]
    pub fn add(&mut self, key: &[u64], ways: &[u64], factor: &[u64]) {
        let Self { rows, index, words, stride, .. } = self;
        let key_of = |row: &u32| &rows[*row as usize * *stride..][..*words];
        let is_ours = |row: &u32| key_of(row).iter().eq(key);
        let fresh = index.len() as u32;
        let row = *index.entry(hash(key), is_ours, |row| hash(key_of(row))).or_insert(fresh).get();
        if row == fresh {
            rows.extend(key.iter().copied().chain(std::iter::repeat_n(0, *stride - *words)));
        }
        let sum = &mut rows[row as usize * *stride..][*words..*stride];
        for (shift, &limb) in factor.iter().enumerate().take(sum.len()) {
            add_product(&mut sum[shift..], ways, limb);
        }
    }
}

fn hash(key: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    key.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

#[inline]
fn add_product(sum: &mut [u64], number: &[u64], factor: u64) {
    let mut carry = 0;
    for (sum, &limb) in sum.iter_mut().zip(number) {
        (*sum, carry) = limb.carrying_mul_add(factor, carry, *sum);
    }
}

pub(super) fn from_limbs(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
