//! Classes that may trade their counts without changing any statistic, as ranks may under `sets`.

use std::collections::BTreeMap;

use super::classes::{Class, classes};
use crate::hand::query::Query;

/// What a statistic can tell of a class.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    In(Option<usize>),
    /// The only class of its group, in a statistic that treats its groups alike.
    Alone,
}

/// Every class, in one family each. The classes of a family have equal stocks.
pub(super) fn families(query: &Query) -> Vec<Vec<Class>> {
    let mut families: BTreeMap<_, Vec<Class>> = BTreeMap::new();
    for class in classes(query) {
        let roles = query.statistics.iter().zip(&class.groups).map(|(statistic, &group)| {
            let grouping = statistic.grouping();
            let fills = |group| group < grouping.regular && grouping.sizes[group] == class.size();
            match statistic.treats_groups_alike() && group.is_some_and(fills) {
                true => Role::Alone,
                false => Role::In(group),
            }
        });
        let key = (roles.collect::<Vec<_>>(), class.held, class.stock);
        families.entry(key).or_default().push(class);
    }
    families.into_values().collect()
}
