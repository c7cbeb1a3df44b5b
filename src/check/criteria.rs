//! How strictly a claim is judged.

use num_rational::BigRational;

use super::Term;

/// How to judge a claim. Start from [`Criteria::default`], and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Criteria {
    /// The relative error allowed. By default none, or 1e-12 for 15 significant digits or more.
    pub tolerance: Option<BigRational>,
    /// The number of deals behind claimed estimates, which are then judged by sampling error.
    pub claim_trials: Option<u64>,
    /// The chance of refuting a true sample; 0.001 by default.
    pub alpha: Option<f64>,
    /// Whether counts claim to be a full enumeration.
    pub exhaustive: bool,
    /// The whole number that stands for each mean.
    pub term: Option<Term>,
}
