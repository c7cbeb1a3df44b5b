//! The peak number of piles.
