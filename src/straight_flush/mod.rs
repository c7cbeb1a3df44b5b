//! Disjoint straight flushes in a hand.
