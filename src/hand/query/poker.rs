//! `poker`: the best category, as a query on simpler statistics.

use super::expr::{End, Expr};
use crate::hand::statistics::Spec;

/// `statistic` gives the expression for a statistic, or 0 if the deck cannot have it.
pub(super) fn category<E>(mut statistic: impl FnMut(Spec) -> Result<Expr, E>) -> Result<Expr, E> {
    let pairs = statistic(Spec::Sets(2))?;
    let trips = statistic(Spec::Sets(3))?.at_least(1);
    let full_house = Expr::Extreme(End::Least, vec![trips.clone(), pairs.clone().at_least(2)]);
    let categories = [
        (1, Expr::Extreme(End::Least, vec![pairs, Expr::Constant(2)])),
        (3, trips),
        (4, statistic(Spec::Run)?.at_least(5)),
        (5, statistic(Spec::Suits(5))?.at_least(1)),
        (6, full_house),
        (7, statistic(Spec::Sets(4))?.at_least(1)),
        (8, statistic(Spec::SuitedRun)?.at_least(5)),
    ];
    Ok(Expr::Extreme(End::Most, categories.map(|term| Expr::Sum(vec![term])).into()))
}
