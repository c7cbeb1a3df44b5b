//! The ways of packing a suit that may still turn out best.

use smallvec::SmallVec;

/// The words of a plan before its runs: the wild cards used and the aces kept for the top.
const HEAD: usize = 2;

/// Plans of which none dominates another, in a fixed order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plans {
    /// One plan after another.
    words: Box<[u32]>,
    stride: usize,
}

/// The head, then for j = 0, 1, ... the runs that are done or lack at most j cards.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a>(&'a [u32]);

impl Plan<'_> {
    pub fn wilds(self) -> u32 {
        self.0[0]
    }

    pub fn aces(self) -> u32 {
        self.0[1]
    }

    pub fn done(self) -> u32 {
        self.0[HEAD]
    }

    pub fn open(self) -> u32 {
        self.0[self.0.len() - 1] - self.done()
    }

    /// Whether this does as well as `other` whatever follows. A spare wild card can stand for a
    /// kept ace, and a kept ace is worth one run at most.
    fn dominates(self, other: Plan) -> bool {
        let lead = (other.aces() + self.wilds()).saturating_sub(self.aces() + other.wilds());
        let mut runs = self.0[HEAD..].iter().zip(&other.0[HEAD..]);
        self.wilds() <= other.wilds() && runs.all(|(&ours, &theirs)| ours >= theirs + lead)
    }
}

impl Plans {
    pub(super) fn empty(length: usize) -> Self {
        Self { words: vec![0; HEAD + length].into(), stride: HEAD + length }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Plan<'_>> {
        self.words.chunks_exact(self.stride).map(Plan)
    }

    pub(super) fn candidates(&self) -> Candidates {
        Candidates { words: SmallVec::new(), stride: self.stride }
    }

    /// Takes out the runs that every plan has done, and returns their number.
    pub fn bank(&mut self) -> u32 {
        let common = self.iter().map(Plan::done).min().unwrap_or(0);
        if common > 0 {
            let plans = self.words.chunks_exact_mut(self.stride);
            plans.flat_map(|plan| &mut plan[HEAD..]).for_each(|runs| *runs -= common);
        }
        common
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.words)
    }
}

/// The plans of the next slot, before they are pruned.
pub(super) struct Candidates {
    words: SmallVec<[u32; 256]>,
    stride: usize,
}

impl Candidates {
    /// Plays `cards` cards, `wilds` of them wild, on the open runs of `plan` that are nearest to
    /// their end. The rest begin new runs, where those can end within `slots_left` slots.
    pub fn push(&mut self, plan: Plan, cards: u32, wilds: u32, kept: u32, slots_left: usize) {
        let start = self.words.len();
        self.words.extend_from_slice(plan.0);
        let (head, runs) = self.words[start..].split_at_mut(HEAD);
        head[0] += wilds;
        head[1] += kept;
        let most = plan.done() + cards;
        let mut last = most;
        for (lacking, runs) in runs.iter_mut().enumerate() {
            if lacking <= slots_left {
                last = plan.0.get(HEAD + lacking + 1).map_or(most, |&runs| runs.min(most));
            }
            *runs = last;
        }
        // Once no run can begin, there is no use for more aces than open runs.
        if slots_left < runs.len() {
            head[1] = head[1].min(last - runs[0]);
        }
    }

    pub fn pruned(&self) -> Plans {
        let mut kept: SmallVec<[Plan; 32]> = SmallVec::new();
        for plan in self.words.chunks_exact(self.stride).map(Plan) {
            if !kept.iter().any(|other| other.dominates(plan)) {
                kept.retain(|other| !plan.dominates(*other));
                kept.push(plan);
            }
        }
        kept.sort_unstable_by_key(|plan| plan.0);
        let mut words = Vec::with_capacity(kept.len() * self.stride);
        kept.iter().for_each(|plan| words.extend_from_slice(plan.0));
        Plans { words: words.into(), stride: self.stride }
    }
}
