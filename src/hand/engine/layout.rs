//! A state's numbers, packed into as few machine words as their spans allow.

use crate::hand::statistics::Slot;

pub(super) struct Layout {
    fields: Vec<Field>,
    pub words: usize,
}

struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    low: i64,
}

impl Layout {
    pub fn new(slots: &[Slot]) -> Self {
        let (mut word, mut used) = (0, 0);
        let field = |slot: &Slot| {
            let bits = (slot.span.high.abs_diff(slot.span.low) | 1).ilog2() + 1;
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field { word, shift: used - bits, mask: u64::MAX >> (64 - bits), low: slot.span.low }
        };
        let fields = slots.iter().map(field).collect();
        Self { fields, words: word + 1 }
    }

    /// Whether every number fitted its field. One that did not has spoilt the key.
    #[must_use]
    pub fn pack(&self, state: &[i64], key: &mut [u64]) -> bool {
        key.fill(0);
        let mut spilled = 0;
        for (field, &number) in self.fields.iter().zip(state) {
            let offset = number.wrapping_sub(field.low) as u64;
            spilled |= offset & !field.mask;
            key[field.word] |= offset << field.shift;
        }
        spilled == 0
    }

    pub fn unpack(&self, key: &[u64], state: &mut [i64]) {
        for (slot, number) in state.iter_mut().enumerate() {
            *number = self.get(key, slot);
        }
    }

    #[inline]
    pub fn get(&self, key: &[u64], slot: usize) -> i64 {
        let field = &self.fields[slot];
        field.low.wrapping_add_unsigned((key[field.word] >> field.shift) & field.mask)
    }
}
